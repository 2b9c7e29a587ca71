// What the parts of one schedule share.
import type { Approval, Store } from '../../src/index.ts'
import { Clock } from './clock.ts'
import type { Core } from './handlers.ts'
import { type Act, type Call, callsOf, createTurn, type Turn } from './history.ts'
import { generatePlan, type Plan } from './plan.ts'
import { Process, type Surroundings } from './process.ts'
import { Random } from './random.ts'
import type { Release } from './rules.ts'

export class World implements Surroundings {
  readonly core: Core
  readonly canForget: boolean
  readonly random: Random
  readonly clock = new Clock()
  readonly plan: Plan
  readonly store: Store
  readonly stored = new Map<string, string>()
  readonly trace?: (line: string) => void
  /** The main agents' turns, and every call. */
  readonly turns: Turn[]
  readonly calls: Call[]
  /** Every process that was ever started. */
  readonly processes: Process[] = []
  release: Release
  faulty = true

  readonly acts: Act[] = []
  readonly prunings: Act<number>[] = []
  readonly revocations: (Act<boolean> & { readonly sessionId: string; readonly tool: string })[] = []
  readonly forgettings: (Act & { readonly sessionId: string })[] = []
  /** What the ledger listed when the faults stopped, and when all work had ended. */
  ledgerAfterFaults: Approval[] = []
  ledgerAtEnd: Approval[] = []
  /** What was still there after it should have been erased. */
  readonly notErased: string[] = []
  /** Errors that reached no caller. */
  readonly escapedErrors: unknown[] = []
  faultsStoppedAt = Number.POSITIVE_INFINITY
  /** False if the schedule stalled, or never came to rest. */
  finished = false

  readonly #serving: Process[] = []
  readonly #tasks: Promise<unknown>[] = []

  constructor(core: Core, seed: number, print?: (line: string) => void) {
    this.core = core
    this.canForget = 'forget' in core.createGate({ handlers: [] })
    this.random = new Random(seed)
    this.plan = generatePlan(this.random, this.canForget)
    this.release = this.plan.releases[0]
    this.store = core.memoryStore()
    this.trace = print && ((line) => print(`${String(this.clock.now).padStart(6)}  ${line}`))
    this.turns = this.plan.conversations.flatMap((conversation) =>
      conversation.turns.map((calls, index) => createTurn(conversation, index + 1, calls)),
    )
    this.calls = this.turns.flatMap(callsOf)
  }

  /** One that has crashed is replaced. After a deploy the old release serves on for a while beside the new. */
  anyProcess(): Process {
    const place = this.random.between(0, this.plan.processes - 1)
    const process = this.#serving[place]
    const retires = () => process.release !== this.release && (!this.faulty || this.random.chance(0.6))
    if (!process?.alive || retires()) {
      this.#serving[place] = new Process(this, `p${this.processes.length + 1}`)
      this.processes.push(this.#serving[place])
    }
    return this.#serving[place]
  }

  /** Starts work that nobody awaits. */
  later(delayMs: number, work: () => unknown): void {
    this.#tasks.push(this.clock.sleep(delayMs).then(work))
  }

  /** Resolves once all such work has ended, with whatever it started in turn. */
  async idle(): Promise<void> {
    while (this.#tasks.length > 0) await Promise.all(this.#tasks.splice(0))
  }

  callOf({ invocationId, turn, toolUse }: Approval): Call {
    const label = `${invocationId}/${turn}/${toolUse.toolUseId}`
    const call = this.calls.find((candidate) => candidate.label === label)
    if (!call) throw new Error(`The ledger holds ${label}, which nobody proposed.`)
    return call
  }

  /** Notes that the ledger has shown this approval to someone. */
  saw(approval: Approval): void {
    const call = this.callOf(approval)
    call.recordedAt = Math.min(call.recordedAt, this.clock.now)
    if (approval.questions.length > 0) call.askedAt = Math.min(call.askedAt, this.clock.now)
  }
}
