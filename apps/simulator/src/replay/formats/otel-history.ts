// One agent's conversation, pieced together from spans that each repeat the history.
import { createHash } from 'node:crypto'
import { isFeedback } from '../refusals.ts'
import { type Exchange, hasFailed, resultOf } from './otel-span.ts'
import type { Span } from './otlp.ts'
import { type CallBlock, isAnswer, isCall, type Recorded, textOf } from './recorded.ts'

export interface TracedCall {
  readonly block: CallBlock
  readonly message: Recorded
  readonly traceId: string
  /** The message that holds its result, and nothing else. */
  answer?: Recorded
  /** The last `execute_tool` span of this call. */
  span?: Span
}

const NO_NAMES: ReadonlySet<string> = new Set()

const isResponse = ({ role }: Recorded): boolean => role === 'assistant'

/**
 * What a response is known by: each of its calls, or else its text. Arguments are left out, since a handler may have
 * redacted them between the response and the next request.
 */
function marksOf({ content }: Recorded): string[] {
  const calls = content.filter(isCall).map(({ toolUseId, name }) => JSON.stringify([toolUseId, name]))
  return calls.length ? calls : [JSON.stringify(textOf(content))]
}

/** What identifies a history that ends in its last response: the whole of it, or failing that its latest call. */
export function keysOf(messages: readonly Recorded[]): string[] {
  const history = messages.slice(0, messages.findLastIndex(isResponse) + 1)
  if (history.length === 0) return []
  const opening = textOf(history.find(({ role }) => role === 'user')?.content.slice(0, 1) ?? [])
  const latestCall = history.flatMap(({ content }) => content).findLast(isCall)
  const whole = [opening, history.filter(isResponse).map(marksOf), latestCall]
  const hash = (value: unknown): string => createHash('sha256').update(JSON.stringify(value)).digest('base64')
  return latestCall ? [hash(whole), hash(latestCall)] : [hash(whole)]
}

/** Hosts join and split the messages between two responses as their provider needs, so those go block by block. */
function inBlocks(message: Recorded): Recorded[] {
  if (isResponse(message)) return [message]
  return message.content.map((block) => ({
    role: isAnswer(block) ? 'tool' : message.role,
    content: [block],
    isPiece: true,
  }))
}

export class History {
  readonly calls: TracedCall[] = []
  readonly #callsById = new Map<string, TracedCall[]>()
  readonly #messages: Recorded[] = []
  #system: Recorded[] = []
  readonly #marks = new Set<string>()
  /** What the latest request held after the last response that was known then. A retry repeats it. */
  #lastRequest = { traceId: '', after: -1, blocks: new Set<string>() }

  /** Adds what is new in a request, and the response. */
  add({ input, output }: Exchange, { traceId, start, end }: Span): void {
    if (this.#system.length === 0) this.#system = input.filter(({ role }) => role === 'system')
    const history = input
      .filter(({ role }) => role !== 'system')
      .flatMap(inBlocks)
      // Only the request shows where feedback stood: the response that it corrects is no part of the history.
      .filter(({ role, content }, index, all) => {
        const before = all[index - 1]
        return role !== 'user' || !before || !isFeedback(textOf(content), isResponse(before), NO_NAMES)
      })
    const isKnown = (message: Recorded): boolean =>
      isResponse(message) && marksOf(message).every((mark) => this.#marks.has(mark))
    const after = history.findLastIndex(isKnown)
    const before = this.#lastRequest
    const isRetry = before.traceId === traceId && before.after === after
    this.#lastRequest = { traceId, after, blocks: new Set() }
    // A request whose span was lost or sampled out may have left calls further back.
    const missed = history
      .slice(0, after + 1)
      .filter((message) => message.role === 'tool' || (message.content.some(isCall) && !isKnown(message)))
    for (const message of missed) this.#push({ ...message, at: start }, traceId, true)
    for (const message of history.slice(after + 1)) {
      const text = message.role === 'user' ? JSON.stringify(message.content) : ''
      this.#lastRequest.blocks.add(text)
      if (!(text && isRetry && before.blocks.has(text))) this.#push({ ...message, at: start }, traceId)
    }
    for (const message of output) this.#push({ ...message, at: end }, traceId)
  }

  /** `isOld`: it stands before a response that is known, so a result has most likely been added already. */
  #push(message: Recorded, traceId: string, isOld = false): void {
    const [first] = message.content
    if (message.role === 'tool' && first && isAnswer(first)) {
      const twins = this.#callsById.get(first.toolUseId) ?? []
      const latest = twins.filter((call) => call.message === twins.at(-1)?.message)
      const call = latest.find(({ answer }) => !answer)
      if (call && !(isOld && twins.length > 1)) call.answer = message
      else if (twins.length > 0 || isOld) return
    }
    this.#messages.push(message)
    if (isResponse(message)) this.#noteResponse(message, traceId)
  }

  /** Adds a call that only its tool's span shows, in its place by time. */
  insert(block: CallBlock, { start: at, traceId }: Span): TracedCall {
    const message: Recorded = { role: 'assistant', content: [block], at }
    const next = this.#messages.findIndex((other) => other.role !== 'tool' && (other.at ?? 0) > (at ?? Infinity))
    this.#messages.splice(next < 0 ? this.#messages.length : next, 0, message)
    this.#noteResponse(message, traceId)
    return this.calls.at(-1) as TracedCall
  }

  #noteResponse(message: Recorded, traceId: string): void {
    // An agent's own span has all its steps in one response, which later histories hold apart.
    const closing = { ...message, content: message.content.slice(-1) }
    for (const mark of [...marksOf(message), ...marksOf(closing)]) this.#marks.add(mark)
    for (const block of message.content.filter(isCall)) {
      const isInline = message.content.some((other) => isAnswer(other) && other.toolUseId === block.toolUseId)
      const call = { block, message, traceId, answer: isInline ? message : undefined }
      this.calls.push(call)
      this.#callsById.set(block.toolUseId, [...(this.#callsById.get(block.toolUseId) ?? []), call])
    }
  }

  /** With what the tools' own spans add: that a call failed, and a result that no later request held. */
  get messages(): Recorded[] {
    const results = new Map<Recorded, Recorded[]>()
    for (const { block, message, answer, span } of this.calls) {
      const [recorded] = answer?.content ?? []
      if (span && recorded && isAnswer(recorded) && hasFailed(span)) recorded.status = 'error'
      const result = span && !answer && resultOf(span, block.toolUseId)
      if (result)
        results.set(message, [...(results.get(message) ?? []), { role: 'tool', content: [result], at: span.end }])
    }
    const all = this.#messages.flatMap((message) => [message, ...(results.get(message) ?? [])])
    return [...this.#system, ...all.map((message, index) => ({ ...message, number: index + 1 }))]
  }
}
