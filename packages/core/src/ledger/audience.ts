// Who may see a call, and under which names it is indexed so that each of them finds it. Everything here is pure.
import type { Viewer } from '../api/inbox.ts'
import type { People } from '../api/terms.ts'
import { comparable } from '../evaluation/terms.ts'
import { type CallRecord, isAsking } from './call-record.ts'
import { fits, hasRule, type Rule, requesterOf, rulesOf, samePerson } from './rules.ts'

const ANYONE = 'anyone'

/** Each costs a write on S3, so a call with more is indexed for anyone, and sorted out when it is read. */
const MAX_AUDIENCES = 50

export const isUnderRule = ({ rounds, queued }: CallRecord): boolean =>
  hasRule(queued) || rounds.some(({ questions }) => hasRule(questions))

export const isRequester = (record: CallRecord, { by }: Viewer): boolean =>
  samePerson(by, requesterOf(record.principal))

/** Until when a round could be answered, which decides whether it had escalated. */
function openUntil(record: CallRecord, round: number, now: number): number {
  const answer = record.rounds[round]?.answer
  if (answer) return answer.at
  if (isAsking(record)) return now
  // An answer at the very time of an expiry is too late.
  return record.status === 'expired' ? record.updatedAt - 1 : record.updatedAt
}

export function maySee(record: CallRecord, viewer: Viewer | undefined, now: number): boolean {
  if (!viewer || viewer.auditor || !isUnderRule(record) || isRequester(record, viewer)) return true
  const fitsAny = (questions: CallRecord['queued'], at: number): boolean =>
    rulesOf(record, questions).some((rule) => fits(rule, { ...viewer, at }))
  return (
    fitsAny(record.queued, Number.NEGATIVE_INFINITY) ||
    record.rounds.some(({ questions }, round) => fitsAny(questions, openUntil(record, round, now)))
  )
}

const asPerson = (name: string): string => `id ${comparable(name)}`

function namesOf({ ids, roles }: People): string[] {
  if (!ids && !roles) return [ANYONE]
  return [...(ids ?? []).map(asPerson), ...(roles ?? []).map((role) => `role ${comparable(role)}`)]
}

const asRequester = (name: string): string => `requester ${comparable(name)}`

/** The names under which a person looks for calls. */
export function audiencesOfViewer({ by, roles }: Viewer, withOwnRequests: boolean): string[] {
  return [...new Set([ANYONE, ...namesOf({ ids: [by], roles }), ...(withOwnRequests ? [asRequester(by)] : [])])]
}

/** Those that had begun when a round closed. A question that was answered in time has not escalated. */
export function escalationsBy(record: CallRecord, round: number, now: number): NonNullable<Rule['escalation']>[] {
  const until = openUntil(record, round, now)
  return rulesOf(record, record.rounds[round]?.questions ?? []).flatMap(({ escalation }) =>
    escalation && escalation.at <= until ? [escalation] : [],
  )
}

/** The names under which a pending call is found. One that an escalation adds comes with the time from which it counts. */
export function audiencesOfCall(record: CallRecord): { readonly name: string; readonly from?: number }[] {
  const rules = rulesOf(record, [...record.rounds.flatMap(({ questions }) => questions), ...record.queued])
  const requester = requesterOf(record.principal)
  const isOpenToRequester = !record.rounds.at(-1)?.votes
  const escalations = record.rounds.flatMap((_, round) => escalationsBy(record, round, Number.POSITIVE_INFINITY))
  const audiences = [
    ...rules.flatMap(({ approvers }) => namesOf(approvers).map((name) => ({ name }))),
    ...escalations.flatMap(({ approvers, at }) => namesOf(approvers).map((name) => ({ name, from: at }))),
    ...(requester === undefined ? [] : [{ name: isOpenToRequester ? asPerson(requester) : asRequester(requester) }]),
  ]
  const distinct = new Map(audiences.map((audience) => [JSON.stringify(audience), audience]))
  return distinct.size > MAX_AUDIENCES ? [{ name: ANYONE }] : [...distinct.values()]
}
