// Finds a session's calls without their ids, and says what the model is to read of each.
import type { Gate, RecordedCall } from '../api/gate.ts'
import { digest } from '../digest.ts'
import { backgroundIndex, editedIndex, waitingIndex } from '../ledger/call-index.ts'
import { type CallRecord, isWaiting } from '../ledger/call-record.ts'
import type { Ledger } from '../ledger/ledger.ts'
import { ownerIndex } from '../ledger/owner.ts'
import { toApproval } from '../ledger/to-approval.ts'
import { resultOf, storedNote } from './result.ts'

type Query = Parameters<Gate['recorded']>[0]

function prefixesFor({ sessionId, waiting, edited, background }: Query): string[] {
  if (background) return [backgroundIndex(sessionId)]
  const chosen = [...(waiting ? [waitingIndex(sessionId)] : []), ...(edited ? [editedIndex(sessionId)] : [])]
  // Release 1 listed a call under its session only while it waited.
  return chosen.length > 0 ? chosen : [waitingIndex(sessionId), ownerIndex(sessionId)]
}

export async function recordedCalls(ledger: Ledger, query: Query): Promise<RecordedCall[]> {
  const found = new Map<string, CallRecord>()
  for (const prefix of prefixesFor(query)) {
    for await (const record of ledger.scan(prefix)) {
      // In a history, a background call is known by the calls that joined it.
      const isWanted = query.background
        ? !query.waiting || isWaiting(record)
        : !record.background && record.parent === undefined
      if (record.sessionId === query.sessionId && isWanted) found.set(record.id, record)
    }
  }
  const oldestFirst = [...found.values()].sort((a, b) => (a.order < b.order ? -1 : 1))
  return oldestFirst.map((record) => ({
    approval: toApproval(record, ledger.settings.now()),
    result: resultOf(record),
    note: record.status === 'done' ? storedNote(record, ledger.settings) : undefined,
    async isFor({ name, toolUseId, input }) {
      if (name !== record.name || toolUseId !== record.toolUseId) return false
      const known = [record.proposal, record.digest, ...record.rounds.map(({ shown }) => shown)]
      return known.includes(await digest(input))
    },
  }))
}
