// Repairs to an agent's history, for calls that have no result in it.
import { type LocalAgent, Message } from '@strands-agents/sdk'
import { callsIn } from '../lifecycle/history.ts'
import type { GatedInvocation } from '../lifecycle/invocation.ts'
import { errorContent, UNFINISHED } from '../shared/calls.ts'
import { dialect, fromStrands, toolUsesOf, writeResult } from './messages.ts'
import type { Interrupts } from './pause.ts'

export function endsWithResults({ messages }: LocalAgent): boolean {
  const last = messages.at(-1)
  return last?.role === 'user' && !dialect.isFromUser(last)
}

/**
 * A session that saves every message holds a resumed turn twice until the next save: in the history, and still in the
 * pause. After a crash there, the turn comes back from the pause, with its results from the ledger.
 */
export function dropPausedTurn({ messages }: LocalAgent, { pendingToolExecution }: Interrupts): void {
  const id = pendingToolExecution?.assistantMessageData.trackingId
  const index = id ? messages.findLastIndex(({ trackingId }) => trackingId === id) : -1
  if (index >= 0) messages.splice(index)
}

/** A client's copy of the history may end with calls that were waiting. Before a new message, each gets its result. */
export async function closeLastCalls({ messages }: LocalAgent, gated: GatedInvocation): Promise<void> {
  const last = messages.at(-1)
  const count = last ? toolUsesOf(last).length : 0
  if (count === 0) return
  const all = callsIn(messages.map(fromStrands)).map(({ use }) => use)
  const left = all.slice(-count)
  const results = await gated.closeUnplaced(all, left)
  const content = left.map(({ toolUseId }, index) => writeResult(toolUseId, results[index] ?? errorContent(UNFINISHED)))
  messages.push(new Message({ role: 'user', content }))
}
