// Sorts OpenTelemetry's GenAI spans into conversations. One may run through many traces, lines and files.
import { History, keysOf, type TracedCall } from './otel-history.ts'
import { attribute, callOf, type Exchange, exchangeOf, operationOf } from './otel-span.ts'
import type { Span } from './otlp.ts'
import { type SubAgent, type Transcript, unreadable } from './recorded.ts'

const INFERENCE = new Set<unknown>(['chat', 'generate_content', 'text_completion'])
// Other conventions, such as OpenInference
const FOREIGN_CALL = /tool_?calls?(\.|$)|^tool\.name$/i

const isTool = (span: Span): boolean => operationOf(span) === 'execute_tool'
const isAgent = (span: Span): boolean => operationOf(span) === 'invoke_agent'
/** An operation of another name is one too if it records a response, as is a request that stands alone. */
function isInference(span: Span): boolean {
  if (isTool(span) || isAgent(span)) return false
  if (INFERENCE.has(operationOf(span)) || span.events.some(({ name }) => name === 'gen_ai.choice')) return true
  const has = (key: string): boolean => attribute(span, key) !== undefined
  return has('gen_ai.output.messages') || (!span.spanId && has('gen_ai.input.messages'))
}

/** One agent's part in a conversation. */
interface Thread {
  readonly history: History
  readonly first: Span
  /** The span of the call or the agent inside which it ran. */
  readonly within: Span | undefined
  /** What identifies its history as it now stands. */
  latestKeys: readonly string[]
}

export class Traces {
  readonly #spans = new Map<string, Span>()
  readonly #threads: Thread[] = []
  /** By the span of an agent, or the id of a trace or of a conversation. */
  readonly #threadOf = new Map<unknown, Thread>()
  /** By a key that their history has had. */
  readonly #threadsWith = new Map<string, Thread[]>()
  readonly #callOf = new Map<Span, TracedCall>()

  /** Exporters retry, so a span may come twice. */
  add(span: Span): void {
    const key = span.spanId ? `${span.traceId}/${span.spanId}` : String(this.#spans.size)
    const other = this.#spans.get(key)
    if (span.isRecord && other) other.events.push(...span.events)
    else if (!other || other.isRecord) this.#spans.set(key, span)
    if (other?.isRecord && !span.isRecord) span.events.push(...other.events)
  }

  /** Each conversation, with its first span. `onProblem` gets each span that cannot be read. */
  read(onProblem: (span: Span, problem: string) => void): { first: Span; transcript: Transcript }[] {
    const spans = [...this.#spans.values()].sort((a, b) => (a.start ?? 0) - (b.start ?? 0))
    const each = (some: readonly Span[], read: (span: Span) => void): void => {
      for (const span of some) {
        try {
          read(span)
        } catch (error) {
          onProblem(span, `the span ${`${span.name} ${span.spanId}`.trim()}: ${(error as Error).message}`)
        }
      }
    }
    // An agent's span sums up its requests, so it is read only if they have no spans. A tool's are a sub-agent's.
    const summingUp = (span: Span): Span[] => {
      const around = this.#lineage(span).slice(1)
      return around.some(isTool) ? around.slice(0, around.findIndex(isTool)) : around
    }
    const summaries = new Set(spans.filter(isInference).flatMap(summingUp))
    const requests = spans.filter((span) => (isInference(span) || isAgent(span)) && !summaries.has(span))
    each(requests, (span) => this.#addRequest(span))
    const proposed = this.#threads.flatMap(({ history }) => history.calls)
    const calls = new Map([
      ...Map.groupBy(proposed, ({ block }) => `${block.name} ${block.toolUseId}`),
      ...Map.groupBy(proposed, ({ block, traceId }) => `${block.name} in ${traceId}`),
    ])
    const tools = spans.filter(isTool)
    each(tools, (span) => this.#addTool(span, calls))
    const understood = new Set([...requests, ...tools].map(({ traceId }) => traceId))
    each(spans, ({ traceId, attributes }) => {
      const key = !understood.has(traceId) && Object.keys(attributes).find((name) => FOREIGN_CALL.test(name))
      if (key) unreadable(`it has a tool call under "${key}", which is not of OpenTelemetry's GenAI conventions`)
    })
    return this.#conversations()
  }

  /** The span, then each one around it. */
  #lineage(span: Span): Span[] {
    const lineage: Span[] = []
    for (let next: Span | undefined = span; next && !lineage.includes(next); ) {
      lineage.push(next)
      next = this.#spans.get(`${next.traceId}/${next.parentSpanId}`)
    }
    return lineage
  }

  #inherited(span: Span, ...keys: string[]): unknown {
    return this.#lineage(span)
      .flatMap((each) => keys.map((key) => attribute(each, key)))
      .find((value) => value !== undefined)
  }

  #conversationId(span: Span): unknown {
    return this.#inherited(span, 'gen_ai.conversation.id', 'session.id')
  }

  #threadFor(span: Span, exchange?: Exchange): Thread {
    const around = this.#lineage(span).filter((each) => isAgent(each) || (each !== span && isTool(each)))
    const [scope] = around
    const within = scope && isAgent(scope) ? around[1] : scope
    const id = within ? undefined : this.#conversationId(span)
    const own = [scope ?? span.traceId, id !== undefined && `conversation ${id}`].filter(Boolean)
    const isAlike = (thread: Thread | undefined): boolean => !!thread && Boolean(thread.within) === Boolean(within)
    // Without an id, a conversation is known by the history that a request repeats. Two may have begun alike.
    const continued = (key: string): Thread | undefined => {
      const threads = this.#threadsWith.get(key) ?? []
      return threads.findLast((each) => isAlike(each) && each.latestKeys.includes(key)) ?? threads.findLast(isAlike)
    }
    const repeated = exchange && id === undefined ? keysOf(exchange.input) : []
    let thread = own.map((key) => this.#threadOf.get(key)).find(isAlike) ?? repeated.map(continued).find(Boolean)
    if (!thread) {
      thread = { history: new History(), first: span, within, latestKeys: [] }
      this.#threads.push(thread)
    }
    for (const key of own) this.#threadOf.set(key, thread)
    if (exchange) thread.latestKeys = keysOf([...exchange.input, ...exchange.output])
    for (const key of thread.latestKeys) {
      const threads = this.#threadsWith.get(key) ?? []
      if (threads.at(-1) !== thread) threads.push(thread)
      this.#threadsWith.set(key, threads)
    }
    return thread
  }

  #addRequest(span: Span): void {
    const exchange = exchangeOf(span)
    if (exchange) this.#threadFor(span, exchange).history.add(exchange, span)
    else if (!span.failed && !isAgent(span)) unreadable('it holds no messages. Turn on the recording of content')
  }

  /** `calls` go by their tool and id, and for a span without an id by their tool and trace. */
  #addTool(span: Span, calls: ReadonlyMap<unknown, readonly TracedCall[]>): void {
    const id = attribute(span, 'gen_ai.tool.call.id')
    const twins = calls.get(`${attribute(span, 'gen_ai.tool.name')} ${id ?? `in ${span.traceId}`}`) ?? []
    // Models reuse ids, and a call that was approved runs in a later trace than the one that proposed it.
    const earlier = (): TracedCall | undefined =>
      twins.findLast(({ message }) => (message.at ?? 0) <= (span.start ?? 0))
    const call =
      twins.find((twin) => twin.traceId === span.traceId && !twin.span) ??
      (id === undefined ? undefined : (earlier() ?? twins[0])) ??
      this.#threadFor(span).history.insert(callOf(span), span)
    call.span = span
    this.#callOf.set(span, call)
  }

  #conversations(): { first: Span; transcript: Transcript }[] {
    const rootOf = ({ first }: Thread): Thread | undefined => {
      const outer = [...this.#lineage(first).toReversed(), first.traceId].map((key) => this.#threadOf.get(key))
      return outer.find((thread) => thread && !thread.within)
    }
    // A sub-agent whose parent's spans are missing is still a sub-agent, of a conversation without messages.
    const families = Map.groupBy(this.#threads, (thread) => (thread.within ? (rootOf(thread) ?? thread) : thread))
    return [...families].map(([root, members]) => {
      const subAgents = members.flatMap(({ history, first, within }): SubAgent[] => {
        if (!within) return []
        const lineage = this.#lineage(first)
        const inside = lineage.slice(0, lineage.indexOf(within) + 1)
        const name = inside.map((span) => attribute(span, 'gen_ai.agent.name') ?? attribute(span, 'gen_ai.tool.name'))
        return [
          {
            name: String(name.find(Boolean) ?? 'agent'),
            call: this.#callOf.get(within)?.block,
            messages: history.messages,
          },
        ]
      })
      const { first } = root
      const id = this.#conversationId(first) ?? (first.traceId || undefined)
      const principal = this.#inherited(first, 'user.id', 'enduser.id')
      return { first, transcript: { id, principal, messages: root.within ? [] : root.history.messages, subAgents } }
    })
  }
}
