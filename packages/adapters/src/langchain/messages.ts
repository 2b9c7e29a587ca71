import { randomUUID } from 'node:crypto'
import { isDeepStrictEqual } from 'node:util'
import { AIMessage, type BaseMessage, HumanMessage, type MessageContent, ToolMessage } from '@langchain/core/messages'
import type { ContentBlock, Message, OpaqueBlock, ResultBlock, ResultContent, TextBlock } from '@reins/core'
import { freeId } from '../shared/calls.ts'

const ORIGIN = Symbol('reins.langchain.origin')

type Block = Exclude<MessageContent, string>[number]
type From<T, Origin> = T & { readonly [ORIGIN]?: Origin }

/** Providers repeat a message's `tool_calls` in its content under these types. */
const CALL_COPIES = new Set(['tool_use', 'tool_call', 'tool_call_chunk', 'input_json_delta', 'functionCall'])

const blocksOf = (content: MessageContent): Block[] =>
  typeof content !== 'string' ? content : content ? [{ type: 'text', text: content }] : []

function readContent(content: MessageContent): (From<TextBlock, Block> | OpaqueBlock)[] {
  return blocksOf(content)
    .filter(({ type }) => !CALL_COPIES.has(type))
    .map((block) =>
      block.type === 'text'
        ? { type: 'text', text: String(block.text), ...(Object.keys(block).length > 2 && { [ORIGIN]: block }) }
        : { type: 'opaque', value: block },
    )
}

function writeContent(content: readonly (ContentBlock | ResultBlock)[]): MessageContent {
  const blocks = content.flatMap((block): Block[] => {
    if (block.type === 'opaque') return [block.value as Block]
    if (block.type === 'json') return [{ type: 'text', text: JSON.stringify(block.json) ?? '' }]
    if (block.type !== 'text' || !block.text.trim()) return []
    // Citations and annotations quote the text, so they go if it has changed.
    const origin = (block as From<TextBlock, Block>)[ORIGIN]
    return [origin?.text === block.text ? origin : { type: 'text', text: block.text }]
  })
  const [only] = blocks
  return blocks.length === 1 && only?.type === 'text' && Object.keys(only).length === 2 ? String(only.text) : blocks
}

export function readResult({ status = 'success', content }: ToolMessage): ResultContent {
  return { status, content: readContent(content) }
}

/** It has no artifact, since that may repeat what a handler took out of the content. */
export function writeResult(call: { id?: string; name?: string }, { status, content }: ResultContent): ToolMessage {
  const written = writeContent(content)
  const fields = { tool_call_id: call.id ?? '', name: call.name, status }
  return new ToolMessage({ ...fields, content: written.length > 0 ? written : '(no output)' })
}

export function withText(message: ToolMessage, text: string): ToolMessage {
  const { id, name, status, tool_call_id, artifact, metadata } = message
  const content = [...blocksOf(message.content), { type: 'text', text }]
  return new ToolMessage({ id, name, status, tool_call_id, artifact, metadata, content })
}

export function fromLangChain(message: BaseMessage): From<Message, BaseMessage> {
  const content: ContentBlock[] = ToolMessage.isInstance(message)
    ? [{ type: 'toolResult', toolUseId: message.tool_call_id, ...readResult(message) }]
    : readContent(message.content)
  // A model wrote this, although it has the user's role.
  if (message.additional_kwargs?.lc_source === 'summarization') {
    return { role: 'user', content: content.map((block) => ({ ...block, relayed: true })), [ORIGIN]: message }
  }
  if (!AIMessage.isInstance(message)) return { role: 'user', content, [ORIGIN]: message }
  for (const { name, id = '', args } of message.tool_calls ?? []) {
    content.push({ type: 'toolUse', name, toolUseId: id, input: args })
  }
  return { role: 'assistant', content, [ORIGIN]: message }
}

/** A message that no handler changed comes back as the very object it was. */
export function toLangChain(message: From<Message, BaseMessage>): BaseMessage[] {
  const origin = message[ORIGIN]
  if (origin && isDeepStrictEqual(message, fromLangChain(origin))) return [origin]
  if (message.role === 'assistant') return [toAIMessage(message, origin)]
  const results = message.content.flatMap((block) =>
    block.type === 'toolResult' ? writeResult({ id: block.toolUseId, name: origin?.name }, block) : [],
  )
  const content = writeContent(message.content)
  return content.length > 0 ? [...results, new HumanMessage({ id: origin?.id, name: origin?.name, content })] : results
}

export function toAIMessage({ content }: Message, origin: BaseMessage | undefined): AIMessage {
  // These hold the provider's raw copy of the text and the calls, which it would prefer to the edited ones.
  const { tool_calls, function_call, parsed, ...additional_kwargs } = origin?.additional_kwargs ?? {}
  const { output, logprobs, ...response_metadata } = (origin?.response_metadata ?? {}) as Record<string, unknown>
  return new AIMessage({
    id: origin?.id,
    name: origin?.name,
    content: writeContent(content),
    tool_calls: content.flatMap((block) =>
      block.type === 'toolUse' ? { type: 'tool_call', id: block.toolUseId, name: block.name, args: block.input } : [],
    ),
    additional_kwargs,
    response_metadata,
    usage_metadata: AIMessage.isInstance(origin) ? origin.usage_metadata : undefined,
  })
}

/** The ledger would take two calls with one id, name and arguments for one call, so the later ones get a suffix. */
export function separateTwins(message: AIMessage): AIMessage {
  const keys = message.tool_calls?.map(({ id, name }) => JSON.stringify([id ?? '', name])) ?? []
  if (new Set(keys).size === keys.length) return message
  const read = fromLangChain(message)
  const ids = new Set(message.tool_calls?.map(({ id }) => id))
  const seen = new Set<string>()
  const content = read.content.map((block) => {
    if (block.type !== 'toolUse') return block
    const key = JSON.stringify([block.toolUseId, block.name])
    const toolUseId = seen.has(key) ? freeId(block.toolUseId, (id) => ids.has(id)) : block.toolUseId
    seen.add(key)
    ids.add(toolUseId)
    return { ...block, toolUseId }
  })
  return toAIMessage({ ...read, content }, message)
}

/** Bedrock needs alternating roles, and `@langchain/aws` joins only neighbouring tool results. */
export function alternate(messages: BaseMessage[]): BaseMessage[] {
  const clashes = (before: BaseMessage | undefined, { type }: BaseMessage): boolean =>
    type === 'human' && (before?.type === 'human' || before?.type === 'tool')
  if (!messages.some((message, at) => clashes(messages[at - 1], message))) return messages
  const joined: BaseMessage[] = []
  for (const message of messages) {
    const last = joined.at(-1)
    if (!last || !clashes(last, message)) joined.push(message)
    else if (last.type === 'tool') joined.push(new AIMessage('(no reply)'), message)
    else joined.splice(-1, 1, new HumanMessage({ content: [...blocksOf(last.content), ...blocksOf(message.content)] }))
  }
  return joined
}

/** The reply of an invocation that the gate ended. */
export function blockedReply(text: string): AIMessage {
  return new AIMessage({ id: randomUUID(), content: text, response_metadata: { reins: 'blocked' } })
}

export function isBlockedReply(message: BaseMessage | undefined): boolean {
  return (message?.response_metadata as { reins?: unknown } | undefined)?.reins === 'blocked'
}
