// Arguments that a person rejected stay blocked for the rest of the invocation, under whatever call id they return.
import type { CallRecord } from './call-record.ts'
import { ownerEntry } from './owner.ts'
import type { Records } from './records.ts'
import { update } from './update.ts'

interface Ids {
  readonly sessionId: string
  readonly invocationId: string
}

/** Per tool, what the model read when these arguments were rejected. */
export type Rejections = readonly (readonly [tool: string, message: string])[]

const keyOf = (ids: Ids, digest: string): string =>
  `refused/${JSON.stringify([ids.sessionId, ids.invocationId])}/${digest}`

export const rejectionKeys = (record: CallRecord): string[] =>
  record.status === 'rejected'
    ? [...new Set([record.proposal, record.digest])].map((digest) => keyOf(record, digest))
    : []

/** Does nothing unless the call was rejected. */
export async function noteRejection(records: Records, record: CallRecord): Promise<void> {
  const change = (known: Rejections = []): Rejections =>
    known.some(([tool]) => tool === record.name) ? known : [...known, [record.name, record.message ?? '']]
  for (const key of rejectionKeys(record)) {
    await update(records, key, { change, index: () => [ownerEntry(record.sessionId, key)] })
  }
}

export async function findRejection(records: Records, ids: Ids, tool: string, digest: string) {
  const held = await records.read<Rejections>(keyOf(ids, digest))
  return held?.value.find(([name]) => name === tool)?.[1]
}
