import type { Awaitable, ContentBlock, Message, ToolSpec, Usage } from '@reins/core'
import { isAwaiting } from '../awaiting.ts'

/** One request to the model, the same whichever wire format carried it. */
export interface ModelRequest {
  /** How many requests the script received before this one. */
  readonly index: number
  readonly system: string | undefined
  readonly messages: readonly Message[]
  readonly tools: readonly ToolSpec[]
  /** The text and tool results that came after the model last spoke, a line each, behind any news of a background call. */
  readonly told: string
  readonly streaming: boolean
  /** The body as it was sent. */
  readonly body: unknown
}

export interface ScriptedCall {
  readonly name: string
  readonly input?: unknown
  /** The default is unique to the call. Give one to reuse it, as real models do. */
  readonly id?: string
  /** Argument text to send as it is, in place of `input`. It need not be JSON. */
  readonly rawInput?: string
}

/** `throttled` and `unavailable` refuse the request. `cut` and `broken` end it part-way, silently and with an error. */
export const FAULTS = ['throttled', 'unavailable', 'cut', 'broken'] as const
export type Fault = (typeof FAULTS)[number]

export interface Reply {
  /** An array gives the exact chunks of a stream. */
  readonly text?: string | readonly string[]
  readonly reasoning?: string
  /** Several calls in one reply are parallel calls. */
  readonly calls?: readonly ScriptedCall[]
  /** The default is `toolUse` with calls and `endTurn` without. */
  readonly stopReason?: 'endTurn' | 'toolUse' | 'maxTokens' | 'contentFiltered'
  /** The default is 10 tokens in and 5 out. */
  readonly usage?: Omit<Usage, 'totalTokens'>
  readonly fault?: Fault
}

export type Turn = string | Reply | ((request: ModelRequest) => Awaitable<string | Reply>)

/** Turns in order, or one function that answers every request. */
export type Turns = readonly Turn[] | Extract<Turn, (request: ModelRequest) => unknown>

/** A reply with its defaults filled in, ready for a wire format. */
export interface Utterance {
  readonly chunks: readonly string[]
  readonly reasoning: string | undefined
  readonly calls: readonly { readonly name: string; readonly id: string; readonly json: string }[]
  readonly stopReason: NonNullable<Reply['stopReason']>
  readonly usage: Usage
  readonly fault: Fault | undefined
}

export class Script {
  readonly requests: ModelRequest[] = []
  readonly refusals: string[] = []
  /** Ids that the script gave to several calls of one reply. */
  readonly sharedIds = new Set<string>()
  readonly #turns: Turns
  /** The places of the results that have said a call waits in the background. */
  readonly #awaited = new Set<string>()

  constructor(turns: Turns) {
    this.#turns = turns
  }

  /** Rejects if the script has no more turns, or with whatever a turn's function throws. */
  async answer(received: Omit<ModelRequest, 'index' | 'told'>): Promise<Utterance> {
    const index = this.requests.length
    const request = { ...received, index, told: this.#told(received.messages) }
    this.requests.push(request)
    const turn = typeof this.#turns === 'function' ? this.#turns : this.#turns[index]
    if (turn === undefined) {
      throw new Error(`The script has no turn ${index + 1}. The model was last told: ${request.told}`)
    }
    const reply = typeof turn === 'function' ? await turn(request) : turn
    if (!reply && reply !== '')
      throw new Error(`Turn ${index + 1} of the script returned ${reply}, not text or a reply.`)
    const utterance = complete(typeof reply === 'string' ? { text: reply } : reply, index)
    const seen = new Set<string>()
    for (const { id } of utterance.calls) {
      if (seen.has(id)) this.sharedIds.add(id)
      seen.add(id)
    }
    return utterance
  }

  /** The end of a background call takes the place of its first result, which may be far back in the history. */
  #told(messages: readonly Message[]): string {
    const unanswered = messages.slice(messages.findLastIndex(isSpoken) + 1)
    const fresh = blocksIn(unanswered.filter(({ role }) => role !== 'assistant'))
    const results = blocksIn(messages).filter((block) => block.type === 'toolResult')
    const news: ContentBlock[] = []
    for (const [index, result] of results.entries()) {
      const place = `${index} ${result.toolUseId}`
      if (isAwaiting(result)) this.#awaited.add(place)
      else if (this.#awaited.delete(place) && !fresh.includes(result)) news.push(result)
    }
    return textOf([...news, ...fresh])
  }
}

/** Not `flatMap`, which is several times slower, and every request repeats the whole history. */
export function blocksIn(messages: readonly Message[]): ContentBlock[] {
  const blocks: ContentBlock[] = []
  for (const { content } of messages) for (const block of content) blocks.push(block)
  return blocks
}

function complete(reply: Reply, index: number): Utterance {
  const { text = [], calls = [], usage = { inputTokens: 10, outputTokens: 5 } } = reply
  return {
    chunks: typeof text === 'string' ? text.split(/(?<=\s)(?=\S)/) : text,
    reasoning: reply.reasoning,
    calls: calls.map(({ name, id, input = {}, rawInput }, position) => ({
      name,
      id: id ?? `call_${index + 1}_${position + 1}`,
      json: rawInput ?? JSON.stringify(input),
    })),
    stopReason: reply.stopReason ?? (calls.length > 0 ? 'toolUse' : 'endTurn'),
    usage: { ...usage, totalTokens: usage.inputTokens + usage.outputTokens },
    fault: reply.fault,
  }
}

/** Reins puts these words between tool results and what follows them, for models that want the results alone. */
const AFTER_RESULTS = '(Tool results received.)'

function isSpoken({ role, content: [first] }: Message): boolean {
  return role === 'assistant' && !(first?.type === 'text' && first.text === AFTER_RESULTS)
}

function textOf(blocks: readonly ContentBlock[]): string {
  const lines: string[] = []
  for (const block of blocks) {
    for (const part of block.type === 'toolResult' ? block.content : [block]) {
      if (part.type === 'text') lines.push(part.text)
      else if (part.type === 'json') lines.push(JSON.stringify(part.json))
    }
  }
  return lines.join('\n')
}
