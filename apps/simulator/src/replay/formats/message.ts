// One message or item of any format.
import { uiMessage } from './ai-sdk.ts'
import { contentOf } from './content.ts'
import { langChainMessage } from './langchain.ts'
import { chatCalls, chatResult } from './openai-chat.ts'
import { responsesBlock } from './openai-responses.ts'
import {
  asRelayed,
  type Block,
  type Fields,
  fields,
  isAnswer,
  isObject,
  list,
  parsed,
  type Recorded,
  unreadable,
} from './recorded.ts'
import { timeOf } from './time.ts'

const ROLES = new Map<string, Recorded['role']>([
  ['user', 'user'],
  ['assistant', 'assistant'],
  ['tool', 'tool'],
  ['function', 'tool'],
  ['system', 'system'],
  ['developer', 'system'],
])

const CALL_KEYS = /^(tool|function)[-_]?(calls?|uses?|invocations?|requests?)$/i
const BLOCKS_AS_TEXT = /^\[\s*\{.*"(type":\s*"tool[-_](use|call)|toolUse)"/s

function roleOf(role: unknown): Recorded['role'] {
  if (typeof role !== 'string') unreadable('it has no "role"')
  return ROLES.get(role.toLowerCase()) ?? unreadable(`its role "${role}" is none of ${[...ROLES.keys()].join(', ')}`)
}

function item(message: Fields): Recorded[] {
  if (message.type === 'item_reference')
    unreadable('it only refers to an item that OpenAI stores. Save the item itself')
  const content = responsesBlock(message) ?? unreadable(`a "${message.type}" item is in no format that replay reads`)
  return content.length ? [{ role: content.every(isAnswer) ? 'tool' : 'assistant', content, isPiece: true }] : []
}

/** Some applications give every item a role. */
const isCallItem = ({ type, content, tool_calls: calls }: Fields): boolean =>
  !content && !calls && /_call(_output|_result)?$/.test(String(type))

/** In some formats a `tool` message is one result, and in others a list of them. */
function listsResults({ tool_call_id: id, parts, content }: Fields): boolean {
  const isResult = (block: unknown): boolean =>
    /^tool/.test(String(fields(block).type)) || 'toolResult' in fields(block)
  return id === undefined && (parts !== undefined || list(content).some(isResult))
}

function checkForStrayCalls(message: Fields, role: string): void {
  for (const key in message) {
    if (key === 'role' || key === 'content' || key === 'tool_calls' || key === 'function_call') continue
    if (CALL_KEYS.test(key) && message[key] && list(message[key]).length > 0) {
      unreadable(`its calls are under "${key}", not under "tool_calls" or in its content`)
    }
  }
  const { content } = message
  if (role === 'assistant' && typeof content === 'string' && content[0] === '[' && BLOCKS_AS_TEXT.test(content)) {
    unreadable('its content is JSON text that holds tool calls. Save the blocks as a list')
  }
}

// In TypeScript, and in Python
const NODE_HEADING = /^(\[node: .+\]|\nInputs from previous nodes:)$/

/** A Strands Graph gives a node what earlier nodes said, each under a heading, in the user's message. */
function withRelayed(blocks: Block[]): Block[] {
  const start = blocks.findIndex((block) => block.type === 'text' && NODE_HEADING.test(block.text))
  return start < 0 ? blocks : [...blocks.slice(0, start), ...blocks.slice(start).map(asRelayed)]
}

function plainMessage(message: Fields, role: Recorded['role']): Recorded[] {
  if (role === 'tool' && !listsResults(message)) return [{ role, content: [chatResult(message)] }]
  const content = message.parts ?? message.content
  if (content === undefined && !message.tool_calls && !message.function_call && !message.refusal && !message.audio) {
    unreadable('it has none of "content", "parts" and "tool_calls"')
  }
  checkForStrayCalls(message, role)
  const blocks = contentOf(content)
  if (message.tool_calls || message.function_call) blocks.push(...chatCalls(message))
  return [{ role, content: role === 'user' ? withRelayed(blocks) : blocks }]
}

/** A table may keep `parts` as JSON text, or leave them empty beside `content`. */
function withParts(message: Fields): Fields {
  const parts = parsed(message.parts)
  return { ...message, parts: message.content && list(parts).length === 0 ? undefined : parts }
}

function readMessage(message: unknown): Recorded[] {
  if (!isObject(message)) unreadable('it is not an object')
  const langChain = langChainMessage(message)
  if (langChain) return langChain
  if (typeof message.type === 'string' && (message.role === undefined || isCallItem(message))) return item(message)
  const role = roleOf(message.role)
  const own = message.parts === undefined ? message : withParts(message)
  return uiMessage(own, role) ?? plainMessage(own, role)
}

/** `number` is what a problem or an example calls the message. */
export function readNumbered(message: unknown, number: number, at = timeOf(fields(message))): Recorded[] {
  try {
    const pieces = readMessage(message)
    for (const piece of pieces) {
      piece.number = number
      piece.at ??= at
    }
    return pieces
  } catch (error) {
    return unreadable(`message ${number}: ${(error as Error).message}`)
  }
}

export function readMessages(messages: readonly unknown[]): Recorded[] {
  const recorded: Recorded[] = []
  let number = 0
  for (const message of messages) recorded.push(...readNumbered(message, ++number))
  return recorded
}

export const systemMessage = (prompt: unknown): Recorded[] =>
  prompt ? [{ role: 'system', content: contentOf(prompt) }] : []
