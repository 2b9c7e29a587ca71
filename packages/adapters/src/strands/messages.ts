import type { ContentBlock, Message, ResultBlock, ResultContent, ToolInput, ToolUse } from '@reins/core'
import * as Strands from '@strands-agents/sdk'
import type { Dialect } from '../lifecycle/input.ts'
import { errorContent, freeId } from '../shared/calls.ts'
import { isObject } from '../shared/json.ts'

/** What a message or block was read from, for the fields that Reins does not model. */
const SOURCE = Symbol('reins.strands.source')
type Sourced<T, Source> = T & { [SOURCE]?: Source }

/** The blocks of input that another agent wrote. */
export const relayedBlocks = new WeakSet<Strands.ContentBlock>()

export function fromStrands(message: Strands.Message): Sourced<Message, Strands.Message> {
  return { role: message.role, content: message.content.map(readBlock), [SOURCE]: message }
}

export const dialect: Dialect<Strands.Message> = {
  read: (messages) => messages.map(fromStrands),
  write: (messages) => messages.map(toStrands),
  isFromUser: ({ role, content }) => role === 'user' && !content.some(({ type }) => type === 'toolResultBlock'),
}

/** Guarded and cited text is text to a handler, or a redactor would miss it. */
function textIn(block: Strands.ContentBlock | undefined): string | undefined {
  if (block?.type === 'textBlock') return block.text
  if (block?.type === 'guardContentBlock') return block.text?.text
  if (block?.type === 'citationsBlock') return block.content.map((part) => ('text' in part ? part.text : '')).join('')
  return undefined
}

function readBlock(block: Strands.ContentBlock): Sourced<ContentBlock, Strands.ContentBlock> {
  const text = textIn(block)
  if (text !== undefined)
    return { type: 'text', text, ...(relayedBlocks.has(block) && { relayed: true }), [SOURCE]: block }
  if (block.type === 'toolResultBlock') return { type: 'toolResult', toolUseId: block.toolUseId, ...readResult(block) }
  if (block.type !== 'toolUseBlock') return { type: 'opaque', value: block }
  const { name, toolUseId, input } = block
  return { type: 'toolUse', name, toolUseId, input: input as ToolInput, [SOURCE]: block }
}

export function readResult({ status, content }: Strands.ToolResultBlock): ResultContent {
  const read = (block: Strands.ToolResultContent): ResultBlock => {
    if (block.type === 'textBlock') return { type: 'text', text: block.text }
    return block.type === 'jsonBlock' ? { type: 'json', json: block.json } : { type: 'opaque', value: block }
  }
  return { status, content: content.map(read) }
}

export function toStrands(message: Sourced<Message, Strands.Message>): Strands.Message {
  return new Strands.Message({ ...message[SOURCE], role: message.role, content: message.content.flatMap(writeBlock) })
}

function writeBlock(block: Sourced<ContentBlock, Strands.ContentBlock>): Strands.ContentBlock | [] {
  const source = block[SOURCE]
  switch (block.type) {
    case 'text':
      if (source && textIn(source) === block.text) return source
      // Bedrock rejects blank text.
      if (!block.text.trim()) return []
      return source?.type === 'guardContentBlock' && source.text
        ? new Strands.GuardContentBlock({ text: { ...source.text, text: block.text } })
        : new Strands.TextBlock(block.text)
    case 'toolUse':
      return new Strands.ToolUseBlock({ ...source, ...block, input: block.input as Strands.JSONValue })
    case 'toolResult':
      return writeResult(block.toolUseId, block)
    default:
      return block.value as Strands.ContentBlock
  }
}

export function writeResult(toolUseId: string, { status, content }: ResultContent): Strands.ToolResultBlock {
  const blocks = content.flatMap(writeResultBlock)
  if (blocks.length === 0) blocks.push(new Strands.TextBlock('(no output)'))
  return new Strands.ToolResultBlock({ toolUseId, status, content: blocks })
}

function writeResultBlock(block: ResultBlock): Strands.ToolResultContent | [] {
  if (block.type === 'text') return block.text.trim() ? new Strands.TextBlock(block.text) : []
  if (block.type === 'json') {
    const { json } = block
    // Bedrock takes only an object as JSON.
    return isObject(json)
      ? new Strands.JsonBlock({ json: json as Strands.JSONValue })
      : new Strands.TextBlock(JSON.stringify(json ?? null))
  }
  // Media from the ledger is plain data.
  const value = block.value as Strands.ToolResultContent | Parameters<typeof Strands.toolResultContentFromData>[0]
  return 'type' in value ? (value as Strands.ToolResultContent) : Strands.toolResultContentFromData(value)
}

export function errorResult(toolUseId: string, text: string): Strands.ToolResultBlock {
  return writeResult(toolUseId, errorContent(text))
}

export function say(role: Message['role'], text: string): Strands.Message {
  return new Strands.Message({ role, content: [new Strands.TextBlock(text)] })
}

export function toolUsesOf(message: Strands.Message): Strands.ToolUseBlock[] {
  return message.content.filter((block) => block.type === 'toolUseBlock')
}

export function callOf({ name, toolUseId, input }: Strands.ToolUseBlock): ToolUse {
  return { name, toolUseId, input: input as ToolInput }
}

/** Bedrock needs alternating roles and no empty message, so neighbours of one role become one message. */
export function alternate(messages: readonly Strands.Message[]): Strands.Message[] {
  const joined: Strands.Message[] = []
  for (const message of messages) {
    const last = joined.at(-1)
    if (last?.role === message.role) {
      joined[joined.length - 1] = new Strands.Message({ ...last, content: [...last.content, ...message.content] })
    } else if (message.content.length > 0) joined.push(message)
  }
  return joined
}

/** Strands keeps a turn's results by id, so two calls with one id would share a result. */
export function withDistinctIds(message: Strands.Message): Strands.Message {
  const calls = toolUsesOf(message)
  if (new Set(calls.map(({ toolUseId }) => toolUseId)).size === calls.length) return message
  const seen = new Set<string>()
  const content = message.content.map((block) => {
    if (block.type !== 'toolUseBlock') return block
    const toolUseId = freeId(block.toolUseId, (id) => seen.has(id))
    seen.add(toolUseId)
    return new Strands.ToolUseBlock({ ...block, toolUseId })
  })
  return new Strands.Message({ ...message, content })
}
