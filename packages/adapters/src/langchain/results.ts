// A tool answers with a ToolMessage, or with a Command that carries one.
import { coerceMessageLikeToMessage, type ToolCall, ToolMessage } from '@langchain/core/messages'
import { Command, isCommand } from '@langchain/langgraph'
import type { Outcome, ResultCodec, Run, ToolUse } from '@reins/core'
import { errorContent, showableError, unrunContent } from '../shared/calls.ts'
import { readResult, withText, writeResult } from './messages.ts'

export type Output = ToolMessage | Command

export const toolUse = ({ name, id = '', args }: ToolCall): ToolUse => ({ name, toolUseId: id, input: args })

function updateOf({ update = {} }: Command): Record<string, unknown> {
  return Array.isArray(update) ? Object.fromEntries(update) : update
}

const messagesOf = (command: Command): unknown[] => [updateOf(command).messages ?? []].flat()

function asResult(value: unknown, { id }: ToolCall): ToolMessage | undefined {
  if (Object(value).tool_call_id !== id) return undefined
  const message = coerceMessageLikeToMessage(value as ToolMessage)
  return ToolMessage.isInstance(message) ? message : undefined
}

function messageIn(output: Output, call: ToolCall): ToolMessage | undefined {
  if (!isCommand(output)) return output
  return asResult(
    messagesOf(output).findLast((message) => asResult(message, call)),
    call,
  )
}

function replaceIn(output: Output | undefined, call: ToolCall, result: ToolMessage): Output {
  if (!isCommand(output)) return result
  const messages = messagesOf(output).map((message) => (asResult(message, call) ? result : message))
  return new Command({ graph: output.graph, goto: output.goto, update: { ...updateOf(output), messages } })
}

export function codecFor(call: ToolCall): ResultCodec<Output> {
  return {
    read(output) {
      const message = messageIn(output, call)
      return message ? readResult(message) : { status: 'success', content: [] }
    },
    write: (content, original) => replaceIn(original, call, writeResult(call, content)),
  }
}

export function toOutput(run: Run, call: ToolCall, outcome: Exclude<Outcome<Output>, { kind: 'paused' }>): Output {
  const failure = (text: string) => writeResult(call, errorContent(text))
  if (outcome.kind !== 'done') return writeResult(call, unrunContent(outcome))
  // LangChain words a tool's throw like this only while no middleware wraps tools.
  const wording = (result: string, error: unknown) =>
    error === undefined ? result : `${showableError(run, { error }) ?? `Error: ${result}`}\n Please fix your mistakes.`
  const output = outcome.isError ? failure(wording(outcome.result, outcome.error)) : outcome.result
  const message = outcome.note === undefined ? undefined : messageIn(output, call)
  return message && outcome.note ? replaceIn(output, call, withText(message, outcome.note)) : output
}
