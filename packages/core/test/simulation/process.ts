// One simulated process: a gate, its faulty connection to the store, and its crash.
import type { Gate, GateOptions, Store } from '../../src/index.ts'
import type { Clock } from './clock.ts'
import type { Core } from './handlers.ts'
import { NEVER } from './history.ts'
import type { Plan } from './plan.ts'
import type { Random } from './random.ts'
import { SECRET } from './rules.ts'

/** After `retried`, the write has landed, but the client's second try met it and reports a conflict. */
const WRITE_FAULTS = ['dropped', 'dropped', 'unacknowledged', 'unacknowledged', 'retried', 'retried', 'stalled']
const READ_FAULTS = ['failed', 'failed', 'failed', 'failed', 'failed', 'failed', 'stalled']
/** Longer than core's write queue waits for a write ahead. */
const STALL_MS = 2500

/** What all processes share. */
export interface Surroundings {
  readonly core: Core
  readonly plan: Pick<Plan, 'latencyMs' | 'chances'>
  readonly clock: Clock
  readonly random: Random
  /** The store itself. Each process reaches it through a faulty connection of its own. */
  readonly store: Store
  /** The latest value of each key. */
  readonly stored: Map<string, string>
  /** Absent unless someone will read it, so `trace?.(...)` costs nothing in a soak. */
  readonly trace?: (line: string) => void
  readonly faulty: boolean
}

export class Process<Release> {
  readonly world: Surroundings
  readonly core: Core
  readonly name: string
  readonly release: Release
  readonly gate: Gate
  readonly storeFaults: number[] = []
  hasStalled = false
  crashedAt = NEVER
  readonly #crash = Promise.withResolvers<undefined>()

  constructor(world: Surroundings, name: string, release: Release, options: (self: Process<Release>) => GateOptions) {
    this.world = world
    this.core = world.core
    this.name = name
    this.release = release
    this.gate = world.core.createGate({ ...options(this), store: this.#connect(), now: () => world.clock.now })
  }

  get alive(): boolean {
    return this.crashedAt === NEVER
  }

  /** Lets time pass. The process may crash here, and then neither this step nor any other of its steps ends. */
  step(delayMs = this.world.random.between(...this.world.plan.latencyMs)): Promise<void> {
    const { clock, random, plan } = this.world
    return new Promise((resolve) =>
      clock.after(delayMs, () => {
        if (!this.alive) return
        if (!this.world.faulty || !random.chance(plan.chances.crash)) return resolve()
        this.world.trace?.(`${this.name} CRASHES`)
        this.crashedAt = clock.now
        this.#crash.resolve(undefined)
      }),
    )
  }

  /** Gives `undefined` if the process crashes before the work ends. */
  unlessCrashed<T>(work: Promise<T>): Promise<T | undefined> {
    return Promise.race([work, this.#crash.promise])
  }

  #connect(): Store {
    const { store, stored } = this.world
    return {
      get: (key) => this.#request('get', key, READ_FAULTS, () => store.get(key)),
      list: (query) => this.#request('list', query.prefix, READ_FAULTS, () => store.list(query)),
      put: (key, value, expected, index) =>
        this.#request('put', key, WRITE_FAULTS, async () => {
          const version = await store.put(key, value, expected, index)
          if (version !== undefined) stored.set(key, value)
          return version
        }),
    }
  }

  /** The way there and the way back are steps of their own, so other processes can act between them. */
  async #request<T>(method: string, key: string, faults: string[], perform: () => Promise<T>) {
    const { world } = this
    const fault = world.faulty && world.random.chance(world.plan.chances.storeFault) && world.random.pick(faults)
    this.hasStalled ||= fault === 'stalled'
    await this.step(fault === 'stalled' ? STALL_MS : undefined)
    const reply = fault === 'dropped' || fault === 'failed' ? undefined : await perform()
    world.trace?.(`${this.name}   ${method} ${describe(key, reply, world)}${fault ? ` ${fault.toUpperCase()}` : ''}`)
    await this.step()
    if (!fault) return reply
    this.storeFaults.push(world.clock.now)
    if (fault === 'stalled') return reply
    if (fault === 'retried') return undefined
    throw new Error(`connection to postgres://reins:${SECRET}@db was lost`)
  }
}

/** For the trace alone, which may peek at the stored format. */
function describe(key: string, reply: unknown, world: Surroundings): string {
  const shortKey = key.replace(/([0-9a-f]{6})[0-9a-f]{20,}/g, '$1')
  if (Array.isArray(reply)) return `${shortKey} -> ${reply.length} found`
  if (reply === undefined) return `${shortKey} -> nothing`
  const { data } = JSON.parse(world.stored.get(key) ?? '{}')
  if (!data?.status) return `${shortKey} -> ${JSON.stringify(data)?.slice(0, 100)}`
  return `${shortKey} -> ${data.pruned ? 'erased' : `${data.invocationId}/${data.turn}/${data.toolUseId}`} ${data.status}`
}
