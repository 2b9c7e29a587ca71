// Between the SDK's messages and those that handlers see.
import type { ContentBlock, Message, ResultBlock, ToolInput } from '@reins/core'
import type { ModelMessage, ToolResultPart, wrapLanguageModel } from 'ai'
import type { Dialect } from '../lifecycle/input.ts'
import { parseArguments } from '../shared/json.ts'

// The provider's types, which `ai` does not export by name.
export type Model = ReturnType<typeof wrapLanguageModel>
export type Request = Parameters<Model['doGenerate']>[0]
export type Response = Awaited<ReturnType<Model['doGenerate']>>
export type Content = Response['content'][number]
export type ModelCall = Extract<Content, { type: 'tool-call' }>

export type Part = Exclude<ModelMessage['content'], string>[number]
export type Output = ToolResultPart['output']
type AnyMessage = ModelMessage | Request['prompt'][number]

/** Keeps what Reins does not model, such as cache points, through a handler's edit. */
const SOURCE = Symbol('reins.ai-sdk.source')
const sourceOf = <T>(value: object): T | undefined => (value as { [SOURCE]?: T })[SOURCE]

function from<T extends object>(source: unknown, value: T & { [SOURCE]?: unknown }): T {
  value[SOURCE] = source
  return value
}

export function partsOf({ content }: AnyMessage): readonly Part[] {
  return typeof content === 'string' ? [{ type: 'text', text: content }] : (content as Part[])
}

/** A quick look, which spares most histories a closer one. */
export function hasOutput(messages: readonly AnyMessage[], type: Output['type']): boolean {
  const isOne = (part: Part) => part.type === 'tool-result' && part.output.type === type
  return messages.some(({ content }) => typeof content !== 'string' && (content as Part[]).some(isOne))
}

/** A call without arguments may have no text at all. */
export const parseInput = (text: string): ToolInput | undefined => parseArguments(text.trim() || '{}')

export function readMessages(messages: readonly AnyMessage[]): Message[] {
  const read: Message[] = []
  for (const message of messages) {
    if (message.role === 'system') continue
    const parts = partsOf(message).filter(
      (part) => !part.type.startsWith('tool-approval') || 'providerExecuted' in part,
    )
    const content = parts.map((part) => readPart(part, message.role))
    const role = message.role === 'assistant' ? 'assistant' : 'user'
    if (content.length > 0) read.push(from<Message>(message, { role, content }))
  }
  return read
}

function readPart(part: Part, role: string): ContentBlock {
  if (part.type === 'text') return from(part, { type: 'text', text: part.text })
  if (part.type === 'tool-call' && !part.providerExecuted) {
    return from(part, {
      type: 'toolUse',
      name: part.toolName,
      toolUseId: part.toolCallId,
      input: part.input as ToolInput,
    })
  }
  if (part.type !== 'tool-result' || role !== 'tool') return { type: 'opaque', value: part }
  const status = /^(error|execution)-/.test(part.output.type) ? 'error' : 'success'
  return from(part, { type: 'toolResult', toolUseId: part.toolCallId, status, content: readOutput(part.output) })
}

function readOutput(output: Output): ResultBlock[] {
  if (output.type === 'execution-denied') return [{ type: 'text', text: output.reason ?? 'The call was denied.' }]
  if (output.type === 'text' || output.type === 'error-text') return [{ type: 'text', text: output.value }]
  if (output.type !== 'content') return [{ type: 'json', json: output.value }]
  return output.value.map((item) =>
    item.type === 'text' ? { type: 'text', text: item.text } : { type: 'opaque', value: item },
  )
}

export const dialect: Dialect<ModelMessage> = {
  read: readMessages,
  write: (messages) => writeMessages<ModelMessage>(messages),
  isFromUser: ({ role }) => role === 'user',
}

/** The result suits both the SDK and a provider. Tool results go in a message of their own, before the user's text. */
export function writeMessages<M extends AnyMessage>(messages: readonly Message[]): M[] {
  return messages.flatMap((message) => {
    const written = message.content.map(writePart)
    const parts = isEditedReply(message) ? written.map((part) => withoutItemId(part, 'providerOptions')) : written
    const isResult = (part: Part) => message.role === 'user' && part.type.startsWith('tool-')
    const { providerOptions } = sourceOf<AnyMessage>(message) ?? {}
    return [
      { role: 'tool', content: parts.filter(isResult) },
      { role: message.role, content: parts.filter((part) => !isResult(part)) },
    ].flatMap((written) => (written.content.length > 0 ? ({ ...written, providerOptions } as M) : []))
  })
}

function isEditedReply(message: Message): boolean {
  const source = sourceOf<AnyMessage>(message)
  if (message.role !== 'assistant') return false
  return !source || JSON.stringify(message.content) !== JSON.stringify(readMessages([source])[0]?.content)
}

/**
 * For a part with an `itemId`, a provider may send its own stored copy, which is as it was before the edit. It refuses
 * a stored reasoning item without the one that followed it, so all the parts of an edited message lose theirs.
 */
function withoutItemId<P extends object>(part: P, field: 'providerOptions' | 'providerMetadata'): P {
  const { [field]: byProvider, providerExecuted } = part as Record<string, Record<string, object> | undefined>
  if (!byProvider || providerExecuted) return part
  const kept = Object.entries(byProvider).map(([provider, { itemId: _, ...rest }]: [string, { itemId?: unknown }]) => [
    provider,
    rest,
  ])
  return { ...part, [field]: Object.fromEntries(kept) }
}

function writePart(block: ContentBlock): Part {
  if (block.type === 'opaque') return block.value as Part
  const source = sourceOf<object>(block)
  if (block.type === 'text') return { ...source, type: 'text', text: block.text }
  const toolCallId = block.toolUseId
  if (block.type === 'toolUse')
    return { ...source, type: 'tool-call', toolCallId, toolName: block.name, input: block.input }
  const output = writeOutput(block.content, block.status === 'error')
  return { toolName: '', ...source, type: 'tool-result', toolCallId, output }
}

export function writeOutput(content: readonly ResultBlock[], failed = false): Output {
  const [first] = content
  if (content.length === 1 && first?.type === 'json')
    return { type: failed ? 'error-json' : 'json', value: first.json } as Output
  const textOf = (block: ResultBlock) =>
    block.type === 'text' ? block.text : block.type === 'json' ? JSON.stringify(block.json) : ''
  if (failed || content.every((block) => block.type !== 'opaque'))
    return { type: failed ? 'error-text' : 'text', value: content.map(textOf).join('\n') }
  const value = content.map((block) => (block.type === 'opaque' ? block.value : { type: 'text', text: textOf(block) }))
  return { type: 'content', value } as Output
}

export function withNote(output: Output, note: string): Output {
  return writeOutput([...readOutput(output), { type: 'text', text: note }], output.type.startsWith('error'))
}

export function readResponse(content: readonly Content[]): Message {
  const read = (part: Content): ContentBlock => {
    if (part.type === 'text') return from(part, { type: 'text', text: part.text })
    if (part.type !== 'tool-call' || part.providerExecuted) return { type: 'opaque', value: part }
    const input = parseInput(part.input) ?? {}
    return from(part, { type: 'toolUse', name: part.toolName, toolUseId: part.toolCallId, input })
  }
  return { role: 'assistant', content: content.map(read) }
}

export function writeResponse(message: Message): Content[] {
  const content = message.content.flatMap((block): Content | [] => {
    if (block.type === 'opaque') return block.value as Content
    if (block.type === 'toolResult') return []
    const source = sourceOf<Content>(block)
    if (block.type === 'text') {
      // Citations may quote what was edited out.
      return source?.type === 'text' && source.text === block.text ? source : { type: 'text', text: block.text }
    }
    // Broken arguments were shown as `{}`, and must not become a valid call by passing through.
    const broken = source?.type === 'tool-call' && !parseInput(source.input) && Object.keys(block.input).length === 0
    const input = broken ? 'null' : JSON.stringify(block.input)
    const { providerMetadata } = source ?? {}
    return { type: 'tool-call', toolCallId: block.toolUseId, toolName: block.name, input, providerMetadata }
  })
  return content.map((part) => withoutItemId(part, 'providerMetadata'))
}
