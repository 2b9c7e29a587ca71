// A tool that pauses starts again from the top. The store remembers how far its sub-agents got, so that none repeats work.

import type { Gate, HostContext, Principal, Run, Store, ToolContext } from '@reins/core'
import { digest } from './json.ts'
import { Records } from './records.ts'
import { checkChildIdentity } from './refusals.ts'

const AGAIN = '#again'

type States = Record<string, unknown>

/** What sub-agents need of the call whose tool starts them. */
interface DelegatingCall {
  readonly gate: Gate
  readonly principal?: Principal
  readonly context: ToolContext
  subAgents?: SubAgents
}

export interface Named {
  readonly sessionId?: string
  readonly principal?: Principal
}

export interface SubAgent<State> {
  readonly run: Run
  /** Where it was when its tool paused. */
  readonly saved: State | undefined
  /** Notes where it is. `state` is read and stored only if the tool pauses, which `paused` says that it will. */
  keep(state: () => State, paused?: boolean): Promise<void>
}

const recordsIn = (store: Store) => new Records<{ value: States }>(store, "The sub-agents' progress")
const sessionPrefix = (sessionId: string) => `sub-agents/${digest(sessionId)}/`

/** The sub-agents of one start of one tool. */
export class SubAgents {
  paused = false
  readonly #call: DelegatingCall
  readonly #uses = new Map<string, number>()
  readonly #unsaved = new Map<string, () => unknown>()
  readonly #opened = new Set<string>()
  #sessionId = ''
  #key = ''
  #loaded: Promise<States | undefined> | undefined
  #writing: Promise<void> | undefined

  constructor(call: DelegatingCall) {
    this.#call = call
  }

  /** One tool may use the same sub-agent twice, and each use has its own calls. */
  nextName(base: string): string {
    const count = (this.#uses.get(base) ?? 0) + 1
    this.#uses.set(base, count)
    return count === 1 ? base : `${base}#${count}`
  }

  /** `named` is whom the caller thinks it acts for. */
  async open<State>(name: string, host: HostContext, named: Named): Promise<SubAgent<State>> {
    const call = this.#call
    const run = call.context.child(name, host)
    checkChildIdentity(name, 'session', named.sessionId, run.sessionId)
    checkChildIdentity(name, 'principal', named.principal, call.principal)

    this.#sessionId = run.sessionId
    this.#key ||= sessionPrefix(run.sessionId) + digest(call.context.idempotencyKey)
    let saved: State | undefined
    if (run.resumed && !this.#opened.has(name)) {
      this.#loaded ??= this.#records.read(this.#key).then((held) => held?.fields.value)
      const states = (await this.#loaded) ?? {}
      // It has to begin again, and under its old name the input would not be judged.
      if (!Object.hasOwn(states, name)) return this.open(name + AGAIN, host, named)
      saved = states[name] as State
    }
    this.#opened.add(name)
    const keep = async (state: () => State, paused = false) => {
      this.#unsaved.set(name, state)
      this.paused ||= paused
      if (this.paused) await this.#save()
    }
    return { run, saved, keep }
  }

  /** Call when the gate has given the tool's outcome. */
  async close(paused: boolean): Promise<void> {
    this.paused = paused
    if (paused) await this.#save()
    // The tool has run, and a failure to tidy up must not lose its result.
    else if (this.#loaded || this.#writing) await this.#write(() => ({}), []).catch(() => undefined)
  }

  get #records(): Records<{ value: States }> {
    return recordsIn(this.#call.gate.storeFor(this.#sessionId, this.#call.context))
  }

  async #save(): Promise<void> {
    if (this.#unsaved.size === 0) return this.#writing
    const states = Object.fromEntries([...this.#unsaved].map(([name, state]) => [name, state()]))
    this.#unsaved.clear()
    return this.#write(({ value }) => ({ value: { ...value, ...states } }), [this.#key])
  }

  #write(change: (current: { value?: States }) => { value?: States }, index: string[]): Promise<void> {
    this.#writing = (this.#writing ?? Promise.resolve()).then(() => this.#records.update(this.#key, change, index))
    return this.#writing
  }
}

/**
 * For a host that keeps its sub-agents' state itself. Under a name that had begun before the tool paused, new input
 * would not be judged, so a sub-agent takes another unless it `continues` from that pause.
 */
export function openChild(context: ToolContext, name: string, host: HostContext, continues: boolean): Run {
  const run = context.child(name, host)
  return run.resumed && !continues ? openChild(context, name + AGAIN, host, false) : run
}

export function subAgentsOf(call: DelegatingCall): SubAgents {
  call.subAgents ??= new SubAgents(call)
  return call.subAgents
}

/** For when a new message has cancelled the calls that waited. */
export async function forgetSubAgents(store: Store, sessionId: string): Promise<void> {
  const records = recordsIn(store)
  const found = await records.list(sessionPrefix(sessionId))
  await Promise.all(found.map(({ key }) => records.update(key, () => ({}))))
}
