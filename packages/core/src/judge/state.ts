import type { State, StateScope } from '../api/events.ts'
import type { Json, Usage } from '../api/values.ts'
import { copyJson, same } from '../json.ts'
import type { Counted } from '../ledger/call-record.ts'
import { contend, type Held, type Records } from '../ledger/records.ts'

/** Keys are `[handler, key]` as JSON. */
export type Values = Readonly<Record<string, Json>>

/** What the limits have counted. It is stored at a pause. */
export interface Progress {
  readonly guides: readonly (readonly [tool: string, count: number])[]
  readonly blockedTurns: number
  readonly usage?: Usage
}

interface InvocationRecord {
  readonly state: Values
  readonly progress: Progress
}

/** One handler's uncommitted view of one scope. */
class Overlay implements StateScope {
  readonly writes = new Map<string, Json | undefined>()
  accesses = 0
  readonly #handler: string
  readonly #base: Values

  constructor(handler: string, base: Values) {
    this.#handler = handler
    this.#base = base
  }

  get<T = Json>(key: string): T | undefined {
    const name = this.#name(key)
    const value = this.writes.has(name) ? this.writes.get(name) : this.#base[name]
    return value === undefined ? undefined : copyJson<T>(value, 'State')
  }

  set(key: string, value: unknown): void {
    this.writes.set(this.#name(key), value === undefined ? undefined : copyJson(value, `The state "${key}"`))
  }

  get overwritten(): Counted['session'] {
    return [...this.writes.keys()].map((name) => (this.#base[name] === undefined ? [name] : [name, this.#base[name]]))
  }

  #name(key: string): string {
    this.accesses++
    return JSON.stringify([this.#handler, String(key)])
  }
}

function uncounted(values: Values, overwritten: Counted['session'] | undefined): Values {
  if (!overwritten?.length) return values
  return { ...values, ...Object.fromEntries(overwritten.map(([name, value]) => [name, value])) } as Values
}

export const countedBy = (passes: readonly PassState[]): Counted => ({
  session: passes.flatMap((pass) => pass.session.overwritten),
  invocation: passes.flatMap((pass) => pass.invocation.overwritten),
})

export class PassState implements State {
  readonly call: Overlay
  readonly invocation: Overlay
  readonly session: Overlay

  /** A call that has been counted is judged again as if it had not, or a limit of one would refuse it. */
  constructor(handler: string, call: Values, shared: SharedState, counted: Counted | undefined) {
    this.call = new Overlay(handler, call)
    this.invocation = new Overlay(handler, uncounted(shared.invocation, counted?.invocation))
    this.session = new Overlay(handler, uncounted(shared.session?.value ?? {}, counted?.session))
  }

  get sharedAccesses(): number {
    return this.invocation.accesses + this.session.accesses
  }

  get wroteShared(): boolean {
    return this.invocation.writes.size + this.session.writes.size > 0
  }
}

/** Gives `base` itself if the passes change nothing. */
export function applyWrites(base: Values, passes: readonly PassState[], scope: keyof State): Values {
  let next: Record<string, Json> | undefined
  for (const pass of passes) {
    for (const [name, value] of pass[scope].writes) {
      if (same(base[name], value)) continue
      next ??= { ...base }
      if (value === undefined) delete next[name]
      else next[name] = value
    }
  }
  return next ?? base
}

/** The committed session and invocation state, as this run last read or wrote it. */
export class SharedState {
  session: Held<Values> | undefined
  invocation: Values = {}
  /** Present once the invocation has paused. From then on every call consults the ledger. */
  stored: Held<InvocationRecord> | undefined
  /** Moves whenever a value may have changed, which makes an uncommitted judgement stale. */
  generation = 0
  #seenWrites = 0
  readonly #records: Records
  readonly #sessionKey: string
  readonly #invocationKey: string

  constructor(records: Records, sessionId: string, ids: string) {
    this.#records = records
    this.#sessionKey = `session/${JSON.stringify(sessionId)}`
    this.#invocationKey = `invocation/${ids}`
  }

  /** Another run of this gate has written the session since this one read it. Other processes show only on a write. */
  get outdated(): boolean {
    return this.#records.writtenSince(this.#sessionKey, this.#seenWrites)
  }

  async load(): Promise<void> {
    this.#seenWrites = this.#records.announced
    const [session, stored] = await Promise.all([
      this.#records.read<Values>(this.#sessionKey),
      this.#records.read<InvocationRecord>(this.#invocationKey),
    ])
    this.session = session
    if (stored) this.#adopt(stored)
    this.generation++
  }

  /** Resolves to false on a conflict. */
  async commitSession(passes: readonly PassState[]): Promise<boolean> {
    const base = this.session?.value ?? {}
    const next = applyWrites(base, passes, 'session')
    if (next === base) return true
    const held = await this.#records.write(this.#sessionKey, next, this.session?.version)
    if (!held) return false
    this.session = held
    this.#seenWrites = this.#records.announce(this.#sessionKey)
    this.generation++
    return true
  }

  /** Resolves to false on a conflict. */
  async commitInvocation(passes: readonly PassState[]): Promise<boolean> {
    const state = applyWrites(this.invocation, passes, 'invocation')
    if (state === this.invocation) return true
    if (this.stored) {
      const held = await this.#records.write(this.#invocationKey, { ...this.stored.value, state }, this.stored.version)
      if (!held) return false
      this.stored = held
    }
    this.invocation = state
    this.generation++
    return true
  }

  /** Must precede the first record of any call, or a later `open` would not know to look for it. */
  async store(progress: Progress): Promise<void> {
    if (this.stored && same(this.stored.value.progress, progress)) return
    this.stored = await contend(async (retry) => {
      if (retry) {
        const theirs = await this.#records.read<InvocationRecord>(this.#invocationKey)
        if (theirs) this.#adopt(theirs)
        if (theirs && same(theirs.value.progress, progress)) return theirs
      }
      return this.#records.write(this.#invocationKey, { state: this.invocation, progress }, this.stored?.version)
    })
  }

  #adopt(stored: Held<InvocationRecord>): void {
    this.stored = stored
    this.invocation = stored.value.state
    this.generation++
  }
}
