import type { Outcome, ResultContent, ToolContext, ToolInput, ToolUse } from '@reins/core'
import type { Failed, GatedInvocation } from '../lifecycle/invocation.ts'
import type { Closed, LeftCall } from '../lifecycle/left-calls.ts'
import { errorContent, NEUTRAL, neverRuns, UNFINISHED } from '../shared/calls.ts'
import type { BedrockToolContext } from './api.ts'
import type { CallState, Conversation, InvocationState } from './conversation.ts'
import { toolUsesOf, writeBlock } from './messages.ts'
import type { CheckedTool } from './tools.ts'

export type CallOutcome = Outcome<ResultContent> | Failed

function toContent(name: string, value: unknown): ResultContent {
  if (typeof value === 'string') return { status: 'success', content: [{ type: 'text', text: value }] }
  try {
    const json = JSON.stringify(value)
    return { status: 'success', content: json === undefined ? [] : [{ type: 'json', json: JSON.parse(json) }] }
  } catch (cause) {
    throw new Error(`"${name}" ran, but its result cannot be written as JSON.`, { cause })
  }
}

/** Validates a call, and gives the function that hands it to the gate. */
export async function prepareCall(
  gated: GatedInvocation,
  call: ToolUse,
  { invalid, approvalId, turn }: CallState & { readonly turn: number },
  tools: ReadonlyMap<string, CheckedTool>,
  extend: (context: ToolContext) => BedrockToolContext,
): Promise<() => Promise<CallOutcome>> {
  const options = { turn, codec: NEUTRAL, resume: approvalId, passesContext: true }
  const refuse = (invalid: string) => () => gated.call(call, neverRuns, { ...options, invalid })
  const found = tools.get(call.name)
  if (invalid !== undefined) return refuse(invalid)
  if (!found) return refuse(`Unknown tool "${call.name}". Available tools: ${[...tools.keys()].join(', ') || 'none'}.`)

  const body = async (input: ToolInput, context: ToolContext) =>
    toContent(call.name, await found.tool.run(input, extend(context)))
  const checked = await gated.check(call, found.validate)
  return () => gated.call(call, body, { ...options, ...checked })
}

/** `calls`, with a result from `close` for each that has none. */
export async function closeOpenCalls(
  { state }: Conversation,
  calls: readonly CallState[],
  close: (open: LeftCall[]) => Closed,
): Promise<CallState[]> {
  const open = toolUsesOf(state.messages.at(-1)).filter((_, index) => !calls[index]?.result)
  const results = await close(open.map((use) => ({ use, turn: state.invocation?.turn })))
  return calls.map(({ result }) => ({ result: result ?? results.shift() ?? errorContent(UNFINISHED) }))
}

/**
 * Saves where the open calls stand, and closes the turn once each has a result. Progress that another resumer saved
 * on the same turn is merged. Resolves to `false` if the conversation has moved past that turn.
 */
export async function saveCalls(
  conversation: Conversation,
  invocation: InvocationState,
  progress: readonly CallState[],
): Promise<boolean> {
  // A save fails only because another succeeded, so every round is someone's progress.
  for (let round = 0; round < 100; round++) {
    const { messages, invocation: stored } = conversation.state
    if (stored?.id !== invocation.id || stored.turn !== invocation.turn || !stored.calls) return false
    const calls = stored.calls.map((call, index) => (call.result ? call : { ...call, ...progress[index] }))
    const content = toolUsesOf(messages.at(-1)).flatMap(({ toolUseId }, index) => {
      const result = calls[index]?.result
      return result ? writeBlock({ type: 'toolResult', toolUseId, ...result }) : []
    })
    const saved = await conversation.save(
      content.length === calls.length
        ? { messages: [...messages, { role: 'user', content }], invocation: { ...invocation, calls: undefined } }
        : { messages, invocation: { ...invocation, calls, ended: undefined } },
    )
    if (saved) return true
    await conversation.load()
  }
  return false
}
