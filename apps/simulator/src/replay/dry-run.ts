import {
  type Action,
  confirm,
  createGate,
  type Gate,
  type GateOptions,
  type Handler,
  type InterruptRequest,
  memoryStore,
  type OnError,
  type Point,
  proceed,
  type Store,
  type ToolSpec,
} from '@reins/core'
import { attempt, POINTS } from '../scenario/wrap.ts'
import { Step } from './step.ts'

const PROCEED = proceed()

/** The keys of the records behind `event.state.shared`: across sessions, and within one. */
const COUNTS_STARTS = /^(shared|within)\//

/** What a step needs of its conversation. */
interface Session {
  readonly store: Store
  /** The recorded time, or infinity. */
  readonly at: number
}

/**
 * Handlers that say what they would do and stop nothing. A recorded conversation goes on whatever they say, so the
 * gate must too: otherwise later calls would be judged on state that lacks what really happened.
 */
export class DryRun {
  /** Steps are taken one at a time. */
  #step = new Step('beforeInvocation', false)
  #session: Session = { store: memoryStore(), at: Number.POSITIVE_INFINITY }
  /** The records of `event.state.shared`, which last from one conversation to the next. */
  #shared = memoryStore()
  /** A handler has used them. */
  usesSharedState = false
  /** The handler that is being consulted. */
  #consulted: string | undefined
  readonly gate: Gate
  readonly tools: readonly ToolSpec[] | undefined
  readonly #lastToJudge: Handler | undefined
  /** Each point that each handler defines. */
  readonly hooks: { handler: string; point: Point }[] = []

  constructor({ handlers, timeoutMs, now, judge, tools }: GateOptions & { readonly tools?: readonly ToolSpec[] }) {
    // The wrappers would hide a mistake in the originals, such as an unknown `onError`.
    createGate({ handlers, timeoutMs, now })
    const originals = (handlers as readonly unknown[]).flat(Number.POSITIVE_INFINITY) as Handler[]
    this.#lastToJudge = originals.findLast((handler) => handler.beforeToolCall)
    const onErrors = new Map<string, OnError | undefined>(originals.map(({ name, onError }) => [name, onError]))
    this.tools = tools?.map(({ name, description, inputSchema }) => ({ name, description, inputSchema }))
    this.gate = createGate({
      store: {
        get: (key) => {
          if (this.#consulted !== undefined && COUNTS_STARTS.test(key)) {
            this.#step.sharers = (this.#step.sharers ?? new Set<string>()).add(this.#consulted)
          }
          return this.#storeFor(key).get(key)
        },
        // The gate starts nearly every call here. What it counts of one that would not have started is dropped.
        put: async (key, ...record) =>
          COUNTS_STARTS.test(key) && !this.#step.counts ? 'dropped' : this.#storeFor(key).put(key, ...record),
        list: (query) => this.#session.store.list(query),
      },
      handlers: originals.map((handler) => this.#wrap(handler)),
      timeoutMs,
      now: () => {
        if (this.#consulted !== undefined) this.#step.readClock = true
        return Number.isFinite(this.#session.at) ? this.#session.at : (now ?? Date.now)()
      },
      judge,
      maxGuides: Number.POSITIVE_INFINITY,
      maxBlockedTurns: Number.POSITIVE_INFINITY,
      onDecision: (record) => {
        if (record.type === 'verdict') this.#step.note(record, onErrors.get(record.handler))
      },
    })
  }

  #storeFor(key: string): Store {
    if (!key.startsWith('shared/')) return this.#session.store
    this.usesSharedState = true
    return this.#shared
  }

  forgetSharedState(): void {
    this.#shared = memoryStore()
  }

  begin(point: Point, happened: boolean | undefined, session: Session): Step {
    this.#session = session
    this.#step = new Step(point, happened)
    return this.#step
  }

  #wrap(handler: Handler): Handler {
    // The handler's own `onError` is applied by the step, so that one failure does not hide the rest of the log.
    const wrapper: Handler = { name: handler.name, final: handler.final, onError: 'proceed' }
    for (const point of POINTS) {
      if (!handler[point]) continue
      wrapper[point] = (event: object) => this.#consult(handler, point, event) as never
      this.hooks.push({ handler: handler.name, point })
    }
    return wrapper
  }

  #consult(handler: Handler, point: Point, event: object): unknown {
    const step = this.#step
    if (!step.happened && (step.ended || point === 'afterToolCall')) return PROCEED
    if (step.only && (point !== step.point || !step.only.has(handler.name))) return PROCEED
    let question: string | undefined
    if (point === 'beforeToolCall') {
      const interrupt = ({ name }: InterruptRequest): never => {
        question = name
        throw new Error(`Nobody answers "${name}" in a replay.`)
      }
      Object.defineProperty(event, 'interrupt', { value: interrupt, configurable: true })
    }
    this.#consulted = handler.name
    const settle = (action: unknown): unknown => {
      this.#consulted = undefined
      return this.#disarm((question === undefined ? action : confirm(question)) as Action | undefined, handler, step)
    }
    const fail = (error: unknown): unknown => {
      this.#consulted = undefined
      if (question === undefined) throw error
      return settle(undefined)
    }
    return attempt<unknown, unknown>(() => handler[point]?.(event as never), settle, fail)
  }

  /** Whatever is malformed or illegal at this point passes through, for the gate to report. */
  #disarm(action: Action | undefined, handler: Handler, step: Step): unknown {
    let text: unknown
    if (action?.type === 'deny') text = action.reason
    else if (action?.type === 'guide' && step.point !== 'afterToolCall') text = action.feedback
    else if (action?.type === 'confirm' && step.point === 'beforeToolCall') text = action.prompt
    else return action
    if (typeof text !== 'string') return action
    // A call that never ran is blocked or paused in earnest, so that it leaves the state that it left live.
    const isStopped = step.point === 'beforeToolCall' && step.happened === false
    if (isStopped && action.type === 'confirm') return confirm(text)
    // The gate must know of a Confirm that a later Transform could outdate. It gets one with the answer attached, and
    // without the handler's own `ask`, `response` or `evaluate`. Otherwise the ledger is spared the work.
    if (action.type === 'confirm' && handler !== this.#lastToJudge) return confirm(text, { response: true })
    step.withheld = { handler: handler.name, action: action.type, text }
    return isStopped ? action : PROCEED
  }
}
