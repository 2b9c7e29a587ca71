// Approver rules: who may answer a question, and whether enough of them have. Everything here is pure.
import type { Question, RecordedAnswer } from '../api/approval.ts'
import type { ApprovalTerms, Approvers, People } from '../api/terms.ts'
import type { Principal } from '../api/values.ts'
import { comparable } from '../evaluation/terms.ts'
import { type CallRecord, type Round, sameQuestion } from './call-record.ts'

/** A vote, or someone who might cast one at that time. */
type Voter = Pick<RecordedAnswer, 'by' | 'roles' | 'at'>

/** One set of approvers, as it applies to one call. */
export interface Rule {
  readonly approvers: Approvers
  readonly requester: string | undefined
  readonly escalation?: { readonly at: number; readonly approvers: People }
}

export const termsOf = (questions: readonly Question[]): ApprovalTerms[] =>
  questions.flatMap((question) => [question, ...(question.also ?? [])])

export const hasRule = (questions: readonly Question[]): boolean => termsOf(questions).some((terms) => terms.approvers)

export function requesterOf(principal: Principal | undefined): string | undefined {
  const id = typeof principal === 'object' ? principal.id : principal
  const name = typeof id === 'string' || typeof id === 'number' ? String(id) : ''
  return name.trim() ? name : undefined
}

export const samePerson = (a: string, b: string | undefined): boolean =>
  b !== undefined && comparable(a) === comparable(b)

/** Without a name, nothing could keep the requester from approving. */
export const needsNamedRequester = (questions: readonly Question[]): boolean =>
  termsOf(questions).some(({ approvers }) => approvers && !approvers.requester)

const asks = (round: Round, question: Question): boolean =>
  round.questions.some((asked) => sameQuestion(question, asked))

/** It is counted from the first time of asking, so that neither an edit nor a stricter rule puts it off. */
function escalationOf(record: CallRecord, question: Question, { escalate }: ApprovalTerms): Rule['escalation'] {
  const askedAt = record.rounds.find((round) => asks(round, question))?.askedAt ?? record.createdAt
  return escalate && { at: askedAt + escalate.afterMs, approvers: escalate.approvers }
}

export function rulesOf(record: CallRecord, questions: readonly Question[]): Rule[] {
  const requester = requesterOf(record.principal)
  return questions.flatMap((question) =>
    termsOf([question]).flatMap((terms) => {
      const { approvers } = terms
      return approvers ? [{ approvers, requester, escalation: escalationOf(record, question, terms) }] : []
    }),
  )
}

/** When the last round's questions escalate, earliest first. */
export function escalationTimes(record: CallRecord): number[] {
  const times = (record.rounds.at(-1)?.questions ?? []).flatMap((question) =>
    termsOf([question]).flatMap((terms) => escalationOf(record, question, terms)?.at ?? []),
  )
  return times.sort((a, b) => a - b)
}

function isAmong({ ids, roles }: People, voter: Voter): boolean {
  if (!ids && !roles) return true
  const holds = (role: string): boolean => voter.roles?.some((held) => comparable(held) === comparable(role)) === true
  return ids?.some((id) => samePerson(id, voter.by)) === true || roles?.some(holds) === true
}

export function fits({ approvers, requester, escalation }: Rule, vote: Voter): boolean {
  if (!approvers.requester && (requester === undefined || samePerson(vote.by, requester))) return false
  if (isAmong(approvers, vote)) return true
  return escalation !== undefined && vote.at >= escalation.at && isAmong(escalation.approvers, vote)
}

/** `votes` are those of different people. */
function missing(rule: Rule, votes: readonly RecordedAnswer[]): number {
  return Math.max(0, (rule.approvers.count ?? 1) - votes.filter((vote) => fits(rule, vote)).length)
}

export const areMet = (rules: readonly Rule[], votes: readonly RecordedAnswer[]): boolean =>
  rules.every((rule) => missing(rule, votes) === 0)

/** Whether this person's yes would bring some rule closer to being met. */
export function wouldCount(rules: readonly Rule[], votes: readonly RecordedAnswer[], voter: Voter): boolean {
  const own = votes.find(({ by }) => samePerson(by, voter.by))
  return rules.some((rule) => missing(rule, votes) > 0 && fits(rule, voter) && !(own && fits(rule, own)))
}

/** The round in which a question was last answered, unless an edit has since voided that. */
export function standingRound(record: CallRecord, question: Question): Round | undefined {
  const round = record.rounds.findLast((each) => asks(each, question))
  return round?.answer && round.covers === record.digest ? round : undefined
}

/** An answer from before there was a rule counts as a vote, if the application vouched for who gave it. */
export function votesIn(round: Round | undefined): readonly RecordedAnswer[] {
  if (round?.votes) return round.votes
  const isYes = round?.vouched && round.questions.every(({ kind }) => kind === 'confirm')
  return isYes && round.answer ? [{ ...round.answer, input: undefined }] : []
}

function describePeople(groups: readonly People[]): string {
  if (groups.some(({ roles, ids }) => !roles && !ids)) return ''
  const roles = groups.flatMap((people) => people.roles ?? [])
  const ids = groups.flatMap((people) => people.ids ?? [])
  const ways = [
    roles.length > 0 && `with the role ${roles.join(' or ')}`,
    ids.length > 0 && `named ${ids.join(' or ')}`,
  ]
  return ` ${ways.filter(Boolean).join(' or ')}`
}

/** Whom the last round still waits for, in words. */
export function waitsFor(record: CallRecord, now: number): string {
  const { questions = [], votes = [] } = record.rounds.at(-1) ?? {}
  const describe = (rule: Rule): string[] => {
    const { approvers, escalation } = rule
    const count = missing(rule, votes)
    if (count === 0) return []
    const more = count < (approvers.count ?? 1) ? ' more' : ''
    const who = describePeople(escalation && now >= escalation.at ? [approvers, escalation.approvers] : [approvers])
    const other = who || approvers.requester ? '' : ' other than the requester'
    return [`${count}${more} ${count === 1 ? 'person' : 'people'}${who}${other}`]
  }
  return [...new Set(rulesOf(record, questions).flatMap(describe))].join(', and ')
}
