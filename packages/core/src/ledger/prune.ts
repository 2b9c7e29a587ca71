import { endedIndex, waitingIndex } from './call-index.ts'
import { type CallRecord, endedUnrun, isAsking, isWaiting } from './call-record.ts'
import { undelivered } from './deliveries.ts'
import type { Ledger } from './ledger.ts'
import { cancel } from './transitions.ts'

/** A call for whose sake a resume may still present its turn again. */
interface Open {
  readonly id: string
  readonly depth: number
  readonly turn: number | string | undefined
  /** It has no question of its own, and waits only for a sibling or a sub-agent. */
  readonly passive: boolean
}

const invocationOf = ({ sessionId, invocationId }: CallRecord): string => JSON.stringify([sessionId, invocationId])

function asOpen(record: CallRecord): Open {
  const { id, status, agentPath, turn, firstOfTurn } = record
  return { id, depth: agentPath.length, turn: turn ?? firstOfTurn, passive: status === 'pending' && !isAsking(record) }
}

/** By invocation. Reading the calls ends those whose time has run out. */
async function findOpenCalls(ledger: Ledger, cutOff: number): Promise<Map<string, Open[]>> {
  const open = new Map<string, Open[]>()
  const add = (record: CallRecord): void => {
    // No resume presents a background call's turn again.
    if (record.background && !record.children) return
    const calls = open.get(invocationOf(record)) ?? []
    calls.push(asOpen(record))
    open.set(invocationOf(record), calls)
  }
  // A call can move either way between the two indexes while they are read.
  for (const prefix of [waitingIndex(), 'running/', waitingIndex()]) {
    for await (const record of ledger.scan(prefix)) if (isWaiting(record) || record.status === 'running') add(record)
  }
  // The agent may have yet to hear of a recent no.
  for await (const { value } of ledger.records.scan<CallRecord>('ended/')) {
    if (value.updatedAt <= cutOff) break
    if (value.rounds.length > 0 && endedUnrun(value)) add(value)
  }
  return open
}

/** Ends the calls that waited only for one that expired long ago, as of that time. */
async function endAbandoned(ledger: Ledger, open: Map<string, Open[]>, cutOff: number): Promise<void> {
  if (![...open.values()].some((calls) => calls.every(({ passive }) => passive))) return
  for await (const { value } of ledger.records.scan<CallRecord>('ended/', endedIndex(cutOff))) {
    const calls = open.get(invocationOf(value))
    if (value.status !== 'expired' || !calls?.every(({ passive }) => passive)) continue
    const end = (record: CallRecord): CallRecord =>
      asOpen(record).passive ? cancel(record, 'the approval that it waited for expired.', value.updatedAt) : record
    const ended = await Promise.all([...new Set(calls.map(({ id }) => id))].map((id) => ledger.changeIfThere(id, end)))
    if (ended.every((record) => !record || endedUnrun(record))) open.delete(invocationOf(value))
  }
}

/** A resume presents the open call's whole turn again, with the calls of any sub-agents, and needs their results. */
function isNeeded(ended: CallRecord, open: readonly Open[] = []): boolean {
  const { depth, turn } = asOpen(ended)
  return ended.status !== 'expired' && open.some((call) => call.turn === turn || call.depth < depth)
}

/** Someone has yet to be told of the call. */
async function isUnheard({ records }: Ledger, ended: CallRecord): Promise<boolean> {
  return (await undelivered(records, ended)).length > 0
}

export async function prune(ledger: Ledger, olderThanMs: number): Promise<number> {
  const cutOff = ledger.settings.now() - olderThanMs
  const open = await findOpenCalls(ledger, cutOff)
  await endAbandoned(ledger, open, cutOff)
  let pruned = 0
  for await (const held of ledger.records.scan<CallRecord>('ended/', endedIndex(cutOff))) {
    if (isNeeded(held.value, open.get(invocationOf(held.value)))) continue
    if (await isUnheard(ledger, held.value)) continue
    const { id, status, joined } = held.value
    const write = await ledger.save({ id, status, pruned: true }, held)
    // A proposal that joined a background call is no call of its own.
    if (write.is === 'written' && !joined) pruned++
  }
  return pruned
}
