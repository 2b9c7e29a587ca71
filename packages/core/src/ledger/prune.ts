import { type CallRecord, endedIndex, isWaiting, waitingIndex } from './call-record.ts'
import type { Ledger } from './ledger.ts'

const invocationOf = ({ sessionId, invocationId }: CallRecord): string => JSON.stringify([sessionId, invocationId])

/** Where a call stands in its invocation. */
const placeOf = ({ agentPath, turn, firstOfTurn }: CallRecord) => ({
  depth: agentPath.length,
  turn: turn ?? firstOfTurn,
})

type Place = ReturnType<typeof placeOf>

/** The calls that a resume is still to present, by invocation. Reading them ends those whose time has run out. */
async function findOpenCalls(ledger: Ledger): Promise<Map<string, Place[]>> {
  const open = new Map<string, Place[]>()
  // A call can move either way between the two indexes while they are read.
  for (const prefix of [waitingIndex(), 'running/', waitingIndex()]) {
    for await (const record of ledger.scan(prefix)) {
      if (!isWaiting(record) && record.status !== 'running') continue
      const places = open.get(invocationOf(record)) ?? []
      places.push(placeOf(record))
      open.set(invocationOf(record), places)
    }
  }
  return open
}

/** A resume presents the open call's whole turn again, with the calls of any sub-agents, and needs their results. */
function isNeeded(ended: CallRecord, open: readonly Place[] = []): boolean {
  const { depth, turn } = placeOf(ended)
  return ended.status !== 'expired' && open.some((place) => place.turn === turn || place.depth < depth)
}

export async function prune(ledger: Ledger, olderThanMs: number): Promise<number> {
  const open = await findOpenCalls(ledger)
  let pruned = 0
  for await (const held of ledger.records.scan<CallRecord>('ended/', endedIndex(ledger.settings.now() - olderThanMs))) {
    if (isNeeded(held.value, open.get(invocationOf(held.value)))) continue
    const { id, status } = held.value
    if ((await ledger.save({ id, status, pruned: true }, held)).is === 'written') pruned++
  }
  return pruned
}
