// Arguments that a person rejected stay blocked for the rest of the invocation, under whatever call id they return.
import type { OpenOptions } from '../api/gate.ts'
import { type CallRecord, callKey, type Tombstone } from './call-record.ts'
import { ownerEntry } from './owner.ts'
import type { Records } from './records.ts'
import { update } from './update.ts'

interface Ids {
  readonly sessionId: string
  readonly invocationId: string
}

/** What the model read each time that these arguments were rejected. Release 1, and erasing, leave out the call's id. */
export type Rejections = readonly (readonly [tool: string, message: string, callId?: string])[]

const keyOf = (ids: Ids, digest: string): string =>
  `refused/${JSON.stringify([ids.sessionId, ids.invocationId])}/${digest}`

export const rejectionKeys = (record: CallRecord): string[] =>
  record.status === 'rejected'
    ? [...new Set([record.proposal, record.digest])].map((digest) => keyOf(record, digest))
    : []

/** Does nothing unless the call was rejected. */
export async function noteRejection(records: Records, record: CallRecord): Promise<void> {
  const change = (known: Rejections = []): Rejections =>
    known.some(([tool, , callId = record.id]) => tool === record.name && callId === record.id)
      ? known
      : [...known, [record.name, record.message ?? '', record.id]]
  for (const key of rejectionKeys(record)) {
    await update(records, key, { change, index: () => [ownerEntry(record.sessionId, key)] })
  }
}

/** What the model is to read, if there is a rejection in a turn that has not been undone. */
export async function findRejection(
  records: Records,
  invocation: Ids & Pick<OpenOptions, 'isUndone'>,
  tool: string,
  digest: string,
): Promise<string | undefined> {
  const held = await records.read<Rejections>(keyOf(invocation, digest))
  for (const [name, message, callId] of held?.value ?? []) {
    if (name !== tool) continue
    const turn = invocation.isUndone && callId ? await outermostTurn(records, callId) : undefined
    if (turn === undefined || !invocation.isUndone?.(turn)) return message
  }
  return undefined
}

/** For a sub-agent's call, the turn of the main agent inside which it was made. */
async function outermostTurn(records: Records, callId: string): Promise<CallRecord['turn']> {
  const record = (await records.read<CallRecord | Tombstone>(callKey(callId)))?.value
  if (!record || record.pruned) return undefined
  return record.parent === undefined ? record.turn : outermostTurn(records, record.parent)
}
