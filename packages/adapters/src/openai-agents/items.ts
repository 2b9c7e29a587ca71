// The SDK's items and tool outputs as Reins messages, and back.
import type { AgentInputItem, FunctionCallItem } from '@openai/agents'
import type { ContentBlock, Message, ResultBlock, ResultCodec, ResultContent, ToolUse } from '@reins/core'
import type { Dialect } from '../lifecycle/input.ts'
import { isObject, parseArguments } from '../shared/json.ts'

const ORIGIN = Symbol('reins.openai-agents.origin')

type Part = { readonly type: string; readonly text?: string }
type Block = ContentBlock & { [ORIGIN]?: { readonly item: AgentInputItem; readonly part?: Part } }

/** What the SDK makes of a tool's throw, unless the tool has its own `errorFunction`. */
const TOOL_ERROR = 'An error occurred while running the tool.'

export const nameOf = ({ name, namespace }: Pick<FunctionCallItem, 'name' | 'namespace'>): string =>
  namespace && namespace !== name ? `${namespace}.${name}` : name

export function useOf(call: FunctionCallItem): ToolUse {
  return { name: nameOf(call), toolUseId: call.callId, input: parseArguments(call.arguments) ?? {} }
}

export const dialect: Dialect<AgentInputItem> = {
  read: toMessages,
  write: toItems,
  isFromUser: (item) => 'role' in item && item.role === 'user',
}

/** Neighbours of one role become one message. */
export function toMessages(items: readonly AgentInputItem[]): Message[] {
  const messages: Message[] = []
  for (const item of items) {
    const spoken = 'role' in item ? item.role === 'assistant' : !/_(result|output)$/.test(item.type)
    const role = spoken ? 'assistant' : 'user'
    const last = messages.at(-1)
    if (last?.role === role) last.content.push(...readItem(item))
    else messages.push({ role, content: readItem(item) })
  }
  return messages
}

function readItem(item: AgentInputItem): Block[] {
  const origin = { [ORIGIN]: { item } }
  if (item.type === 'function_call') return [{ type: 'toolUse', ...useOf(item), ...origin }]
  if (item.type === 'function_call_result') {
    return [{ type: 'toolResult', toolUseId: item.callId, ...codec.read(item.output), ...origin }]
  }
  if (!('role' in item)) return [{ type: 'opaque', value: item }]
  if (typeof item.content === 'string') return [{ type: 'text', text: item.content, ...origin }]
  return item.content.map((part) => ({
    ...('text' in part ? { type: 'text', text: part.text } : { type: 'opaque', value: part }),
    [ORIGIN]: { item, part },
  }))
}

export function toItems(messages: readonly Message[]): AgentInputItem[] {
  const items: object[] = []
  const written = new Set<unknown>()
  for (const { role, content } of messages) {
    let current: { readonly from: unknown; readonly parts: unknown[] } | undefined
    for (const block of content as Block[]) {
      const { item: from, part } = block[ORIGIN] ?? {}
      const whole = writeItem(block, from)
      if (whole) {
        items.push(whole)
        current = undefined
        continue
      }
      if (!current || current.from !== from) {
        current = { from, parts: [] }
        // An item's id may appear only once in a request.
        const kept = from && 'role' in from && from.role === role && !written.has(from) ? from : {}
        const status = role === 'assistant' && { status: 'completed' }
        items.push({ type: 'message', role, ...status, ...kept, content: current.parts })
        written.add(from)
      }
      // A changed part loses its annotations and log probabilities, which repeat the old text.
      const type = role === 'assistant' ? 'output_text' : 'input_text'
      current.parts.push(block.type === 'text' && block.text !== part?.text ? { type, text: block.text } : part)
    }
  }
  return items as AgentInputItem[]
}

/** Nothing for a block that is only a part of a message. */
function writeItem(block: ContentBlock, from: AgentInputItem | undefined): object | undefined {
  if (block.type === 'opaque') return from ? undefined : (block.value as object)
  if (block.type === 'text') {
    return from && 'role' in from && from.role === 'system' ? { ...from, content: block.text } : undefined
  }
  const base = { status: 'completed', ...from, callId: block.toolUseId }
  if (block.type === 'toolResult')
    return { name: 'tool', ...base, type: 'function_call_result', output: outputOf(block) }
  const call = from?.type === 'function_call' && nameOf(from) === block.name ? from : undefined
  const json = JSON.stringify(block.input)
  const same = call && json === JSON.stringify(parseArguments(call.arguments) ?? {})
  return { ...base, type: 'function_call', name: call?.name ?? block.name, arguments: same ? call.arguments : json }
}

function outputOf({ content }: ResultContent): unknown {
  const parts = content.map(writeResultBlock)
  if (parts.length <= 1 && content[0]?.type !== 'opaque') return parts[0] ?? ''
  return parts.map((part) => (part.type === 'text' ? { ...part, type: 'input_text' } : part))
}

/** A result from the ledger, as the SDK would have put it in the history. */
export function resultItem({ callId, name, namespace }: FunctionCallItem, result: ResultContent): AgentInputItem {
  const item = { type: 'function_call_result', callId, name, ...(namespace && { namespace }), status: 'completed' }
  return { ...item, output: outputOf(result) } as AgentInputItem
}

function readResultBlock(value: unknown): ResultBlock | undefined {
  if (!isObject(value) || typeof value.type !== 'string') return undefined
  if (/^(input_)?text$/.test(value.type) && typeof value.text === 'string') return { type: 'text', text: value.text }
  // A record of the application's own may have such a type too, and handlers must be able to read it.
  const media = /^(input_)?(image|file)$/.test(value.type) && ('image' in value || 'file' in value || 'data' in value)
  return media ? { type: 'opaque', value } : undefined
}

function writeResultBlock(block: ResultBlock): Part {
  if (block.type === 'opaque') return block.value as Part
  return { type: 'text', text: block.type === 'text' ? block.text : JSON.stringify(block.json) }
}

export const codec: ResultCodec<unknown> = {
  read(result) {
    const blocks = [typeof result === 'string' ? { type: 'text', text: result } : result].flat().map(readResultBlock)
    if (blocks.length > 0 && blocks.every((block) => block !== undefined)) {
      // In a history the SDK has put a tool's text in a block.
      const threw = blocks[0]?.type === 'text' && blocks[0].text.startsWith(TOOL_ERROR)
      return { status: threw ? 'error' : 'success', content: blocks }
    }
    return { status: 'success', content: result === undefined ? [] : [{ type: 'json', json: result }] }
  },
  write({ content }) {
    const [only] = content
    if (content.length > 1 || only?.type === 'opaque') return content.map(writeResultBlock)
    return only?.type === 'json' ? only.json : (only?.text ?? '')
  },
}

export function withNote(result: unknown, note: string | undefined): unknown {
  if (!note) return result
  const parts = [...codec.read(result).content.map(writeResultBlock), { type: 'text', text: note }]
  return parts.every(({ type }) => type === 'text') ? parts.map(({ text }) => text).join('\n') : parts
}
