// What every reader gives, and the pieces from which it builds that.
import {
  type OpaqueBlock,
  ReinsError,
  type ResultBlock,
  type ResultContent,
  type TextBlock,
  type ToolInput,
} from '@reins/core'

export type Fields = Record<string, unknown>

export interface CallBlock {
  readonly type: 'toolUse'
  readonly name: string
  readonly toolUseId: string
  readonly input: ToolInput
  /** Why the arguments could not be read. No handler is shown such a call. */
  readonly flaw?: string
  /** The format may have shown this call already, when it asked for approval. */
  readonly mayRepeat?: boolean
}

export interface AnswerBlock extends ResultContent {
  readonly type: 'toolResult'
  /** Empty if the log gives none. */
  readonly toolUseId: string
  /** Set where the format itself says whether the tool ran. */
  readonly ran?: boolean
}

/** The call waits for an approval, so it has not run unless a result follows. */
interface HeldBlock {
  readonly type: 'held'
  readonly toolUseId: string
  readonly approvalId?: unknown
}

/** A no to that approval. The result that follows may look like any other error. */
interface DeclinedBlock {
  readonly type: 'declined'
  readonly approvalId: unknown
}

export type Block = TextBlock | OpaqueBlock | CallBlock | AnswerBlock | HeldBlock | DeclinedBlock

export interface Recorded {
  readonly role: 'system' | 'user' | 'assistant' | 'tool'
  readonly content: Block[]
  /** Its place in the log, from 1. */
  number?: number
  /** Milliseconds since 1970. */
  at?: number
  /** It is a piece of a message, and joins a neighbour that has the same role. */
  readonly isPiece?: boolean
  /** Handlers see it only as history: it is a summary, or a copy from a conversation that is replayed too. */
  readonly isHistory?: boolean
}

export interface Transcript {
  readonly id?: unknown
  readonly principal?: unknown
  readonly messages: readonly Recorded[]
  /** One time for the whole, used if no message has its own. */
  readonly at?: number
  readonly subAgents?: readonly SubAgent[]
}

export interface SubAgent extends Transcript {
  readonly name: string
  /** The call that started it, if the log shows which. */
  readonly call?: CallBlock
}

export function isObject(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

/** For reading a field of something that may be no object. */
export const fields = (value: unknown): Fields => (isObject(value) ? value : {})

export function list(value: unknown): unknown[] {
  if (value === undefined || value === null) return []
  return Array.isArray(value) ? value : [value]
}

export function unreadable(problem: string): never {
  throw new ReinsError('invalid_input', problem)
}

/** The value of JSON text. Anything else stays as it is. */
export function parsed(value: unknown): unknown {
  try {
    return typeof value === 'string' ? JSON.parse(value) : value
  } catch {
    return value
  }
}

export const isCall = (block: Block): block is CallBlock => block.type === 'toolUse'

export const isAnswer = (block: Block): block is AnswerBlock => block.type === 'toolResult'

/** Marks text in the user's role that a model wrote. */
export const asRelayed = (block: Block): Block => (block.type === 'text' ? { ...block, relayed: true } : block)

export const textOf = (blocks: readonly (Block | ResultBlock)[]): string =>
  blocks.flatMap((block) => (block.type === 'text' ? block.text : [])).join('\n')

export function brokenCall(name: unknown, id: unknown, flaw: string): CallBlock {
  return { ...toolUse(name, id, {}), flaw }
}

export function toolUse(name: unknown, id: unknown, recorded: unknown): CallBlock {
  if (typeof name !== 'string' || !name) unreadable('a tool call has no name')
  const input = recorded === undefined || recorded === null || recorded === '' ? {} : parsed(recorded)
  if (!isObject(input)) return brokenCall(name, id, 'its arguments are not a JSON object')
  return { type: 'toolUse', name, toolUseId: String(id ?? name), input }
}

const ARGUMENT_KEYS = /^(args|arguments|input|params|parameters)$/i
const LABEL_KEYS =
  /^(type|index|state|status|title|namespace|caller|dynamic|function|approval|output|result|error|errorText|extras|step|cache_control)$|(id|name|label|signature|metadata)$|^provider/i

const isEmpty = (value: unknown): boolean => !value || (typeof value === 'object' && Object.keys(value).length === 0)

/** A call whose arguments belong under `key`. If they seem to be elsewhere, it must not be judged as having none. */
export function callIn(holder: Fields, key: string, name: unknown, id: unknown): CallBlock {
  const recorded = holder[key]
  if (!isEmpty(recorded) && recorded !== '{}') return toolUse(name, id, recorded)
  const mayHoldThem = (other: string): boolean => (recorded ? ARGUMENT_KEYS.test(other) : !LABEL_KEYS.test(other))
  const stray = Object.keys(holder).find((other) => other !== key && mayHoldThem(other) && !isEmpty(holder[other]))
  if (stray === undefined) return toolUse(name, id, recorded)
  return brokenCall(name, id, `it has no arguments under "${key}", but has the unknown key "${stray}"`)
}

function textOrOpaque(block: unknown): TextBlock | OpaqueBlock {
  const text = isObject(block) ? block.text : block
  return typeof text === 'string' ? { type: 'text', text } : { type: 'opaque', value: block }
}

function resultBlock(block: unknown): ResultBlock {
  return isObject(block) && 'json' in block ? { type: 'json', json: block.json } : textOrOpaque(block)
}

/** A result that is text, a list of blocks or an object. */
export function blocksOfResult(content: unknown): ResultBlock[] {
  return isObject(content) ? [{ type: 'json', json: content }] : list(content).map(resultBlock)
}

/** A result that is whatever the tool returned. */
export function valueOfResult(value: unknown): ResultBlock[] {
  if (value === undefined) return []
  return [typeof value === 'string' ? { type: 'text', text: value } : { type: 'json', json: value }]
}

/** `unknown` is for formats that do not mark errors, and `refused` for a call that the host did not run. */
export type Ending = 'success' | 'error' | 'refused' | 'unknown'

const RAN = { success: true, refused: false, error: undefined, unknown: undefined }

export function toolResult(id: unknown, content: ResultBlock[], ending: Ending): AnswerBlock {
  const status = ending === 'error' || ending === 'refused' ? 'error' : 'success'
  return { type: 'toolResult', toolUseId: String(id ?? ''), status, content, ran: RAN[ending] }
}

export const endingOf = (status: unknown): Ending => (status === 'success' || status === 'error' ? status : 'unknown')

export const held = (id: unknown, approvalId?: unknown): Block => ({ type: 'held', toolUseId: String(id), approvalId })

const CALL_WORDS =
  /(^|[^a-z])calls?($|[^a-z])|(tool|function|mcp).?(call|use|invo|request|result|response|output)|^(tool|function)$/i

/** A block that no reader knows. Passing over a call would report that the handlers had nothing to object to. */
export function otherBlock(block: unknown): Block {
  if (Array.isArray(block)) unreadable('its content holds a list where a block belongs')
  if (!isObject(block)) return textOrOpaque(block)
  const { type } = block
  if (type === 'text') return textOrOpaque(block)
  const keys = Object.keys(block).filter((key) => !isEmpty(block[key]))
  const label = typeof type === 'string' ? type : (keys.find((key) => CALL_WORDS.test(key)) ?? keys[0] ?? '')
  const hasArguments = keys.some((key) => /name$|^tool$/i.test(key)) && keys.some((key) => ARGUMENT_KEYS.test(key))
  if (hasArguments || CALL_WORDS.test(label) || keys.some((key) => CALL_WORDS.test(key))) {
    unreadable(`a "${label}" block looks like a tool call or result, in no format that replay reads`)
  }
  // A model's reasoning is not what it said.
  return /reasoning|thinking/.test(label) ? { type: 'opaque', value: block } : textOrOpaque(block)
}
