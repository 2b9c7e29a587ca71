// Finds the calls that a history leaves open, and keeps the adapter's own messages from the model.
import type { ToolInput, ToolUse } from '@reins/core'
import type { ModelMessage, ToolApprovalResponse, ToolContent, ToolResultPart } from 'ai'
import { callsIn } from '../lifecycle/history.ts'
import { UNFINISHED } from '../shared/calls.ts'
import { type Output, type Part, partsOf, type Request, readMessages } from './messages.ts'
import { markOf, type Stamp, stampOf } from './stamp.ts'

/**
 * The SDK can pause only before a tool starts. A later pause gives the call this result, and repeats the call.
 * Stored histories are searched for this very text, so it cannot be reworded.
 */
export const PLACEHOLDER = 'PAUSED: this call is waiting for an approval.'

export interface OpenCall {
  readonly use: ToolUse
  /** Its input in the history, which is the schema's reading of `use.input`. */
  readonly shown: unknown
  readonly stamp: Stamp | undefined
  /** The SDK's own id for the approval request. */
  readonly requestId: string | undefined
  readonly response: ToolApprovalResponse | undefined
  readonly placeholder: boolean
}

/** Leaves out each block message, and the user's input if nothing else came of it. */
export function withoutBlocked(messages: readonly ModelMessage[]): ModelMessage[] {
  const kept: ModelMessage[] = []
  for (const message of messages) {
    if (message.role !== 'assistant' || !markOf(message.content[0] as object)?.blocked) kept.push(message)
    else while (kept.at(-1)?.role === 'user') kept.pop()
  }
  return kept
}

export function endOfTurn(messages: readonly ModelMessage[], index: number): number {
  let end = index + 1
  while (messages[end]?.role === 'tool') end++
  return end
}

/** The calls of one assistant message that have no result, or only one that stands in for a result. */
export function openCalls(messages: readonly ModelMessage[], index: number): OpenCall[] {
  const message = messages[index]
  if (message?.role !== 'assistant' || typeof message.content === 'string') return []
  const parts = message.content
  return parts.flatMap((part) => {
    if (part.type !== 'tool-call' || part.providerExecuted) return []
    const { toolCallId, toolName } = part
    const after = messages.slice(index + 1, endOfTurn(messages, index)).flatMap(partsOf)
    const result = after.findLast((p) => p.type === 'tool-result' && p.toolCallId === toolCallId)
    const output = (result as ToolResultPart | undefined)?.output
    const stamp = stampOf(part)
    const placeholder = output?.type === 'error-text' && output.value === PLACEHOLDER
    // `convertToModelMessages` writes a result for a no, which the ledger has yet to hear.
    const denied = output?.type === 'execution-denied' && stamp?.approvalId && isLastTurn(messages, index)
    if (output && !placeholder && !denied) return []
    const request = parts.find((p) => p.type === 'tool-approval-request' && p.toolCallId === toolCallId)
    const requestId = request && 'approvalId' in request ? request.approvalId : undefined
    const response = after.find(
      (p): p is ToolApprovalResponse => p.type === 'tool-approval-response' && p.approvalId === requestId,
    )
    const use = { name: toolName, toolUseId: toolCallId, input: stamp?.proposal ?? (part.input as ToolInput) }
    return { use, shown: part.input, stamp, requestId, response, placeholder }
  })
}

/** Where the last message that is no tool result stands. */
export const lastTurn = (messages: readonly ModelMessage[]) => messages.findLastIndex(({ role }) => role !== 'tool')

/** Where the user's latest messages begin and end, with any system messages between them. */
export function inputRange(messages: readonly ModelMessage[]): [number, number] {
  const end = messages.findLastIndex(({ role }) => role === 'user') + 1
  let start = messages.findLastIndex(({ role }, at) => at < end && (role === 'assistant' || role === 'tool')) + 1
  while (start < end && messages[start]?.role !== 'user') start++
  return [start, end]
}

/** All the calls of a history in order, with `uses` in place of those of the message at `index`. */
export function usesAround(messages: readonly ModelMessage[], index: number, uses: readonly ToolUse[]): ToolUse[] {
  const usesIn = (part: readonly ModelMessage[]) => callsIn(readMessages(part)).map(({ use }) => use)
  return [...usesIn(messages.slice(0, index)), ...uses, ...usesIn(messages.slice(index + 1))]
}

export const isLastTurn = (messages: readonly ModelMessage[], index: number) =>
  endOfTurn(messages, index) === messages.length

export const resultPart = ({ name, toolUseId }: ToolUse, output: Output): ToolResultPart => ({
  type: 'tool-result',
  toolCallId: toolUseId,
  toolName: name,
  output,
})

// The SDK copies a call's stamp to its result.
export const isRepeat = (message: { role: string; content: unknown } | undefined) =>
  message?.role === 'assistant' && markOf((message.content as object[])[0])?.again

export const isPlaceholder = (part: object) => (part as { output?: { value?: unknown } }).output?.value === PLACEHOLDER

/**
 * Takes the open calls that the history ends with, and rewrites its end so that the SDK hands each to the gate. Left
 * alone, it would skip a no, and would fail on an unanswered request only after running the others.
 */
export function takeResumed(messages: ModelMessage[], isGated: (name: string) => boolean): OpenCall[] {
  const index = lastTurn(messages)
  const calls = openCalls(messages, index).filter(
    ({ use, stamp, response }) => isGated(use.name) && (stamp?.approvalId || response?.approved !== false),
  )
  // The gate's question is put again if the history has lost its request.
  const isRepeated = ({ stamp, requestId, placeholder }: OpenCall) =>
    placeholder || (requestId === undefined && stamp?.approvalId !== undefined)
  if (calls.length === 0) return calls
  const replaced = (part: Part) =>
    calls.some(({ use, requestId, placeholder }) =>
      part.type === 'tool-result'
        ? !placeholder && part.toolCallId === use.toolUseId
        : 'approvalId' in part && part.approvalId === requestId,
    )
  const content = messages
    .splice(index + 1)
    .flatMap(partsOf)
    .filter((part) => !replaced(part)) as ToolContent
  for (const call of calls.filter(({ placeholder }) => !placeholder)) {
    const { use, requestId } = call
    if (requestId !== undefined) content.push({ type: 'tool-approval-response', approvalId: requestId, approved: true })
    else content.push(resultPart(use, { type: 'error-text', value: isRepeated(call) ? PLACEHOLDER : UNFINISHED }))
  }
  messages.push({ role: 'tool', content })
  return calls.flatMap((call) =>
    isRepeated(call) ? { ...call, placeholder: true } : call.requestId === undefined ? [] : call,
  )
}

/** The model reads each call once, with its last result in place of any placeholder. */
export function foldRepeats(request: Request): Request {
  const { prompt } = request
  const needsFolding = (message: Request['prompt'][number]) =>
    message.role === 'tool' ? message.content.some(isPlaceholder) : isRepeat(message)
  if (!prompt.some(needsFolding)) return request
  const folded: Request['prompt'] = []
  for (const message of prompt) {
    const last = folded.at(-1)
    if (last?.role === 'tool' && isRepeat(message)) continue
    if (message.role !== 'tool') {
      folded.push(message)
      continue
    }
    const parts = last?.role === 'tool' && folded.pop() ? [...last.content, ...message.content] : message.content
    const byCall = new Map(parts.map((part) => [part.type === 'tool-result' ? part.toolCallId : part, part]))
    folded.push({ ...message, content: [...byCall.values()] })
  }
  return { ...request, prompt: folded }
}
