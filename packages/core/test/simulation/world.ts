// What the parts of one schedule share.
import type { Approval, GateOptions } from '../../src/index.ts'
import { Fleet } from './fleet.ts'
import { buildHandler, type Core } from './handlers.ts'
import { type Act, type Call, callsOf, createTurn, type Turn } from './history.ts'
import { generatePlan, type Plan } from './plan.ts'
import type { Process } from './process.ts'
import { Random } from './random.ts'
import type { Release } from './rules.ts'

export class World extends Fleet<Release, Plan> {
  readonly canForget: boolean
  /** The main agents' turns, and every call. */
  readonly turns: Turn[]
  readonly calls: Call[]

  readonly prunings: Act<number>[] = []
  readonly revocations: (Act<boolean> & { readonly sessionId: string; readonly tool: string })[] = []
  readonly forgettings: (Act & { readonly sessionId: string })[] = []
  /** What the ledger listed when the faults stopped, and when all work had ended. */
  ledgerAfterFaults: Approval[] = []
  ledgerAtEnd: Approval[] = []
  /** What was still there after it should have been erased. */
  readonly notErased: string[] = []
  faultsStoppedAt = Number.POSITIVE_INFINITY

  constructor(core: Core, seed: number, print?: (line: string) => void) {
    const canForget = 'forget' in core.createGate({ handlers: [] })
    const random = new Random(seed)
    super(core, random, generatePlan(random, canForget), print)
    this.canForget = canForget
    this.turns = this.plan.conversations.flatMap((conversation) =>
      conversation.turns.map((calls, index) => createTurn(conversation, index + 1, calls)),
    )
    this.calls = this.turns.flatMap(callsOf)
  }

  gateOptions(process: Process<Release>): GateOptions {
    const { approvalTtlMs, answerTtlMs } = this.plan
    return { handlers: process.release.rules.map((rule) => buildHandler(rule, process)), approvalTtlMs, answerTtlMs }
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
