// Handler state during a pass: what it read, and what it would write. Committing it is the run's job.
import { ReinsError } from '../api/errors.ts'
import type { State, StateScope } from '../api/events.ts'
import type { Json } from '../api/values.ts'
import { same } from '../differences.ts'
import { copyJson } from '../json.ts'

/** Keys are `[handler, key]` as JSON. */
export type Values = Readonly<Record<string, Json>>

export const NO_VALUES: Values = Object.freeze({})

/** The scopes that outlast one call, and that a run always has at hand. */
export type LastingScope = 'session' | 'invocation'

export type LastingValues = Readonly<Record<LastingScope, Values>>

/** The scopes of `state.shared`, by the keys of their records. */
export type SharedValues = ReadonlyMap<string, Values>

export interface OpenedScope {
  readonly key: string
  readonly values: Values
}

export type OpenShared = (name: string, within: LastingScope | undefined) => Promise<OpenedScope>

/** What each state key that a call has committed held before. An entry without a value was absent. */
type Overwritten = readonly (readonly [name: string, value?: Json])[]

export interface Counted extends Readonly<Record<LastingScope, Overwritten>> {
  /** By the keys of their records. Set once the tool has started. */
  readonly shared?: Readonly<Record<string, Overwritten>>
}

/** One handler's uncommitted view of one scope. */
class Overlay implements StateScope {
  readonly writes = new Map<string, Json | undefined>()
  accesses = 0
  readonly #reads = new Set<string>()
  readonly #handler: string
  readonly #base: Values
  readonly #counted: ReadonlyMap<string, Json | undefined>

  constructor(handler: string, base: Values, counted: Overwritten = []) {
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

  get overwritten(): Overwritten {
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
  /** The shared scopes that the handler has opened, by the keys of their records. */
  readonly sharedScopes = new Map<string, Overlay>()
  readonly shared: State['shared']

  constructor(handler: string, call: Values, lasting: LastingValues, counted: Counted | undefined, open: OpenShared) {
    this.call = new Overlay(handler, call)
    this.invocation = new Overlay(handler, lasting.invocation, counted?.invocation)
    this.session = new Overlay(handler, lasting.session, counted?.session)
    this.shared = async (name, options) => {
      const { key, values } = await open(checkedName(name), checkedWithin(options))
      const scope = this.sharedScopes.get(key) ?? new Overlay(handler, values, counted?.shared?.[key])
      this.sharedScopes.set(key, scope)
      return scope
    }
  }

  get lastingAccesses(): number {
    return this.invocation.accesses + this.session.accesses + this.sharedScopes.size
  }

  get writesShared(): boolean {
    return [...this.sharedScopes.values()].some((scope) => scope.writes.size > 0)
  }

  /** Some value that the handler read has changed since. */
  isStale(current: LastingValues, shared?: SharedValues): boolean {
    if (this.session.isStale(current.session) || this.invocation.isStale(current.invocation)) return true
    return shared !== undefined && [...shared].some(([key, values]) => this.sharedScopes.get(key)?.isStale(values))
  }
}

/** A missing id must not become one scope for everybody who lacks it. */
function checkedName(name: unknown): string {
  if (typeof name === 'string' && name !== '') return name
  throw new ReinsError('invalid_input', 'state.shared() needs a key, as text that is not empty.')
}

function checkedWithin({ within, ...others }: { within?: unknown } = {}): LastingScope | undefined {
  const isKnown = within === undefined || within === 'session' || within === 'invocation'
  if (isKnown && Object.keys(others).length === 0) return within
  throw new ReinsError('invalid_input', 'The one option of state.shared() is within: "session" or "invocation".')
}

/** Gives `base` itself if the passes change nothing. */
export function applyWrites(base: Values, states: readonly PassState[], scope: LastingScope | 'call'): Values {
  return withOverlays(
    base,
    states.map((state) => state[scope]),
  )
}

/** Sorted, so that two calls never each wait for a record that the other has. */
export const sharedKeys = (states: readonly PassState[]): string[] =>
  states.flatMap((state) => [...state.sharedScopes.keys()]).sort()

/**
 * The scopes among `current` that the passes write, as they are to be. Writing the value that is there counts too, since
 * the call that put it there may yet take it back.
 */
export function sharedChanges(current: SharedValues, states: readonly PassState[]): SharedValues {
  const changes = new Map<string, Values>()
  for (const [key, base] of current) {
    const overlays = states.flatMap((state) => state.sharedScopes.get(key) ?? [])
    if (overlays.some(({ uncounted }) => uncounted.length > 0)) changes.set(key, withOverlays(base, overlays))
  }
  return changes
}

function withOverlays(base: Values, overlays: readonly Overlay[]): Values {
  let next: Record<string, Json> | undefined
  for (const [name, value] of overlays.flatMap((overlay) => overlay.uncounted)) {
    if (same(base[name], value)) continue
    next ??= { ...base }
    if (value === undefined) delete next[name]
    else next[name] = value
  }
  return next ?? base
}

/** What `earlier` becomes once these passes have been committed too. */
export function countedAfter(earlier: Counted | undefined, states: readonly PassState[]): Counted {
  const inScope = (scope: LastingScope): Overwritten => [
    ...(earlier?.[scope] ?? []),
    ...states.flatMap((state) => state[scope].overwritten),
  ]
  return { ...earlier, session: inScope('session'), invocation: inScope('invocation') }
}

/** The same, once their call has started, and so has committed its shared state too. */
export function countedAfterStart(earlier: Counted | undefined, states: readonly PassState[]): Counted {
  const shared = { ...earlier?.shared }
  for (const [key, scope] of states.flatMap((state) => [...state.sharedScopes])) {
    shared[key] = [...(shared[key] ?? []), ...scope.overwritten]
  }
  return { ...countedAfter(earlier, states), ...(Object.keys(shared).length > 0 && { shared }) }
}
