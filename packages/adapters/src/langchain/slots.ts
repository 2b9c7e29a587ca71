// LangGraph numbers the graphs that a task starts, and on resume gives each the checkpoint under its number. A tool
// may start them in another order by then, so here each gets the number that it had for the same name and input.
import { BaseCallbackHandler } from '@langchain/core/callbacks/base'
import { messagesStateReducer } from '@langchain/langgraph'
import type { ReinsError } from '@reins/core'
import type { GatedInvocation } from '../lifecycle/invocation.ts'
import { digest } from '../shared/digest.ts'
import { Records } from '../shared/records.ts'
import { inputChanged } from '../shared/sub-agents.ts'
import { currentTask } from './graph.ts'

interface Use {
  readonly call: string
  readonly agent: string
  /** A digest. */
  readonly input: string
}

type ChainStart = Parameters<Required<BaseCallbackHandler>['handleChainStart']>

/** A graph that was started without the tool's callbacks. These are matched in order. */
const UNSEEN: Use = { call: '', agent: '', input: '' }
/** A graph whose tool has ended. A retry of that tool must not go on from its checkpoint. */
const SPENT: Use = { call: '', agent: '#spent', input: '' }
/** Another callback may fail a graph before it takes its number, and nothing reports that. */
const GIVE_UP_MS = 5000

const isSameAgent = (one: Use, other: Use) => one.call === other.call && one.agent === other.agent

/** Only messages count, and not their ids, since other state often holds what is new on every start. */
function inputDigest(input: { messages?: unknown }): string {
  try {
    const messages = messagesStateReducer([], (input.messages ?? []) as never)
    return digest(messages.map(({ type, content }) => [type, content]))
  } catch {
    // A graph of the user's own may mean anything by `messages`.
    return ''
  }
}

/** `BaseCallbackHandler.fromMethods` would define a class for each call. */
class Watcher extends BaseCallbackHandler {
  name = 'reins-sub-agents'
  override awaitHandlers = true
}

const byTask = new WeakMap<object, Slots>()

export class Slots {
  /** Set once a graph was not let start. */
  refusal: ReinsError | undefined
  readonly #records: Records<{ value: Use[] }>
  readonly #namespace: string
  readonly #loaded: Promise<void> | undefined
  /** By number. The first `#earlier` are from before the pause. */
  #uses: Use[] = []
  #earlier = 0
  readonly #taken = new Map<number, Use>()
  #hasPaused = false
  #starting: { readonly slot: number; readonly runId?: string; done?(): void } | undefined
  #queue: Promise<void> = Promise.resolve()

  private constructor({ gate, run }: GatedInvocation, namespace: string, scratchpad: object) {
    this.#records = new Records(gate.storeFor(run.sessionId), "The order of a tool's sub-agents")
    this.#namespace = namespace
    this.#loaded = run.resumed ? this.#load() : undefined
    // LangGraph reads the counter, and then raises it.
    const get = () => {
      this.#starting ??= { slot: this.#take(UNSEEN) }
      return this.#starting.slot
    }
    Object.defineProperty(scratchpad, 'subgraphCounter', { get, set: () => this.#started(), enumerable: false })
  }

  /** Those of the task that is running. */
  static async open(gated: GatedInvocation): Promise<Slots> {
    const { namespace, scratchpad } = currentTask()
    const slots = byTask.get(scratchpad) ?? new Slots(gated, namespace, scratchpad)
    byTask.set(scratchpad, slots)
    await slots.#loaded
    return slots
  }

  /** The callback through which the tool of `call` reports its graphs. */
  watcher(call: string): BaseCallbackHandler {
    const ended = (_: unknown, runId: string) => {
      if (this.#starting?.runId === runId) this.#started()
    }
    const handleChainStart = async (...[{ id }, input, runId, , , metadata = {}, , name = '']: ChainStart) => {
      if (!id?.includes('pregel') || metadata.langgraph_checkpoint_ns !== this.#namespace) return
      await this.#start({ call, agent: String(metadata.lc_agent_name ?? name), input: inputDigest(input) }, runId)
    }
    const methods = { handleChainStart, handleChainEnd: ended, handleChainError: ended }
    return Object.assign(new Watcher({ raiseError: true }), methods)
  }

  /** Call when the gate has given the outcome of `call`. */
  async close(call: string, paused: boolean): Promise<void> {
    this.#hasPaused ||= paused
    if (paused) await this.#save()
    // The tool has run, and a failure to tidy up must not lose its result.
    else if (this.#earlier > 0 && this.#uses.every((use) => use.call === call || use.call === UNSEEN.call))
      await this.#records.update(this.#key, () => ({})).catch(() => undefined)
    if (this.refusal) throw this.refusal
    const replaced = this.#uses.slice(this.#earlier).find((use) => use.call === call && this.#free(use).length > 0)
    if (replaced) throw inputChanged(replaced.agent)
    if (!paused) this.#uses = this.#uses.map((use) => (use.call === call ? SPENT : use))
  }

  get #key(): string {
    return `langchain/sub-agents/${digest(this.#namespace)}`
  }

  async #load(): Promise<void> {
    this.#uses = [...((await this.#records.read(this.#key))?.fields.value ?? [])]
    this.#earlier = this.#uses.length
  }

  async #save(): Promise<void> {
    if (this.#uses.length > this.#earlier) await this.#records.update(this.#key, () => ({ value: this.#uses }))
  }

  /** One graph at a time goes from its callback to the counter, which cannot tell who reads it. */
  async #start(use: Use, runId: string): Promise<void> {
    const before = this.#queue
    const { promise, resolve } = Promise.withResolvers<void>()
    this.#queue = promise
    await before
    try {
      const slot = this.#take(use)
      // `Promise.all` ends a tool at the first pause, and the others may still be on their way.
      if (this.#hasPaused) await this.#save()
      const timer = setTimeout(() => this.#started(), GIVE_UP_MS)
      void promise.then(() => clearTimeout(timer))
      this.#starting = { slot, runId, done: resolve }
    } catch (error) {
      resolve()
      throw error
    }
  }

  #started(): void {
    this.#starting?.done?.()
    this.#starting = undefined
  }

  /** The numbers that this agent had before the pause, and that no graph has taken since. */
  #free(use: Use): number[] {
    return this.#uses.flatMap((old, slot) => (isSameAgent(old, use) && !this.#taken.has(slot) ? [slot] : []))
  }

  #take(use: Use): number {
    const free = this.#free(use)
    let slot = free.find((each) => this.#uses[each]?.input === use.input)
    const taken = [...this.#taken].filter(([, other]) => isSameAgent(other, use))
    const wentToAnother = taken.some(([at, { input }]) => input !== use.input && this.#uses[at]?.input === use.input)
    const isUnmatched = slot === undefined && taken.length === 0
    if (wentToAnother || (isUnmatched && free.length > 1)) {
      this.refusal ??= inputChanged(use.agent)
      throw this.refusal
    }
    // An agent that was used once goes on even if its input is new each time, as with a timestamp.
    if (isUnmatched) slot = free[0]
    slot ??= this.#uses.push(use) - 1
    this.#taken.set(slot, use)
    return slot
  }
}
