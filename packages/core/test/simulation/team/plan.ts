// What a seed decides about a team: its rules, its chats and how its people behave.
import type { ApprovalTerms } from '../../../src/index.ts'
import type { Plan } from '../plan.ts'
import type { Random } from '../random.ts'

export const REQUESTER = 'user'
/** From this amount on, a `tiered` rule needs one more person. Only an edit gets there. */
export const LARGE = 700

export interface Person {
  readonly by: string
  readonly roles: readonly string[]
}

/** `F1` is `f1` as another sign-in spells it. */
export const PEOPLE: readonly Person[] = [
  ...['f1', ' F1', 'f2', 'f3', 'f4', REQUESTER].map((by) => ({ by, roles: ['Finance'] })),
  { by: 'both', roles: ['finance', 'legal'] },
  { by: 'l1', roles: ['legal'] },
  { by: 'l2', roles: ['legal'] },
  { by: 'cfo', roles: [] },
  { by: 'oc', roles: ['on-call'] },
  { by: 'outsider', roles: ['sales'] },
]

export interface Asker extends ApprovalTerms {
  readonly name: string
  readonly tiered?: boolean
  /** In a background call it then keeps its first verdict. */
  readonly readsMessages?: boolean
}

export interface TeamRelease {
  readonly askers: readonly Asker[]
  /** Its workers cannot run `pay`. */
  readonly lacksTool?: boolean
}

/** One payment that a model wants. Its memo tells it from the others. */
export interface Chat {
  readonly memo: string
  readonly sessionId: string
  readonly startsAt: number
  readonly viaSubAgent: boolean
  /** How many further messages have the model propose it again. Only a background call is repeated. */
  readonly repeats: number
}

const REPLIES = ['no', 'edit', 'edit', 'bad edit', 'through the host', 'withdraw'] as const

export type Reply = (typeof REPLIES)[number] | 'yes'

export interface TeamPlan extends Pick<Plan, 'processes' | 'latencyMs' | 'chances'> {
  readonly releases: readonly TeamRelease[]
  readonly conversations: readonly Chat[]
  readonly background: boolean
  readonly replies: readonly Reply[]
  /** The most payments in one session. */
  readonly limit?: number
  readonly prunes: boolean
}

function generateAsker(random: Random, name: string, background: boolean): Asker {
  const approvers = {
    roles: [name],
    ...(random.chance(0.2) && { ids: ['CFO'] }),
    count: name === 'finance' ? random.between(1, 2) : 1,
    requester: random.chance(0.15),
  }
  const escalate = { afterMs: random.between(20, 300), approvers: { roles: ['on-call'] } }
  return {
    ...{ name, approvers, background, tiered: random.chance(0.4), readsMessages: random.chance(0.12) },
    ttlMs: random.chance(0.2) ? random.between(100, 1500) : undefined,
    escalate: random.chance(0.3) ? escalate : undefined,
  }
}

/** A later release only ever asks for more. */
function laterReleases(random: Random, first: TeamRelease, background: boolean): TeamRelease[] {
  const [finance, ...others] = first.askers
  const stricter = { ...finance, approvers: { ...finance.approvers, count: finance.approvers.count + 1 } }
  return random.pick([
    [],
    [],
    [{ askers: [stricter, ...others] }],
    [{ askers: [finance, others[0] ?? { ...generateAsker(random, 'legal', background), readsMessages: false }] }],
    [{ ...first, lacksTool: true }, first],
  ])
}

export function generateTeamPlan(random: Random): TeamPlan {
  const background = random.chance(0.6)
  const names = random.chance(0.3) ? ['finance', 'legal'] : ['finance']
  const first = { askers: names.map((name) => generateAsker(random, name, background)) }
  return {
    releases: [first, ...laterReleases(random, first, background)],
    conversations: Array.from({ length: random.between(1, 3) }, (_, index) => ({
      memo: `memo-${index + 1}`,
      sessionId: random.chance(0.85) ? 's1' : 's2',
      startsAt: random.between(0, index * 150),
      viaSubAgent: random.chance(0.2),
      repeats: background ? random.pick([0, 1, 2, 4]) : 0,
    })),
    background,
    replies: ['yes', 'yes', 'yes', 'yes', 'yes', ...REPLIES.filter(() => random.chance(0.3))],
    limit: random.chance(0.25) ? random.between(1, 2) : undefined,
    prunes: random.chance(0.15),
    processes: random.between(1, 3),
    latencyMs: [1, random.pick([2, 6])],
    chances: {
      storeFault: random.pick([0, 0, 0.02, 0.08]),
      crash: random.pick([0, 0, 0.002, 0.01]),
      race: random.pick([0, 0.5]),
    },
  }
}
