import type * as Bedrock from '@aws-sdk/client-bedrock-runtime'
import type { ContentBlock, Message, ResultBlock, ToolInput, ToolUse } from '@reins/core'
import { freeId } from '../shared/calls.ts'
import { isObject } from '../shared/json.ts'

/** The AWS client's type for free-form JSON. */
export type Document = NonNullable<Bedrock.ToolUseBlock['input']>

export function fromBedrock(message: Bedrock.Message): Message {
  return { role: message.role === 'assistant' ? 'assistant' : 'user', content: (message.content ?? []).map(readBlock) }
}

function readBlock(block: Bedrock.ContentBlock): ContentBlock {
  if (block.text !== undefined) return { type: 'text', text: block.text }
  if (block.toolUse) {
    const { name = '', toolUseId = '', input } = block.toolUse
    return { type: 'toolUse', name, toolUseId, input: input as ToolInput }
  }
  if (!block.toolResult) return { type: 'opaque', value: block }
  const { toolUseId = '', status = 'success', content = [] } = block.toolResult
  return { type: 'toolResult', toolUseId, status, content: content.map(readResultBlock) }
}

function readResultBlock(block: Bedrock.ToolResultContentBlock): ResultBlock {
  if (block.text !== undefined) return { type: 'text', text: block.text }
  return block.json === undefined ? { type: 'opaque', value: block } : { type: 'json', json: block.json }
}

/** Leaves out blank text, which Bedrock rejects. */
export function toBedrock(message: Message): Bedrock.Message {
  return { role: message.role, content: message.content.flatMap(writeBlock) }
}

export function writeBlock(block: ContentBlock): Bedrock.ContentBlock[] {
  switch (block.type) {
    case 'text':
      return block.text.trim() ? [{ text: block.text }] : []
    case 'toolUse':
      return [{ toolUse: { name: block.name, toolUseId: block.toolUseId, input: block.input as Document } }]
    case 'toolResult': {
      const content = block.content.flatMap(writeResultBlock)
      if (content.length === 0) content.push({ text: '(no output)' })
      return [{ toolResult: { toolUseId: block.toolUseId, status: block.status, content } }]
    }
    default:
      return [block.value as Bedrock.ContentBlock]
  }
}

function writeResultBlock(block: ResultBlock): Bedrock.ToolResultContentBlock[] {
  if (block.type === 'opaque') return [block.value as Bedrock.ToolResultContentBlock]
  // Bedrock takes only an object as `json`.
  if (block.type === 'json' && isObject(block.json)) return [{ json: block.json as Document }]
  const text = block.type === 'text' ? block.text : (JSON.stringify(block.json) ?? '')
  return text.trim() ? [{ text }] : []
}

/** Bedrock needs alternating roles and no empty message, so neighbours of one role become one message. */
export function alternate(messages: readonly Bedrock.Message[]): Bedrock.Message[] {
  const joined: { role: Bedrock.Message['role']; content: Bedrock.ContentBlock[] }[] = []
  for (const { role, content = [] } of messages) {
    const last = joined.at(-1)
    if (last && last.role === role) last.content.push(...content)
    else if (content.length > 0) joined.push({ role, content: [...content] })
  }
  return joined
}

/** Puts what `change` gives in the place of each block, in order. */
export function mapBlocks(
  messages: readonly Bedrock.Message[],
  change: (block: Bedrock.ContentBlock) => Bedrock.ContentBlock[],
): Bedrock.Message[] {
  return messages.map(({ role, content = [] }) => ({ role, content: content.flatMap((block) => change(block)) }))
}

/** Bedrock rejects tool blocks in a request that offers no tools. */
export function toolBlocksAsText({ role, content = [] }: Bedrock.Message): Bedrock.Message {
  return {
    role,
    content: content.map((block) => (block.toolUse || block.toolResult ? { text: JSON.stringify(block) } : block)),
  }
}

export function textOf(message: Bedrock.Message | undefined): string {
  return (message?.content ?? []).map((block) => block.text ?? '').join('')
}

export function toolUsesOf(message: Bedrock.Message | undefined): ToolUse[] {
  return (message?.content ?? [])
    .map(readBlock)
    .filter((block) => block.type === 'toolUse')
    .map(({ name, toolUseId, input }) => ({ name, toolUseId, input }))
}

const identifier = (text: string | undefined, illegal: RegExp) => (text || '_').replace(illegal, '_').slice(0, 64)

/**
 * Models write calls that Bedrock refuses to take back: a repeated id, an illegal name, arguments that are no object.
 * This makes them fit for the history, and notes in `invalid`, by id, those that must not run.
 */
export function repairCalls(message: Bedrock.Message, invalid: Map<string, string>): Bedrock.Message {
  const ids = new Set<string>()
  const content = (message.content ?? []).map((block): Bedrock.ContentBlock => {
    if (!block.toolUse) return block
    const toolUseId = freeId(identifier(block.toolUse.toolUseId, /[^\w.:-]/g), (id) => ids.has(id))
    ids.add(toolUseId)

    const { input } = block.toolUse
    const name = identifier(block.toolUse.name, /[^\w-]/g)
    if (name !== block.toolUse.name) invalid.set(toolUseId, 'Unknown tool: a name has only letters, digits, _ and -.')
    else if (!isObject(input)) invalid.set(toolUseId, `The arguments for "${name}" are not a valid JSON object.`)
    return { toolUse: { toolUseId, name, input: isObject(input) ? input : {} } }
  })
  return { role: 'assistant', content }
}
