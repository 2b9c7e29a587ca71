import type { Outcome, ResultCodec, ResultContent, Run, ToolContext, ToolInput, ToolUse } from '@reins/core'
import { closeCall, errorContent, neverRuns, UNFINISHED } from '../shared/calls.ts'
import type { BedrockToolContext } from './api.ts'
import type { CallState, Conversation, InvocationState } from './conversation.ts'
import { toolUsesOf, writeBlock } from './messages.ts'
import type { CheckedTool } from './tools.ts'

export type CallOutcome = Outcome<ResultContent>

/** Tools are wrapped to return what handlers see, so there is nothing left to translate. */
const codec: ResultCodec<ResultContent> = { read: (result) => result, write: (content) => content }

export function resultOf(outcome: CallOutcome): ResultContent | undefined {
  if (outcome.kind === 'paused') return undefined
  if (outcome.kind !== 'done') return errorContent(outcome.message)
  const { status, content } = outcome.isError ? errorContent(outcome.result) : outcome.result
  return { status, content: outcome.note ? [...content, { type: 'text', text: outcome.note }] : content }
}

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
  run: Run,
  call: ToolUse,
  { invalid, approvalId, turn }: CallState & { readonly turn: number },
  tools: ReadonlyMap<string, CheckedTool>,
  extend: (context: ToolContext) => BedrockToolContext,
): Promise<() => Promise<CallOutcome>> {
  const options = { turn, codec, resume: approvalId }
  const refuse = (invalid: string) => () => run.execute(call, neverRuns, { ...options, invalid })
  const checked = tools.get(call.name)
  if (invalid !== undefined) return refuse(invalid)
  if (!checked)
    return refuse(`Unknown tool "${call.name}". Available tools: ${[...tools.keys()].join(', ') || 'none'}.`)

  const body = async (input: ToolInput, context: ToolContext) =>
    toContent(call.name, await checked.tool.run(input, extend(context)))
  try {
    // Handlers and the tool start from this copy, so neither can reach the history.
    const parsed = await checked.validate(structuredClone(call.input))
    return () => run.execute(call, body, { ...options, parsed, parse: checked.validate })
  } catch (error) {
    return refuse(error instanceof Error ? error.message : String(error))
  }
}

/** Gives every open call a result without starting any: the ledger's if it has one, or else a cancellation. */
export function cancelCalls(run: Run, conversation: Conversation, calls: readonly CallState[]): Promise<CallState[]> {
  const { messages, invocation } = conversation.state
  const options = { turn: invocation?.turn, codec }
  return Promise.all(
    toolUsesOf(messages.at(-1)).map(async (call, index) => {
      const { result, approvalId } = calls[index] ?? {}
      if (result) return { result }
      const outcome = await closeCall(run, call, { ...options, resume: approvalId })
      // A call that never paused may have started in a process that died, and left no record.
      const known = approvalId !== undefined || outcome.kind !== 'blocked'
      return { result: (known && resultOf(outcome)) || errorContent(UNFINISHED) }
    }),
  )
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
