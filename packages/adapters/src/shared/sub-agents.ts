// A tool that pauses starts again from the top. The store remembers how far its sub-agents got, so that none repeats work.

import {
  type Gate,
  type HostContext,
  type Principal,
  ReinsError,
  type Run,
  type Store,
  type ToolContext,
} from '@reins/core'
import { digest } from './digest.ts'
import { Records } from './records.ts'
import { checkChildIdentity } from './refusals.ts'

const AGAIN = '#again'

/** Which use of a sub-agent a name in `agentPath` stands for. */
interface Task {
  readonly agent: string
  /** A digest of what it was asked. */
  readonly input: string
  readonly paused?: boolean
}

/** Both by the name in `agentPath`. Release 1 kept no tasks, so its sub-agents are matched in order. */
interface Stored {
  readonly value: Readonly<Record<string, unknown>>
  readonly tasks: Readonly<Record<string, Task>>
}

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

const recordsIn = (store: Store) => new Records<Stored>(store, "The sub-agents' progress")
const sessionPrefix = (sessionId: string) => `sub-agents/${digest(sessionId)}/`

export function inputChanged(agent: string): ReinsError {
  const problem = `Sub-agent "${agent}" was given other input than before its tool paused, so it could not go on to the call that was asked about.`
  return new ReinsError('invalid_input', `${problem} Give it the same input each time that the tool starts.`)
}

/** The sub-agents of one start of one tool. */
export class SubAgents {
  paused = false
  readonly #call: DelegatingCall
  readonly #unsaved = new Map<string, () => unknown>()
  /** Those that this start has opened. */
  readonly #tasks = new Map<string, Task>()
  #sessionId = ''
  #key = ''
  #loaded: Promise<Partial<Stored>> | undefined
  #writing: Promise<void> | undefined
  #storeFailure: ReinsError | undefined

  constructor(call: DelegatingCall) {
    this.#call = call
  }

  /**
   * One tool may use an agent many times, and start those uses in another order on resume. So each is known by the
   * agent's name and its input, which is any JSON. A framework that brings a sub-agent's state itself gives the `name`
   * that it had in `agentPath`. `named` is whom the caller thinks it acts for.
   */
  async open<State>(
    use: { readonly agent: string; readonly input: unknown; readonly name?: string },
    host: HostContext,
    named: Named,
  ): Promise<SubAgent<State>> {
    const { context, principal } = this.#call
    const first = context.child(use.name ?? use.agent, host)
    checkChildIdentity(use.agent, 'session', named.sessionId, first.sessionId)
    checkChildIdentity(use.agent, 'principal', named.principal, principal)
    this.#sessionId = first.sessionId
    this.#key ||= sessionPrefix(first.sessionId) + digest(context.idempotencyKey)
    const task = { agent: use.agent, input: digest(use.input ?? null) }
    // The first use takes the agent's own name, so if that had not begun, none had.
    const { value: states = {}, tasks = {} } = first.resumed ? await this.#load() : {}

    let name = use.name ?? this.#nameFor(task, tasks)
    let run = name === first.agentPath.at(-1) ? first : context.child(name, host)
    const isFirstOpening = !this.#tasks.has(name)
    // It has to begin again, and under its old name the input would not be judged.
    while (run.resumed && isFirstOpening && !Object.hasOwn(states, name)) {
      this.#tasks.set(name, task)
      name += AGAIN
      run = context.child(name, host)
    }
    if (isFirstOpening) this.#tasks.set(name, (use.name !== undefined && tasks[name]) || task)
    const keep = async (state: () => State, paused = false) => {
      this.#unsaved.set(name, state)
      this.#tasks.set(name, { ...(this.#tasks.get(name) as Task), paused })
      this.paused ||= paused
      if (this.paused) await this.#save()
    }
    return { run, saved: run.resumed && isFirstOpening ? (states[name] as State) : undefined, keep }
  }

  /** For a sub-agent's error, which its tool or the framework may go on to swallow. Gives the error back. */
  noteFailure(error: unknown): unknown {
    if (this.#loaded && error instanceof ReinsError && error.code === 'store_failed') this.#storeFailure ??= error
    return error
  }

  /** Call when the tool has ended. If the store kept a sub-agent from going on, the gate must leave the call paused. */
  throwIfStoreFailed(): void {
    if (this.#storeFailure) throw this.#storeFailure
  }

  /** Call when the gate has given the tool's outcome. */
  async close(paused: boolean): Promise<void> {
    this.paused = paused
    if (paused) await this.#save()
    // The tool has run, and a failure to tidy up must not lose its result.
    else if (this.#loaded || this.#writing) await this.#write(() => ({}), []).catch(() => undefined)
    await this.#checkNoneReplaced()
  }

  /** The name that this task had before the pause, or else the first that no other has. */
  #nameFor({ agent, input }: Task, earlier: Stored['tasks']): string {
    const isFree = (name: string) => !this.#tasks.has(name)
    const same = Object.entries(earlier).find(
      ([name, task]) => isFree(name) && task.agent === agent && task.input === input,
    )
    if (same) return same[0]
    for (let count = 1; ; count++) {
      const name = count === 1 ? agent : `${agent}#${count}`
      if (isFree(name) && !Object.hasOwn(earlier, name) && !Object.hasOwn(earlier, name + AGAIN)) return name
    }
  }

  /** With input that is new on every start, such as the time, no yes would ever reach its call. */
  async #checkNoneReplaced(): Promise<void> {
    const { tasks: earlier = {} } = (await this.#loaded?.catch(() => undefined)) ?? {}
    const left = Object.entries(earlier).filter(([name, { paused }]) => paused && !this.#tasks.has(name))
    const replaced = [...this.#tasks].find(
      ([name, { agent, paused }]) =>
        (paused || !this.paused) && !Object.hasOwn(earlier, name) && left.some(([, old]) => old.agent === agent),
    )
    if (replaced) throw inputChanged(replaced[1].agent)
  }

  get #records(): Records<Stored> {
    return recordsIn(this.#call.gate.storeFor(this.#sessionId, this.#call.context))
  }

  #load(): Promise<Partial<Stored>> {
    this.#loaded ??= this.#records.read(this.#key).then(
      (held) => held?.fields ?? {},
      (error) => Promise.reject(this.noteFailure(error)),
    )
    return this.#loaded
  }

  async #save(): Promise<void> {
    if (this.#unsaved.size === 0) return this.#writing
    const states = Object.fromEntries([...this.#unsaved].map(([name, state]) => [name, state()]))
    const tasks = Object.fromEntries([...this.#tasks].filter(([name]) => this.#unsaved.has(name)))
    this.#unsaved.clear()
    const merge = (old: Partial<Stored>) => ({ value: { ...old.value, ...states }, tasks: { ...old.tasks, ...tasks } })
    return this.#write(merge, [this.#key])
  }

  #write(change: (current: Partial<Stored>) => Partial<Stored>, index: string[]): Promise<void> {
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
