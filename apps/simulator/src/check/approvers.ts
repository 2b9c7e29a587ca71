// Rules are made inside handlers, so the check learns them from the questions of earlier runs, and makes up people to suit.
import type { Approval, ApprovalTerms, People, Principal } from '@reins/core'
import * as fc from 'fast-check'
import type { Samples } from '../config.ts'
import { comparable, requesterOf, samePerson } from '../names.ts'
import type { AnswerStep, Exchange } from '../scenario/schema.ts'
import { from, list, oneIn, type Plan } from './runs.ts'

type Person = Pick<AnswerStep, 'by' | 'roles'>

/** A rule may name someone new in each question, such as the requester's manager. */
const MAX_NAMES = 20
const MAX_VOTES = 20

export const termsOf = ({ questions }: Approval): ApprovalTerms[] =>
  questions.flatMap((question) => [question, ...(question.also ?? [])])

function isAmong({ ids, roles }: People, person: { by: string; roles?: readonly string[] }): boolean {
  if (!ids && !roles) return true
  const held = person.roles?.map(comparable) ?? []
  return !!ids?.some((id) => samePerson(id, person.by)) || !!roles?.some((role) => held.includes(comparable(role)))
}

/** A rule of this call that the sample approvers cannot meet. An invariant about such calls holds only since none runs. */
export function ruleOutOfReach(approval: Approval, samples: Samples['approvers']): ApprovalTerms['approvers'] {
  if (!samples) return undefined
  const requester = requesterOf(approval.principal)
  return termsOf(approval).find(({ approvers, escalate }) => {
    if (!approvers) return false
    const people = approvers.requester && requester !== undefined ? [...samples, { by: requester }] : samples
    const eligible = people.filter((who) => isAmong(approvers, who) || (escalate && isAmong(escalate.approvers, who)))
    return new Set(eligible.map(({ by }) => comparable(by))).size < (approvers.count ?? 1)
  })?.approvers
}

export class Approvers {
  readonly #samples: readonly Person[] | undefined
  readonly #roles = new Set<string>()
  readonly #ids = new Set<string>()
  /** The times at which a question escalates or expires. */
  readonly #waitsMs = new Set<number>()
  /** The most votes that any question could need. It is 0 until a rule has been seen. */
  #votes = 0
  #hasBackground = false

  constructor({ approvers }: Samples = {}) {
    this.#samples = approvers?.map(({ by, roles }) => ({ by, roles: roles && [...roles] }))
  }

  learn(questions: readonly Approval[]): void {
    const keep = <T>(known: Set<T>, values: readonly (T | undefined)[] = []) => {
      for (const value of values) if (value !== undefined && known.size < MAX_NAMES) known.add(value)
    }
    for (const approval of questions) {
      this.#hasBackground ||= approval.background === true
      let votes = 0
      for (const { approvers, escalate, ttlMs } of termsOf(approval)) {
        for (const people of [approvers, escalate?.approvers]) {
          keep(this.#roles, people?.roles)
          keep(this.#ids, people?.ids)
        }
        keep(this.#waitsMs, [escalate?.afterMs, ttlMs].filter(Number.isFinite))
        if (approvers) votes += approvers.count ?? 1
      }
      this.#votes = Math.min(MAX_VOTES, Math.max(this.#votes, votes))
    }
  }

  /** Says who gives each of the plan's answers, and adds the votes, waits and worker rounds that the rules call for. */
  async cast(plan: Plan, seed: number): Promise<Plan> {
    const exchanges = plan.map((exchange) =>
      fc
        .tuple(...exchange.answers.map((step) => this.#stepsFor(step, exchange)))
        .map((steps) => ({ ...exchange, answers: steps.flat() })),
    )
    const [cast] = await fc.sample(fc.noBias(fc.tuple(...exchanges)), { seed, numRuns: 1 })
    return cast as Plan
  }

  #stepsFor(step: AnswerStep, { principal }: Exchange): fc.Arbitrary<AnswerStep[]> {
    if (step.restart || step.silence || step.waitMs !== undefined) return fc.constant([step])
    const person = this.#person(requesterOf(principal as Principal))
    const own = person.map((who): AnswerStep => ({ ...step, ...who }))
    const yes = person.map((who): AnswerStep => ({ approve: true, ...who }))
    const needsVotes = this.#votes > 0 && (step.approve || step.edit)
    const votes = list(yes, needsVotes ? [0, this.#votes - 1, this.#votes, 2 * this.#votes] : [0])
    const wait = this.#waitsMs.size > 0 ? oneIn(6, fc.record({ waitMs: from([...this.#waitsMs]) })) : NOTHING
    const worker = this.#hasBackground ? oneIn(2, fc.constant({ worker: true } as const)) : NOTHING
    return fc.tuple(wait, own, votes, worker).map((steps) => steps.flat().filter((each) => each !== undefined))
  }

  /** Mostly people whom some rule names, and at times the requester. Made-up people may hold every role at once. */
  #person(requester: string | undefined): fc.Arbitrary<Person> {
    const others = from(this.#samples ?? this.#madeUp())
    if (requester === undefined) return others
    const sample = this.#samples?.find(({ by }) => samePerson(by, requester))
    const roles = this.#samples ? sample?.roles : this.#allRoles
    return fc.oneof({ weight: 5, arbitrary: others }, { weight: 1, arbitrary: fc.constant({ by: requester, roles }) })
  }

  get #allRoles(): string[] | undefined {
    return this.#roles.size > 0 ? [...this.#roles] : undefined
  }

  #madeUp(): Person[] {
    const numbered = (name: string, roles?: string[]): Person[] =>
      Array.from({ length: this.#votes }, (_, i) => ({ by: `${name}-${i + 1}`, roles }))
    const named = [
      ...[...this.#roles].flatMap((role) => numbered(role, [role])),
      ...(this.#roles.size > 1 ? numbered('all-roles', this.#allRoles) : []),
      ...[...this.#ids].flatMap((by) => [{ by }, { by, roles: this.#allRoles }]),
    ]
    // The first gives no name, as an answer in a scenario need not.
    return [{}, ...named, ...named, ...numbered('anyone').slice(1)]
  }
}

const NOTHING = fc.constant(undefined)
