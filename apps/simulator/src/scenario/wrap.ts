import type { Action, Awaitable, BaseEvent, Handler, Point } from '@reins/core'

export const POINTS = [
  'beforeInvocation',
  'beforeModelCall',
  'afterModelCall',
  'beforeToolCall',
  'afterToolCall',
] as const

/** In a check, where the config sets no `timeoutMs`. The gate's own default would look like a hang. */
export const CHECK_TIMEOUT_MS = 5000

export type Consult = (event: BaseEvent) => Awaitable<Action<BaseEvent>>

/** A handler like this one, with `around` in place of each of its methods. */
export function wrap(handler: Handler, around: (consult: Consult, point: Point) => Consult): Handler {
  const methods = POINTS.filter((point) => handler[point]).map((point) => [
    point,
    around((handler[point] as Consult).bind(handler), point),
  ])
  return { name: handler.name, onError: handler.onError, final: handler.final, ...Object.fromEntries(methods) }
}

/** Calls `work`, then `settle` or `fail`, with no promise unless `work` gives one. The gate sets a timer for each promise. */
export function attempt<Value, Result>(
  work: () => Awaitable<Value>,
  settle: (value: Value) => Result,
  fail = (error: unknown): Result => {
    throw error
  },
): Awaitable<Result> {
  let value: Awaitable<Value>
  try {
    value = work()
  } catch (error) {
    return fail(error)
  }
  const isPromise = typeof (value as Partial<PromiseLike<Value>> | undefined)?.then === 'function'
  return isPromise ? Promise.resolve(value).then(settle, fail) : settle(value as Value)
}

const OUTAGE = 'SimulatedOutage'

/** Throws at every point for as long as `down` says so. */
export function withOutage(handler: Handler, down: () => boolean): Handler {
  return wrap(handler, (consult) => (event) => {
    if (down()) throw Object.assign(new Error('Its service is down.'), { name: OUTAGE })
    return consult(event)
  })
}

/** After the model or a tool, the gate reports another error, whose message starts with the name of the first. */
export function isOutage(error: unknown): boolean {
  return error instanceof Error && (error.name === OUTAGE || error.message.startsWith(OUTAGE))
}

/** Its questions pause, for the scenario to answer, and no terminal or `ask` function hears of them. */
export function withoutAsk(handler: Handler): Handler {
  const silence = (action: Action<BaseEvent>): Action<BaseEvent> =>
    action?.type === 'confirm' && typeof action.ask === 'function' ? { ...action, ask: undefined } : action
  return wrap(handler, (consult) => (event) => attempt(() => consult(event), silence))
}
