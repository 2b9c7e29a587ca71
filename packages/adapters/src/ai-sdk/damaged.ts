// Histories that a message store or a route has changed, in ways that would lose a person's yes without a word.
import { type Gate, ReinsError } from '@reins/core'
import type { ModelMessage, ToolResultPart } from 'ai'
import { recordFinder } from '../lifecycle/history.ts'
import type { GatedInvocation } from '../lifecycle/invocation.ts'
import { isWaiting } from '../shared/calls.ts'
import { isLastTurn, isPlaceholder, lastTurn, openCalls, PLACEHOLDER, usesAround } from './history.ts'
import { hasOutput, type Part, partsOf } from './messages.ts'
import { stampOf } from './stamp.ts'

const GATES_REFUSAL = /^(CONFIRMATION_FAILED|CANCELLED|DENIED|GUIDANCE):/

/** Without its stamp a resume would pass for a new invocation, which cancels the calls that wait. */
export async function checkStampsKept(gate: Gate, sessionId: string, history: readonly ModelMessage[]): Promise<void> {
  const index = lastTurn(history)
  const calls = openCalls(history, index).filter(({ stamp, response }) => !stamp && response?.approved !== false)
  if (calls.length === 0) return
  const uses = calls.map(({ use }) => use)
  const find = await recordFinder(gate, sessionId, usesAround(history, index, uses))
  for (const use of uses) {
    if (!isWaiting((await find(use))?.approval)) continue
    const problem = `The paused call to ${JSON.stringify(use.name)} has lost its providerMetadata.reins, so it cannot be resumed.`
    throw new ReinsError('invalid_input', `${problem} Keep a tool part's callProviderMetadata when you store messages.`)
  }
}

/** A route's `onError` rewrites the text of a tool error, by which a call that has paused late is known. */
export async function restorePlaceholders(
  { gate, run }: GatedInvocation,
  history: ModelMessage[],
): Promise<ModelMessage[]> {
  const index = lastTurn(history)
  const isMasked = (part: { type: string }): part is ToolResultPart =>
    part.type === 'tool-result' && (part as ToolResultPart).output.type === 'error-text' && !isPlaceholder(part)
  const turn = history.slice(Math.max(index, 0))
  if (!run.resumed || !turn.flatMap(partsOf).some(isMasked)) return history
  const turnId = partsOf(turn[0] as ModelMessage)
    .map(stampOf)
    .find(Boolean)?.turn
  const waiting = (await gate.recorded({ sessionId: run.sessionId }))
    .map(({ approval }) => approval)
    .filter((each) => isWaiting(each) && each.invocationId === run.invocationId && each.turn === turnId)
  const waits = ({ toolCallId }: ToolResultPart) => waiting.some(({ toolUse }) => toolUse.toolUseId === toolCallId)
  return history.map((message, at) => {
    if (at <= index || message.role !== 'tool') return message
    const output = { type: 'error-text', value: PLACEHOLDER } as const
    return {
      ...message,
      content: message.content.map((part) => (isMasked(part) && waits(part) ? { ...part, output } : part)),
    }
  })
}

/**
 * A client writes the result of a no by itself. If that no came too late, the result is taken out, so that the call is
 * closed from the ledger.
 */
export async function withoutLateDenials(gate: Gate, history: ModelMessage[]): Promise<ModelMessage[]> {
  if (!hasOutput(history, 'execution-denied')) return history
  const approvalIds = new Map<string, string | undefined>()
  const late = new Set<Part>()
  for (const part of history.slice(0, Math.max(lastTurn(history), 0)).flatMap(partsOf)) {
    if (part.type === 'tool-call') approvalIds.set(part.toolCallId, stampOf(part)?.approvalId)
    if (part.type !== 'tool-result' || part.output.type !== 'execution-denied') continue
    const id = GATES_REFUSAL.test(part.output.reason ?? '') ? undefined : approvalIds.get(part.toolCallId)
    const status = id && (await gate.get(id))?.status
    if (status === 'done' || status === 'running') late.add(part)
  }
  if (late.size === 0) return history
  return history.map((message) =>
    message.role === 'tool' ? { ...message, content: message.content.filter((part) => !late.has(part)) } : message,
  )
}

/** Closes the calls that were left behind. If that cancels one to which the history says yes, it throws, but only once. */
export async function reportingOvertakenYes<T>(
  gate: Gate,
  history: readonly ModelMessage[],
  close: () => Promise<T>,
): Promise<T> {
  const index = history.findLastIndex((message) => partsOf(message).some((part) => stampOf(part)?.approvalId))
  const left = index < 0 || isLastTurn(history, index) ? [] : openCalls(history, index)
  const ids = left.flatMap(({ stamp, response }) => (response?.approved && stamp?.approvalId) || [])
  const before = await Promise.all(ids.map((id) => gate.get(id)))
  const closed = await close()
  for (const approval of before) {
    if (!approval || !isWaiting(approval) || (await gate.get(approval.id))?.status !== 'cancelled') continue
    const problem = `A message follows the yes to ${JSON.stringify(approval.toolUse.name)}, so the call was cancelled and did not run.`
    const advice =
      'Send the message again. If it is context that the route adds, give it providerOptions: { reins: { context: true } }.'
    throw new ReinsError('cancelled', `${problem} ${advice}`)
  }
  return closed
}
