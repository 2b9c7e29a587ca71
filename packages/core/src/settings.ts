import type { DecisionRecord, Observer } from './api/decision.ts'
import { ReinsError } from './api/errors.ts'
import type { GateOptions } from './api/gate.ts'
import type { Handler, OnError, Point } from './api/handler.ts'
import { ignore, isThenable } from './async.ts'

/** One handler at one point. `index` is its place in that point's chain. */
export interface Link {
  readonly index: number
  readonly name: string
  readonly onError: OnError
  readonly final: boolean
  readonly handler: object
  readonly method: (event: unknown) => unknown
}

export interface Settings {
  readonly chains: Readonly<Record<Point, readonly Link[]>>
  /** Some handler is `final`, so handlers see a frozen copy of the arguments. */
  readonly frozen: boolean
  readonly maxGuides: number
  readonly maxBlockedTurns: number
  readonly timeoutMs: number
  readonly approvalTtlMs: number
  readonly answerTtlMs: number
  readonly events: boolean
  /** Whose records the store holds. The default store is one process's, and may be mirrored in a host's session. */
  readonly reach: 'all-sessions' | 'one-session' | 'this-process'
  readonly processName: string
  readonly now: () => number
  readonly judge: GateOptions['judge']
  readonly report: ((record: DecisionRecord) => void) | undefined
}

const POINTS = ['beforeInvocation', 'beforeModelCall', 'afterModelCall', 'beforeToolCall', 'afterToolCall'] as const

const OPTIONS = ['store', 'maxGuides', 'maxBlockedTurns', 'timeoutMs', 'approvalTtlMs', 'answerTtlMs', 'onDecision']

const { process } = globalThis as { process?: { pid?: number } }
/** Process ids repeat across machines and restarts, so a random part follows. */
const THIS_PROCESS = `pid-${process?.pid ?? 'unknown'}-${Math.random().toString(36).slice(2, 8)}`

function refuse(message: string): never {
  throw new ReinsError('invalid_config', message)
}

function methodNames(handler: object): string[] {
  const prototype: object | null = Object.getPrototypeOf(handler)
  if (prototype === null && Object.hasOwn(handler, 'hasOwnProperty')) return []
  const isMethod = (name: string): boolean =>
    name !== 'constructor' && typeof Object.getOwnPropertyDescriptor(handler, name)?.value === 'function'
  return [...Object.getOwnPropertyNames(handler).filter(isMethod), ...(prototype ? methodNames(prototype) : [])]
}

const stem = (name: string): string | undefined =>
  /^(before|after)(tool|model|invo)/.exec(name.replaceAll('_', '').toLowerCase())?.[0]

/** A misspelt method would never run, and so would let everything through. */
function checkMethods(handler: Handler): void {
  const methods = methodNames(handler)
  for (const point of POINTS) {
    if (handler[point] !== undefined && typeof handler[point] !== 'function')
      refuse(`Handler "${handler.name}": ${point} must be a function.`)
  }
  const stray = methods.find(
    (name) => !POINTS.includes(name as Point) && POINTS.some((point) => !handler[point] && stem(point) === stem(name)),
  )
  if (stray)
    refuse(`Handler "${handler.name}" defines ${stray}, which never runs. The points are ${POINTS.join(', ')}.`)
  if (methods.length > 0 && !POINTS.some((point) => handler[point])) {
    refuse(`Handler "${handler.name}" defines ${methods.join(', ')} but none of ${POINTS.join(', ')}.`)
  }
}

function checkHandlers(nested: unknown): Handler[] {
  if (!Array.isArray(nested)) refuse('`handlers` must be an array of handlers.')
  const handlers: Handler[] = nested.flat(Number.POSITIVE_INFINITY)
  const names = new Set<string>()
  for (const [i, handler] of handlers.entries()) {
    if (typeof handler === 'function') refuse(`Handler ${i + 1} is a function or class. Pass an instance or an object.`)
    if (isThenable(handler)) refuse(`Handler ${i + 1} is a promise. Await it first.`)
    if (typeof handler?.name !== 'string' || !handler.name.trim())
      refuse(`Handler ${i + 1} must be an object with a name.`)
    const { name, onError, final } = handler
    if (names.has(name)) refuse(`Two handlers are named "${name}". Give each its own name.`)
    names.add(name)
    if (onError !== undefined && !['throw', 'deny', 'proceed'].includes(onError)) {
      refuse(`Handler "${name}": onError is "${String(onError)}", and must be "throw", "deny" or "proceed".`)
    }
    if (final !== undefined && typeof final !== 'boolean') refuse(`Handler "${name}": final must be true or false.`)
    checkMethods(handler)
  }
  return handlers
}

function count(name: string, value: number | undefined, least: number, fallback: number): number {
  if (value === undefined) return fallback
  if (value === Number.POSITIVE_INFINITY || (Number.isInteger(value) && value >= least)) return value
  const shown = typeof value === 'string' ? `the text "${value}"` : String(value)
  refuse(`${name} must be a whole number of at least ${least}, or Infinity. It is ${shown}.`)
}

function reporter(observers: readonly Observer[]): Settings['report'] {
  if (observers.some((observer) => typeof observer !== 'function'))
    refuse('onDecision must be a function, or an array of them.')
  if (observers.length === 0) return undefined
  return (record) => {
    for (const observer of observers) {
      try {
        const returned = observer(record)
        if (isThenable(returned)) returned.then(undefined, ignore)
      } catch {
        // An observer has no say.
      }
    }
  }
}

function reachOf(store: GateOptions['store']): Settings['reach'] {
  if (!store) return 'this-process'
  return store.perSession ? 'one-session' : 'all-sessions'
}

export function readSettings(options: GateOptions): Settings {
  const handlers = checkHandlers(options?.handlers)
  for (const key of Object.keys(options)) {
    const meant = OPTIONS.find(
      (name) => name !== key && [name.toLowerCase(), name.replace(/Ms$/, '').toLowerCase()].includes(key.toLowerCase()),
    )
    if (meant) refuse(`There is no option ${key}. Did you mean ${meant}?`)
  }
  const { store, judge, now = () => Date.now(), processName = THIS_PROCESS, events = false } = options
  if (typeof events !== 'boolean') refuse('`events` must be true or false.')
  if (typeof processName !== 'string' || !processName.trim()) refuse('`processName` must be text that is not empty.')
  if (judge !== undefined && typeof judge !== 'function')
    refuse('`judge` must be a function from { system, prompt } to text.')
  if (typeof now !== 'function') refuse('`now` must be a function that returns milliseconds.')
  if (store !== undefined && [store?.get, store?.put, store?.list].some((method) => typeof method !== 'function')) {
    refuse('`store` must have get, put and list methods, as sqliteStore(path) has.')
  }
  const chain = (point: Point): Link[] =>
    handlers
      .filter((handler) => handler[point])
      .map((handler, index) => ({
        index,
        name: handler.name,
        onError: handler.onError ?? 'throw',
        final: handler.final === true,
        handler,
        method: handler[point] as Link['method'],
      }))
  return {
    chains: Object.fromEntries(POINTS.map((point) => [point, chain(point)])) as Record<Point, Link[]>,
    frozen: handlers.some((handler) => handler.final),
    maxGuides: count('maxGuides', options.maxGuides, 0, 3),
    maxBlockedTurns: count('maxBlockedTurns', options.maxBlockedTurns, 1, 8),
    timeoutMs: count('timeoutMs', options.timeoutMs, 1, 60_000),
    approvalTtlMs: count('approvalTtlMs', options.approvalTtlMs, 1, Number.POSITIVE_INFINITY),
    answerTtlMs: count('answerTtlMs', options.answerTtlMs, 1, Number.POSITIVE_INFINITY),
    events,
    reach: reachOf(store),
    processName,
    now,
    judge,
    report: reporter([options.onDecision ?? []].flat()),
  }
}
