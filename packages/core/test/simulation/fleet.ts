// What every kind of schedule runs on: a clock, a store, the processes that serve, and work that nobody awaits.
import { setImmediate } from 'node:timers/promises'
import type { Gate, GateOptions, ReinsError, Store } from '../../src/index.ts'
import { Clock, replaceGlobals } from './clock.ts'
import type { Core } from './handlers.ts'
import { type Act, metStoreFault, NEVER } from './history.ts'
import type { Plan } from './plan.ts'
import { Process, type Surroundings } from './process.ts'
import type { Random } from './random.ts'

type FleetPlan<Release> = Pick<Plan, 'processes' | 'latencyMs' | 'chances'> & { readonly releases: readonly Release[] }

export abstract class Fleet<Release, OwnPlan extends FleetPlan<Release>> implements Surroundings {
  readonly core: Core
  readonly random: Random
  readonly clock = new Clock()
  readonly plan: OwnPlan
  readonly store: Store
  readonly stored = new Map<string, string>()
  readonly trace?: (line: string) => void
  /** Every process that was ever started. */
  readonly processes: Process<Release>[] = []
  readonly acts: Act[] = []
  /** Errors that reached no caller. */
  readonly escapedErrors: unknown[] = []
  /** The latest to be deployed. */
  release: Release
  faulty = true
  /** False if the schedule stalled, or never came to rest. */
  finished = false

  readonly #serving: Process<Release>[] = []
  readonly #tasks: Promise<unknown>[] = []

  constructor(core: Core, random: Random, plan: OwnPlan, print?: (line: string) => void) {
    this.core = core
    this.random = random
    this.plan = plan
    this.release = plan.releases[0]
    this.store = core.memoryStore()
    this.trace = print && ((line) => print(`${String(this.clock.now).padStart(6)}  ${line}`))
  }

  abstract gateOptions(process: Process<Release>): GateOptions

  /** One that has crashed is replaced. After a deploy the old release serves on for a while beside the new. */
  anyProcess(): Process<Release> {
    const place = this.random.between(0, this.plan.processes - 1)
    const process = this.#serving[place]
    const retires = () => process.release !== this.release && (!this.faulty || this.random.chance(0.6))
    if (!process?.alive || retires()) {
      const name = `p${this.processes.length + 1}`
      this.trace?.(`${name} starts with release ${this.plan.releases.indexOf(this.release) + 1}`)
      this.#serving[place] = new Process(this, name, this.release, (self) => this.gateOptions(self))
      this.processes.push(this.#serving[place])
    }
    return this.#serving[place]
  }

  /** Does one thing through some process's gate, and notes what the person could tell of its effect. */
  async act<Value>(what: string, work: (gate: Gate, process: Process<Release>) => Promise<Value>) {
    const process = this.anyProcess()
    const noted: Act<Value> = { process, startedAt: this.clock.now, endedAt: NEVER, result: 'unknown' }
    this.trace?.(`${process.name} begins to ${what}`)
    try {
      noted.value = await process.unlessCrashed(work(process.gate, process))
      if (process.alive) noted.result = 'acknowledged'
    } catch (error) {
      noted.error = error as ReinsError
      if (!metStoreFault(noted)) noted.result = 'refused'
    }
    noted.endedAt = this.clock.now
    this.acts.push(noted)
    this.trace?.(`${process.name} ${what}: ${noted.result}${noted.error ? ` (${noted.error})` : ''}`)
    return noted
  }

  /** Starts work that nobody awaits. */
  later(delayMs: number, work: () => unknown): void {
    this.#tasks.push(this.clock.sleep(delayMs).then(work))
  }

  /** Resolves once all such work has ended, with whatever it started in turn. */
  async idle(): Promise<void> {
    while (this.#tasks.length > 0) await Promise.all(this.#tasks.splice(0))
  }

  /** Runs a whole schedule on the virtual clock. */
  async play(schedule: () => Promise<void>): Promise<void> {
    const escaped = (error: unknown) => this.escapedErrors.push(error)
    process.on('unhandledRejection', escaped)
    const restoreGlobals = replaceGlobals(this.clock, this.random)
    try {
      if (!(await this.clock.drive(schedule()))) this.trace?.('the schedule is stuck')
    } catch (error) {
      this.escapedErrors.push(error)
    } finally {
      restoreGlobals()
    }
    // Node reports a rejection that nobody handled only once the event loop turns.
    await setImmediate()
    process.off('unhandledRejection', escaped)
  }
}
