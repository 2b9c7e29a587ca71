// Handler state during a pass: what it read, and what it would write. Committing it is the run's job.
import type { State, StateScope } from '../api/events.ts'
import type { Json } from '../api/values.ts'
import { copyJson, same } from '../json.ts'

/** Keys are `[handler, key]` as JSON. */
export type Values = Readonly<Record<string, Json>>

export const NO_VALUES: Values = Object.freeze({})

/** The scopes that outlast one call. */
export type SharedScope = 'session' | 'invocation'

export type SharedValues = Readonly<Record<SharedScope, Values>>

/** What each state key that a call has committed held before. An entry without a value was absent. */
export type Counted = Readonly<Record<SharedScope, readonly (readonly [name: string, value?: Json])[]>>

/** One handler's uncommitted view of one scope. */
class Overlay implements StateScope {
  readonly writes = new Map<string, Json | undefined>()
  accesses = 0
  readonly #reads = new Set<string>()
  readonly #handler: string
  readonly #base: Values
  readonly #counted: ReadonlyMap<string, Json | undefined>

  constructor(handler: string, base: Values, counted: Counted[SharedScope] = []) {
    this.#handler = handler
    this.#base = base
    this.#counted = new Map(counted.map(([name, value]) => [name, value]))
  }

  get<T = Json>(key: string): T | undefined {
    const value = this.#read(this.#name(key))
    return value === undefined ? undefined : copyJson<T>(value, 'State')
  }

  set(key: string, value: unknown): void {
    this.writes.set(this.#name(key), value === undefined ? undefined : copyJson(value, `The state "${key}"`))
  }

  /** The writes that an earlier commit of the same call has not made already. */
  get uncounted(): [name: string, value: Json | undefined][] {
    return [...this.writes].filter(([name]) => !this.#counted.has(name))
  }

  get overwritten(): Counted[SharedScope] {
    return this.uncounted.map(([name]) => (this.#base[name] === undefined ? [name] : [name, this.#base[name]]))
  }

  isStale(current: Values): boolean {
    return current !== this.#base && [...this.#reads].some((name) => !same(this.#base[name], current[name]))
  }

  #read(name: string): Json | undefined {
    if (this.writes.has(name)) return this.writes.get(name)
    // A call that has been counted is judged again as if it had not, or a limit of one would refuse it.
    if (this.#counted.has(name)) return this.#counted.get(name)
    this.#reads.add(name)
    return this.#base[name]
  }

  #name(key: string): string {
    this.accesses++
    return JSON.stringify([this.#handler, String(key)])
  }
}

export class PassState implements State {
  readonly call: Overlay
  readonly invocation: Overlay
  readonly session: Overlay

  constructor(handler: string, call: Values, shared: SharedValues, counted: Counted | undefined) {
    this.call = new Overlay(handler, call)
    this.invocation = new Overlay(handler, shared.invocation, counted?.invocation)
    this.session = new Overlay(handler, shared.session, counted?.session)
  }

  get sharedAccesses(): number {
    return this.invocation.accesses + this.session.accesses
  }

  /** Some value that the handler read has changed since. */
  isStale(current: SharedValues): boolean {
    return this.session.isStale(current.session) || this.invocation.isStale(current.invocation)
  }
}

/** Gives `base` itself if the passes change nothing. */
export function applyWrites(base: Values, states: readonly PassState[], scope: keyof State): Values {
  let next: Record<string, Json> | undefined
  for (const [name, value] of states.flatMap((state) => state[scope].uncounted)) {
    if (same(base[name], value)) continue
    next ??= { ...base }
    if (value === undefined) delete next[name]
    else next[name] = value
  }
  return next ?? base
}

/** What `earlier` becomes once these passes have been committed too. */
export function countedAfter(earlier: Counted | undefined, states: readonly PassState[]): Counted {
  const inScope = (scope: SharedScope): Counted[SharedScope] => [
    ...(earlier?.[scope] ?? []),
    ...states.flatMap((state) => state[scope].overwritten),
  ]
  return { session: inScope('session'), invocation: inScope('invocation') }
}
