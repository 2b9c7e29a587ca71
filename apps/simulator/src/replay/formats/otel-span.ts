// What one GenAI span says, under today's conventions or the earlier ones, which had an event for each message.
import { readMessages, systemMessage } from './message.ts'
import { otelResult } from './otel-parts.ts'
import type { Span } from './otlp.ts'
import {
  type AnswerBlock,
  brokenCall,
  type CallBlock,
  type Fields,
  fields,
  isCall,
  isObject,
  list,
  parsed,
  type Recorded,
  toolUse,
  unreadable,
} from './recorded.ts'

export const operationOf = (span: Span): unknown => attribute(span, 'gen_ai.operation.name')

/** An attribute of the span, or of one of its events. */
export function attribute({ attributes, events }: Span, key: string): unknown {
  return attributes[key] ?? events.find((event) => key in event.attributes)?.attributes[key]
}

function listedMessages(span: Span, key: string): unknown[] | undefined {
  const messages = parsed(attribute(span, key))
  if (typeof messages === 'string') unreadable(`its ${key} is not valid JSON. Raise the limit on an attribute's length`)
  return messages === undefined ? undefined : list(messages)
}

/** Strands writes a list of blocks as JSON text, and others the text itself. */
function eventContent(content: unknown): unknown {
  const value = parsed(content)
  return Array.isArray(value) && value.every(isObject) ? value : (content ?? null)
}

function eventMessage(role: string, { content, tool_calls: calls, id }: Fields): Fields {
  const read = eventContent(content)
  // Without an id it is Strands' user message, which may hold text beside the results.
  const isBlocks = role === 'tool' && id === undefined && Array.isArray(read)
  return { role: isBlocks ? 'user' : role, content: read, tool_calls: parsed(calls), tool_call_id: id }
}

function eventMessages({ events }: Span): { input: Fields[]; output: Fields[] } {
  const input: Fields[] = []
  const output: Fields[] = []
  for (const { name, attributes } of events) {
    const role = /^gen_ai\.(system|user|assistant|tool)\.message$/.exec(name)?.[1]
    if (role) input.push(eventMessage(role, attributes))
    if (name !== 'gen_ai.choice') continue
    const { message } = attributes
    output.push(eventMessage('assistant', isObject(message) ? { ...attributes, ...message } : { content: message }))
  }
  return { input, output }
}

/** One request to a model, with the whole history, and the response. */
export interface Exchange {
  readonly input: readonly Recorded[]
  readonly output: readonly Recorded[]
}

export function exchangeOf(span: Span): Exchange | undefined {
  const earlier = eventMessages(span)
  const input = listedMessages(span, 'gen_ai.input.messages') ?? earlier.input
  const output = listedMessages(span, 'gen_ai.output.messages') ?? earlier.output
  if (input.length + output.length === 0) return undefined
  const system = systemMessage(eventContent(attribute(span, 'gen_ai.system_instructions')))
  return { input: [...system, ...readMessages(input)], output: readMessages(output) }
}

const eventField = ({ events }: Span, name: string, key: string): unknown =>
  events.find((event) => event.name === name)?.attributes[key]

/** The call of an `execute_tool` span. */
export function callOf(span: Span): CallBlock {
  const [name, id] = [attribute(span, 'gen_ai.tool.name'), attribute(span, 'gen_ai.tool.call.id')]
  const input = attribute(span, 'gen_ai.tool.call.arguments') ?? eventField(span, 'gen_ai.tool.message', 'content')
  if (input !== undefined) return toolUse(name, id, input)
  const listed = readMessages(listedMessages(span, 'gen_ai.input.messages') ?? [])
  return listed[0]?.content.find(isCall) ?? brokenCall(name, id, 'its span does not record the arguments')
}

export const hasFailed = (span: Span): boolean => span.failed || attribute(span, 'gen_ai.tool.status') === 'error'

/** The result of an `execute_tool` span, if it records one. */
export function resultOf(span: Span, toolUseId: string): AnswerBlock | undefined {
  const [listed] = list(fields(listedMessages(span, 'gen_ai.output.messages')?.[0]).parts)
  const result =
    attribute(span, 'gen_ai.tool.call.result') ??
    fields(listed).response ??
    eventField(span, 'gen_ai.choice', 'message')
  if (result === undefined) return span.failed ? otelResult(toolUseId, undefined, 'error') : undefined
  return otelResult(toolUseId, parsed(result), hasFailed(span) ? 'error' : 'unknown')
}
