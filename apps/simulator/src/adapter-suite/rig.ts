import assert from 'node:assert/strict'
import {
  type Answer,
  type Approval,
  type Awaitable,
  confirm,
  createGate,
  type Gate,
  type GateOptions,
  type Handler,
  type Handlers,
  type Json,
  memoryStore,
  proceed,
  ReinsError,
  type Store,
  type ToolInput,
} from '@reins/core'
import type { ConfigTool } from '../config.ts'
import {
  type AgentSetup,
  failedStop,
  type Host,
  type HostAgent,
  type HostSession,
  LEFT,
  type SendOptions,
  type Stop,
} from '../hosts/host.ts'
import type { ModelRequest, Reply, ScriptedCall, Turn } from '../model/script.ts'
import { type SeenStop, waiting, wasAsserted } from './stops.ts'

export type Cases = Record<string, (rig: Rig) => Promise<void>>

type Setup = Partial<AgentSetup> & { readonly options?: Omit<GateOptions, 'handlers'>; readonly modelId?: string }

export const call = (name: string, input: ToolInput = {}, id?: string): ScriptedCall => ({ name, input, id })
export const pay = (amount: unknown, id?: string): ScriptedCall => call('pay', { amount }, id)
export const calls = (...list: ScriptedCall[]): Reply => ({ calls: list })
/** An answer for the host's own resume call. */
export const say = ({ id }: Approval, response: Json) => ({ id, response })

export function onCall(name: string, beforeToolCall: Handler['beforeToolCall'], more?: Partial<Handler>): Handler {
  return { name, beforeToolCall, ...more }
}

export const asker = onCall('asker', ({ toolUse: { name } }) =>
  name === 'pay' || name === 'delete' ? confirm(`Run ${name}?`) : proceed(),
)

const AMOUNT = { type: 'object', properties: { amount: { type: 'number' } }, required: ['amount'] }
const ANYTHING = { type: 'object', properties: {} }

function reset(): never {
  throw new Error('connection reset')
}

/** One conversation on one host, watched from outside: in the tools, the model, the caller and the storage. */
export class Rig {
  /** `name` or `name amount`, for each start of a tool. */
  readonly ran: string[] = []
  readonly requests: ModelRequest[] = []
  readonly streaming: boolean
  /** The store fails each write for which this holds. */
  failsWrite: (value: string) => boolean = () => false
  /** Each write for which this holds takes effect, and then fails. */
  losesAcknowledgement: (value: string) => boolean = () => false
  /** The store fails each read for which this holds. */
  failsRead: () => boolean = () => false
  gate!: Gate
  agent!: HostAgent
  readonly #host: Host
  readonly #sessions: HostSession[] = []
  readonly #stops: Stop[] = []
  readonly #outputs: string[] = []
  readonly #written: string[] = []
  readonly #keys = new Set<string>()
  readonly #store: Store
  #turns: readonly Turn[] = []
  #handlers: Handlers = []
  #setup: Setup = {}

  constructor(host: Host, streaming: boolean) {
    this.#host = host
    this.streaming = streaming
    const store = memoryStore()
    this.#store = {
      get: async (key) => (this.failsRead() ? reset() : store.get(key)),
      list: async (query) => (this.failsRead() ? reset() : store.list(query)),
      put: async (key, value, ...rest) => {
        if (this.failsWrite(value)) reset()
        this.#written.push(value)
        this.#keys.add(key)
        const version = await store.put(key, value, ...rest)
        return this.losesAcknowledgement(value) ? reset() : version
      },
    }
  }

  tool(name: string, run: ConfigTool['run'] = () => `${name} ok`): ConfigTool {
    return {
      name,
      description: name,
      inputSchema: name === 'pay' ? AMOUNT : ANYTHING,
      run: (input, context) => {
        this.ran.push('amount' in input ? `${name} ${input.amount}` : name)
        return run(input, context)
      },
    }
  }

  /** The model says `turns`, and then "Done." */
  begin(turns: readonly Turn[], handlers: Handlers, setup: Setup = {}): void {
    this.#turns = turns
    this.#handlers = handlers
    this.#setup = setup
    this.load(undefined)
  }

  /** A new gate, framework session and agent, which share only storage with the old. */
  load(saved: string | undefined, handlers: Handlers = this.#handlers, more: Setup = {}): HostAgent {
    const { options, modelId, ...setup } = { ...this.#setup, ...more }
    const session = this.#host((request) => this.#reply(request), { saved, modelId })
    this.#sessions.push(session)
    this.gate = createGate({ handlers, store: this.#store, ...options })
    const tools = ['pay', 'delete', 'look'].map((name) => this.tool(name))
    this.agent = session.start({ gate: this.gate, tools, sessionId: 's', streaming: this.streaming, ...setup })
    return this.agent
  }

  async save(): Promise<string> {
    return (this.#sessions.at(-1) as HostSession).save()
  }

  async restart(handlers?: Handlers, setup?: Setup): Promise<void> {
    this.load(await this.save(), handlers, setup)
  }

  send(prompt = 'Go.', options?: SendOptions): Promise<SeenStop> {
    return this.#see(() => this.agent.send(prompt, this.#watch(options)), options)
  }

  resume(answers?: Parameters<HostAgent['resume']>[0], options?: SendOptions): Promise<SeenStop> {
    return this.#see(() => this.agent.resume(answers, this.#watch(options)), options)
  }

  /** Sends a message that must pause for `count` approvals. */
  async pause(count = 1): Promise<[Approval, Approval, Approval]> {
    return waiting(await this.send(), count)
  }

  decide({ id }: Approval, response: boolean | string, more?: Partial<Answer>): Promise<Approval> {
    return this.gate.decide(id, { response, by: 'approver', ...more })
  }

  /** What the model was told in its latest request. */
  get told(): string {
    return this.requests.at(-1)?.told ?? ''
  }

  /** The whole history in the model's latest request, as JSON. */
  get read(): string {
    return JSON.stringify(this.requests.at(-1)?.messages)
  }

  /** How much the gate's store has been given to write so far, in characters. */
  get written(): number {
    return this.#written.reduce((sum, value) => sum + value.length, 0)
  }

  get shown(): readonly string[] {
    return this.#outputs
  }

  assertRan(...expected: string[]): void {
    assert.deepEqual(this.ran.toSorted(), expected.toSorted(), `The tools ran as ${JSON.stringify(this.ran)}.`)
  }

  async assertNowhere(secret: string): Promise<void> {
    const places = {
      'a model request': JSON.stringify(this.requests.map(({ body }) => body)),
      'what the caller saw': this.#outputs.join('\n'),
      "the framework's storage": await this.save(),
      "the gate's store": this.#written.join('\n'),
    }
    for (const [place, text] of Object.entries(places)) assert.ok(!text.includes(secret), `"${secret}" is in ${place}.`)
  }

  /** What the gate's store holds now. */
  async stored(): Promise<string> {
    const records = await Promise.all([...this.#keys].map((key) => this.#store.get(key)))
    return records.map((record) => record?.value).join('\n')
  }

  assertEveryStopAsserted(): void {
    const unseen = this.#stops.filter((stop) => !wasAsserted(stop)).map(({ ends }) => ends)
    assert.deepEqual(unseen, [], 'The case did not assert how each of its invocations ended.')
  }

  /** Gives each request that the model's service refused. */
  close(): string[] {
    for (const session of this.#sessions) session.close()
    return this.#sessions.flatMap(({ refusals }) => refusals)
  }

  /** Only a ReinsError, or the abort that the case asked for, counts as a stop. Anything else is a crash. */
  async #see(invoke: () => Promise<Stop>, { signal }: SendOptions = {}): Promise<SeenStop> {
    const asked = this.requests.length
    const stop = await invoke().catch((error: unknown): SeenStop => {
      if (error instanceof ReinsError) return { ...failedStop(error), error }
      if (signal?.aborted && error instanceof Error && error.name === 'AbortError') return LEFT
      throw error
    })
    const seen = { ...stop, told: this.requests.length > asked ? this.told : undefined }
    this.#stops.push(seen)
    return seen
  }

  #watch({ signal, onOutput }: SendOptions = {}): SendOptions {
    return {
      signal,
      onOutput: (output) => {
        this.#outputs.push(output)
        return onOutput?.(output)
      },
    }
  }

  #reply(request: ModelRequest): Awaitable<string | Reply> {
    const turn = this.#turns[this.requests.push(request) - 1] ?? 'Done.'
    return typeof turn === 'function' ? turn(request) : turn
  }
}
