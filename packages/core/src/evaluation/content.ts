// The private copy that Transforms edit at every point but beforeToolCall.
import { ReinsError } from '../api/errors.ts'
import type { ContentBlock, Message, ResultBlock, ResultContent, StopData, ToolResult } from '../api/values.ts'
import { same } from '../differences.ts'
import { isPlain, serialised } from '../json.ts'

export interface Content {
  input?: Message[]
  messages?: Message[]
  systemPrompt?: string
  stopData?: StopData
  result?: ToolResult
}

type Block = ContentBlock | ResultBlock

class Malformed extends Error {}

function malformed(what: string): never {
  throw new Malformed(what)
}

/** Names whoever is at fault if the content that `copy` reads has the wrong shape. */
function copyFrom<T>(source: 'host' | 'transform', copy: () => T): T {
  try {
    return copy()
  } catch (error) {
    if (!(error instanceof Malformed)) throw error
    if (source === 'transform') throw new ReinsError('invalid_action', `The Transform left ${error.message}.`)
    const shape = "A message is such as { role: 'user', content: [{ type: 'text', text }] }."
    throw new ReinsError('invalid_input', `The run was given ${error.message}. ${shape}`)
  }
}

function copyBlock(block: Block): Block {
  // Strands' own names for the two kinds that a handler is likely to build.
  switch (block?.type as Block['type'] | 'textBlock' | 'jsonBlock') {
    case 'textBlock':
    case 'text':
      return 'text' in block && typeof block.text === 'string'
        ? { ...block, type: 'text' }
        : malformed('a text block without text')
    case 'jsonBlock':
    case 'json':
      return { ...block, type: 'json', json: serialised('json' in block ? block.json : null) }
  }
  if (block?.type === 'toolUse') return { ...block, input: serialised(block.input) as typeof block.input }
  if (block?.type === 'toolResult') return { ...block, content: copyBlocks(block.content) }
  return block?.type === 'opaque' ? { ...block } : malformed('a block of no known type')
}

function copyBlocks<B extends Block>(blocks: readonly B[]): B[] {
  return Array.isArray(blocks) ? (blocks.map(copyBlock) as B[]) : malformed('content that is not an array of blocks')
}

function copyMessage(message: Message): Message {
  if (typeof message?.role !== 'string') malformed('a message without a role')
  return { ...message, content: copyBlocks(message.content) }
}

function copyMessages(messages: readonly Message[]): Message[] {
  return Array.isArray(messages) ? messages.map(copyMessage) : malformed('messages that are not an array')
}

export function readValue(value: unknown): ResultContent {
  if (value === undefined) return { status: 'success', content: [] }
  return {
    status: 'success',
    content: [typeof value === 'string' ? { type: 'text', text: value } : { type: 'json', json: value }],
  }
}

export function writeValue({ content }: ResultContent): unknown {
  const values = content.map((block) =>
    block.type === 'text' ? block.text : block.type === 'json' ? block.json : block.value,
  )
  if (values.length < 2) return values[0]
  return content.every((block) => block.type === 'text') ? values.join('\n') : values
}

/** A Transform may assign a bare value in place of a result. */
function copyResult(result: unknown, like: ToolResult): ToolResult {
  const { status = like.status, content } = (
    isPlain(result) && Array.isArray(result.content) ? result : { content: readValue(result).content }
  ) as Partial<ResultContent> & Pick<ResultContent, 'content'>
  if (status !== 'success' && status !== 'error') malformed('a result whose status is not "success" or "error"')
  return { toolUseId: like.toolUseId, status, content: copyBlocks(content) }
}

/** Copies the fields that `like` has, and refuses any that has lost its shape. */
function copyContent(content: Content, like: Content): Content {
  if (like.input) return { input: copyMessages(content.input as Message[]) }
  if (like.result) return { result: copyResult(content.result, like.result) }
  if (like.stopData)
    return { stopData: { ...like.stopData, message: copyMessage(content.stopData?.message as Message) } }
  const { systemPrompt } = content
  if (systemPrompt !== undefined && typeof systemPrompt !== 'string') malformed('a system prompt that is not text')
  return { messages: copyMessages(content.messages as Message[]), systemPrompt }
}

/** Content as one handler leaves it to the next. Nothing is converted or copied until a handler reads it. */
export class Draft {
  /** A Transform has run. */
  readonly transformed: boolean
  readonly #original: () => Content
  readonly #history: () => readonly Message[]
  #view: Content | undefined

  private constructor(original: () => Content, history: () => readonly Message[], edited?: Content) {
    this.#original = original
    this.#history = history
    this.#view = edited
    this.transformed = edited !== undefined
  }

  static of(read: () => Content, history: () => readonly Message[] = () => []): Draft {
    let original: Content | undefined
    return new Draft(() => (original ??= read()), history)
  }

  get view(): Content {
    this.#view ??= copyFrom('host', () => copyContent(this.#original(), this.#original()))
    return this.#view
  }

  /** At beforeInvocation `messages` is the history and then `input`, and only the latter is kept. */
  messagesOf(view: Content): Message[] {
    view.messages ??= [...copyFrom('host', () => copyMessages(this.#history())), ...(view.input ?? [])]
    return view.messages
  }

  /**
   * Hands the view over to a Transform, so that a block the handler picked out beforehand is the one that changes. This
   * draft goes on with a copy, and the function gives the draft that the Transform has made.
   */
  startEdit(): { readonly view: Content; finish(): Draft } {
    const view = this.view
    const before = copyFrom('transform', () => copyContent(view, view))
    const input = view.input && [...view.input]
    this.#view = before
    const finish = (): Draft => {
      if (input && view.messages) {
        const tail = view.messages.slice(this.#history().length)
        if (tail.length !== input.length || tail.some((message, i) => message !== input[i])) view.input = tail
      }
      if (input?.length && view.input?.length === 0) malformed('no user input. Edit `event.input`, or Deny')
      return new Draft(this.#original, this.#history, copyContent(view, before))
    }
    return { view, finish: () => copyFrom('transform', finish) }
  }

  /** The fields that differ from what the host gave. Whatever the last handler saw is what goes on. */
  changes(): Content {
    const view = this.#view
    if (!view) return {}
    const original = this.#original()
    const fields = (Object.keys(original) as (keyof Content)[]).filter((field) => !same(original[field], view[field]))
    if (fields.length === 0) return {}
    // Copying turns values such as dates into JSON, which is no change.
    const copied = copyContent(original, original)
    return Object.fromEntries(
      fields.filter((field) => !same(copied[field], view[field])).map((field) => [field, view[field] ?? '']),
    )
  }
}
