// Erases a session's content, and leaves the markers that keep its calls from running.
import { ReinsError } from '../api/errors.ts'
import { NO_VALUES, type Values } from '../evaluation/state.ts'
import { waitingIndex } from './call-index.ts'
import { approvalId, type CallRecord, callKey, isFromRelease1, isWaiting, type Tombstone } from './call-record.ts'
import type { Ledger } from './ledger.ts'
import { ownerEntry, ownerIndex } from './owner.ts'
import type { Records } from './records.ts'
import { noteRejection, type Rejections, rejectionKeys } from './rejections.ts'
import { LOST_RACE, retryOnConflict } from './retry.ts'
import { type SharedRecord, WITHIN } from './shared-state.ts'
import { type InvocationRecord, invocationKey, sessionKey } from './stored-state.ts'
import { rejection } from './transitions.ts'
import { listTrust, revokeTrust } from './trust.ts'
import { update } from './update.ts'

/** What is left of an adapter's record. */
const ERASED = '{"format":1}'

/** Exists once no ended call is left that release 1 wrote, and so did not list under its session. */
const ALL_CALLS_OWNED = 'upgrade/all-calls-owned'

function refuseRunning(record: CallRecord): never {
  const advice = 'Wait for it to end, or reconcile it if its process died.'
  throw new ReinsError('wrong_status', `The session's call ${approvalId(record)} is running. ${advice}`)
}

export async function forget(ledger: Ledger, sessionId: string): Promise<number> {
  const { records } = ledger
  for await (const { value } of records.scan<CallRecord>('running/')) {
    if (value.sessionId === sessionId) refuseRunning(value)
  }
  const keys = await findKeys(records, sessionId)
  const isCall = (key: string): boolean => key.startsWith('call/')
  // Calls go first: once they are gone, none can start on a session whose state has been erased.
  let calls = 0
  const found = new Set(keys)
  for (const key of keys.filter(isCall)) if (await eraseCall(ledger, key, found)) calls++
  for (const key of keys.filter((key) => !isCall(key))) await eraseOther(records, key)
  for await (const { id } of listTrust(records, sessionId)) await revokeTrust(records, id, ledger.settings.now())
  await update<Values>(records, sessionKey(sessionId), { change: (state) => state && NO_VALUES })
  return calls
}

async function findKeys(records: Records, sessionId: string): Promise<string[]> {
  const keys = new Set<string>()
  const add = (record: CallRecord): void => {
    if (record.sessionId === sessionId) keys.add(callKey(record.id))
  }
  for await (const { value } of records.scan<CallRecord>(waitingIndex(sessionId))) add(value)
  for await (const { key, entry } of records.scanText(ownerIndex(sessionId))) {
    if (entry === ownerEntry(sessionId, key)) keys.add(key)
  }
  if (await records.read(ALL_CALLS_OWNED)) return [...keys]
  let allOwned = true
  for (const prefix of [waitingIndex(), 'running/', 'ended/']) {
    for await (const { value } of records.scan<CallRecord>(prefix)) {
      allOwned &&= !isFromRelease1(value)
      add(value)
    }
  }
  if (allOwned) await records.write(ALL_CALLS_OWNED, {}, undefined)
  return [...keys]
}

/** Resolves to whether that erased a call. `found` holds the keys that have been erased, or will be. */
function eraseCall(ledger: Ledger, key: string, found: Set<string>): Promise<boolean> {
  return retryOnConflict(async () => {
    const held = await ledger.records.read<CallRecord | Tombstone>(key)
    const record = held?.value
    if (!record || record.pruned) return false
    if (record.status === 'running') refuseRunning(record)
    // A rejection that is being noted just now must find its note there already, or it would write the reason.
    await noteRejection(ledger.records, { ...record, message: '' })
    // Release 1 listed these nowhere, so they may be found only through the call.
    for (const other of rejectionKeys(record)) await eraseOther(ledger.records, other)
    const invocation = invocationKey(record.sessionId, record.invocationId)
    // Only once, since each erasure starts the limits afresh for an agent that is still at work.
    if (!found.has(invocation)) await eraseOther(ledger.records, invocation)
    found.add(invocation)
    const status = isWaiting(record) ? 'cancelled' : record.status
    const write = await ledger.save({ id: record.id, status, pruned: true }, held)
    // A proposal that joined a background call is no call of its own.
    return write.is === 'written' ? !record.joined : LOST_RACE
  })
}

async function eraseOther(records: Records, key: string): Promise<void> {
  if (key.startsWith('invocation/')) {
    // The record itself is what sends a later resume to the ledger.
    const change = (record?: InvocationRecord): InvocationRecord | undefined =>
      record && { state: NO_VALUES, progress: { guides: [], blockedTurns: 0 }, stage: record.stage }
    await update(records, key, { change })
  } else if (key.startsWith(WITHIN)) {
    await update<SharedRecord>(records, key, { change: (record) => record && { values: NO_VALUES } })
  } else if (key.startsWith('refused/')) {
    const change = (rejections?: Rejections): Rejections | undefined =>
      rejections?.map(([tool]) => [tool, rejection(tool)])
    await update(records, key, { change })
  } else {
    await retryOnConflict(async () => {
      const stored = await records.attempt((store) => store.get(key))
      if (!stored || stored.value === ERASED) return undefined
      return (await records.attempt((store) => store.put(key, ERASED, stored.version))) ?? LOST_RACE
    })
  }
}
