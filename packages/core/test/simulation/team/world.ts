// A team's handlers, and what happened as people, tools and recipients saw it. The laws read nothing else.
import type { Approval, ApprovalEvent, Approvers, GateOptions, Handler, ToolInput } from '../../../src/index.ts'
import { Fleet } from '../fleet.ts'
import type { Core } from '../handlers.ts'
import type { Act } from '../history.ts'
import type { Process } from '../process.ts'
import { Random } from '../random.ts'
import { type Asker, generateTeamPlan, LARGE, type Person, type TeamPlan, type TeamRelease } from './plan.ts'

export const RECIPIENTS = ['chat', 'flaky']

export interface Vote extends Act<Approval> {
  readonly person: Person
  readonly shown: Approval
  readonly approves: boolean
  /** The amount that the person said yes to. */
  readonly amount: unknown
}

export interface Payment {
  /** Nothing for a paused call, which is the only one with its memo. */
  readonly callId?: string
  readonly input: ToolInput
  readonly process: Process<TeamRelease>
  readonly startedAt: number
}

/** The ids of a call's later questions add a suffix. */
export const callIdOf = ({ id }: { id: string }): string => id.split('-')[0]

export function approversFor({ approvers, tiered }: Asker, amount: unknown): Approvers {
  return tiered && Number(amount) >= LARGE ? { ...approvers, count: approvers.count + 1 } : approvers
}

export class Team extends Fleet<TeamRelease, TeamPlan> {
  readonly votes: Vote[] = []
  readonly payments: Payment[] = []
  readonly deliveries: { readonly to: string; readonly event: ApprovalEvent }[] = []
  /** Each approval that a host or a person has been shown. */
  readonly seen: Approval[] = []
  readonly modelRequests: (Act<string> & { readonly sessionId: string })[] = []
  /** By session, the results that said that a call waits. */
  readonly histories = new Map<string, string[]>()
  /** The memos of the chats whose agent has had its first outcome, and of those that have had a final one. */
  readonly begun = new Set<string>()
  readonly closed = new Set<string>()
  readonly reconciled: Approval[] = []
  /** What each session's last model request held. */
  readonly lastRequests = new Map<string, string>()

  constructor(core: Core, seed: number, print?: (line: string) => void) {
    const random = new Random(seed)
    super(core, random, generateTeamPlan(random), print)
  }

  gateOptions({ release }: Process<TeamRelease>): GateOptions {
    const { confirm, deny, proceed } = this.core
    const { limit = Number.POSITIVE_INFINITY, background } = this.plan
    const onPay = (name: string, judge: Handler['beforeToolCall']): Handler => ({
      name,
      beforeToolCall: (event) => (event.toolUse.name === 'pay' ? judge(event) : proceed()),
    })
    const askers = release.askers.map((asker) =>
      onPay(asker.name, (event) => {
        if (asker.readsMessages && event.messages.length > 1000) return deny('too long')
        const { ttlMs, escalate } = asker
        return confirm('Pay?', {
          approvers: approversFor(asker, event.toolUse.input.amount),
          ttlMs,
          escalate,
          background,
        })
      }),
    )
    const counter = onPay('limit', ({ state }) => {
      const used = state.session.get<number>('used') ?? 0
      if (used >= limit) return deny('limit')
      state.session.set('used', used + 1)
      return proceed()
    })
    return { handlers: this.plan.limit ? [counter, ...askers] : askers, events: !background }
  }
}
