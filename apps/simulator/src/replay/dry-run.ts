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
  type ToolSpec,
} from '@reins/core'
import { POINTS } from '../scenario/wrap.ts'
import { Step } from './step.ts'

const PROCEED = proceed()

/**
 * Handlers that say what they would do and stop nothing. A recorded conversation goes on whatever they say, so the
 * gate must too: otherwise later calls would be judged on state that lacks what really happened.
 */
export class DryRun {
  /** Steps are taken one at a time. */
  #step = new Step('beforeInvocation', false)
  #store = memoryStore()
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
        get: (key) => this.#store.get(key),
        put: (...record) => this.#store.put(...record),
        list: (query) => this.#store.list(query),
      },
      handlers: originals.map((handler) => this.#wrap(handler)),
      timeoutMs,
      now,
      judge,
      maxGuides: Number.POSITIVE_INFINITY,
      maxBlockedTurns: Number.POSITIVE_INFINITY,
      onDecision: (record) => {
        if (record.type === 'verdict') this.#step.note(record, onErrors.get(record.handler))
      },
    })
  }

  /** Drops what earlier conversations stored. */
  forget(): void {
    this.#store = memoryStore()
  }

  begin(point: Point, happened = true): Step {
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
    let question: string | undefined
    if (point === 'beforeToolCall') {
      const interrupt = ({ name }: InterruptRequest): never => {
        question = name
        throw new Error(`Nobody answers "${name}" in a replay.`)
      }
      Object.defineProperty(event, 'interrupt', { value: interrupt, configurable: true })
    }
    const settle = (action: unknown): unknown =>
      this.#disarm((question === undefined ? action : confirm(question)) as Action | undefined, handler, step)
    const fail = (error: unknown): unknown => {
      if (question === undefined) throw error
      return settle(undefined)
    }
    try {
      const action = handler[point]?.(event as never) as Partial<PromiseLike<unknown>> | undefined
      return typeof action?.then === 'function' ? Promise.resolve(action).then(settle, fail) : settle(action)
    } catch (error) {
      return fail(error)
    }
  }

  /** Whatever is malformed or illegal at this point passes through, for the gate to report. */
  #disarm(action: Action | undefined, handler: Handler, step: Step): unknown {
    let text: unknown
    if (action?.type === 'deny') text = action.reason
    else if (action?.type === 'guide' && step.point !== 'afterToolCall') text = action.feedback
    else if (action?.type === 'confirm' && step.point === 'beforeToolCall') text = action.prompt
    else return action
    if (typeof text !== 'string') return action
    // The gate must know of a Confirm that a later Transform could outdate. It gets one with the answer attached, and
    // without the handler's own `ask`, `response` or `evaluate`. Otherwise the ledger is spared the work.
    if (action.type === 'confirm' && handler !== this.#lastToJudge) return confirm(text, { response: true })
    step.withheld = { handler: handler.name, action: action.type, text }
    return PROCEED
  }
}
