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
  return wrap(handler, (consult) => async (event) => {
    const action = await consult(event)
    return action?.type === 'confirm' && typeof action.ask === 'function' ? { ...action, ask: undefined } : action
  })
}
