// The ledger's steps. Each is pure: a record in, the next record out, or an error and no change.
import type { Question, RecordedAnswer } from '../api/approval.ts'
import type { Cause } from '../api/decision.ts'
import { ReinsError } from '../api/errors.ts'
import type { Reconciliation } from '../api/gate.ts'
import type { Json, ToolInput } from '../api/values.ts'
import { canonical, changedPaths, same } from '../json.ts'
import { type CallRecord, isAsking, isWaiting, type Round, type StoredResult } from './call-record.ts'

const word = (response: Json): string => (typeof response === 'string' ? response.trim().toLowerCase() : '')
export const isYes = (response: Json): boolean => response === true || ['y', 'yes'].includes(word(response))
export const isTrust = (response: Json): boolean => ['t', 'trust'].includes(word(response))

/** What a response says, so that `true` and `" Yes"` are one answer. Only its asker can read a custom one. */
export function meaning(round: Round, response: Json): string {
  if (response === false) return 'no'
  if (round.questions.some(({ kind }) => kind !== 'confirm')) return canonical(response)
  if (isTrust(response) && round.questions.some(({ trust }) => trust)) return 'trust'
  return isYes(response) ? 'yes' : 'no'
}

const UNRUN = { rejected: 'rejected', expired: 'expired', cancelled: 'cancelled' } as const

/** Ends a call that did not run. */
export function end(record: CallRecord, cause: Cause, message: string, now: number): CallRecord {
  const status = cause in UNRUN ? UNRUN[cause as keyof typeof UNRUN] : 'blocked'
  return { ...record, status, cause, message, queued: [], updatedAt: now }
}

export function reject(record: CallRecord, now: number): CallRecord {
  const reason = record.rounds.at(-1)?.answer?.reason
  const message = `CONFIRMATION_FAILED: the call to ${record.name} was not approved.${reason ? ` Reason: ${reason}` : ''}`
  return end(record, 'rejected', message, now)
}

export const cancellation = (reason: string): string => `CANCELLED: the call did not run. Reason: ${reason}`

export function cancel(record: CallRecord, reason: string, now: number): CallRecord {
  return isWaiting(record) ? end(record, 'cancelled', cancellation(reason), now) : record
}

export function expireIfDue(record: CallRecord, now: number): CallRecord {
  if (!isAsking(record) || now < (record.rounds.at(-1)?.expiresAt ?? Number.POSITIVE_INFINITY)) return record
  return end(record, 'expired', `CONFIRMATION_FAILED: the approval of ${record.name} expired without an answer.`, now)
}

export function ask(
  record: CallRecord,
  next: { questions: readonly Question[]; queued: readonly Question[]; inline?: boolean },
  now: number,
  ttlMs: number,
): CallRecord {
  const { questions, queued, inline } = next
  const expiresAt = Number.isFinite(ttlMs) ? now + ttlMs : undefined
  const round: Round = { questions, shown: record.digest, covers: record.digest, inline, expiresAt }
  return { ...record, status: 'pending', rounds: [...record.rounds, round], queued, updatedAt: now }
}

export function changeRound(record: CallRecord, change: Partial<Round>): CallRecord {
  return { ...record, rounds: record.rounds.with(-1, { ...(record.rounds.at(-1) as Round), ...change }) }
}

/** `digests` are those of what the person says they saw, and of their edit. */
export function answer(
  record: CallRecord,
  index: number,
  given: RecordedAnswer,
  digests: { shown?: string; edit?: string } = {},
): CallRecord {
  const round = record.rounds[index]
  if (!round) throw new ReinsError('not_found', `The call ${record.id} has no such question.`)
  if (digests.shown !== undefined && digests.shown !== round.shown) {
    throw new ReinsError(
      'digest_mismatch',
      'The answer is for other arguments than this approval holds. Look at it again.',
    )
  }
  const says = meaning(round, given.response)
  const input = says === 'no' || digests.edit === round.shown ? undefined : given.input
  if (round.answer) {
    if (meaning(round, round.answer.response) === says && same(round.answer.input, input)) return record
    throw new ReinsError(
      'already_decided',
      `${round.answer.by} already gave a different answer. The call is ${record.status}.`,
    )
  }
  if (record.status !== 'pending') {
    const code = record.status === 'expired' || record.status === 'cancelled' ? record.status : 'wrong_status'
    throw new ReinsError(code, `The approval is ${record.status}, so it can no longer be answered.`)
  }
  if (input && record.idempotencyKey) {
    throw new ReinsError('invalid_input', 'The tool has already started, so its arguments cannot be edited.')
  }
  const answered = changeRound({ ...record, status: 'answered', updatedAt: given.at }, { answer: { ...given, input } })
  return says === 'no' ? reject(answered, given.at) : answered
}

export function edit(record: CallRecord, input: ToolInput, digest: string): CallRecord {
  const paths = changedPaths(record.input, input)
  const union = (earlier: readonly string[] = []): string[] => [...new Set([...earlier, ...paths])]
  return changeRound(
    { ...record, input, digest, changed: union(record.changed), edited: union(record.edited) },
    { covers: digest },
  )
}

export function askAgain(record: CallRecord): CallRecord {
  const { questions, shown } = record.rounds.at(-1) as Round
  return changeRound({ ...record, queued: [...questions, ...record.queued] }, { covers: shown })
}

export const sameQuestion = (a: Pick<Question, 'handler' | 'kind' | 'name'>, b: Question): boolean =>
  a.handler === b.handler && a.name === b.name && (a.kind === 'tool') === (b.kind === 'tool')

/** The answer that a question has had. A later edit voids it, since it was given for other arguments. */
export function answerTo(
  record: CallRecord,
  question: Pick<Question, 'handler' | 'kind' | 'name'>,
): RecordedAnswer | undefined {
  const serves = (round: Round): boolean =>
    round.covers === record.digest && round.questions.some((asked) => sameQuestion(question, asked))
  return record.rounds.findLast(serves)?.answer
}

export function start(record: CallRecord, now: number): CallRecord {
  return { ...record, status: 'running', waitingFor: undefined, updatedAt: now }
}

export function finish(record: CallRecord, result: StoredResult, now: number): CallRecord {
  return { ...record, status: 'done', result, state: {}, updatedAt: now }
}

export function reconcile(record: CallRecord, { by, ran, result, reason }: Reconciliation, now: number): CallRecord {
  if (record.status !== 'running') {
    const who = record.reconciled ? ` ${record.reconciled.by} has reconciled it.` : ''
    throw new ReinsError(
      'wrong_status',
      `Only a call in doubt can be reconciled, and this one is ${record.status}.${who}`,
    )
  }
  const noted = { ...record, reconciled: { by, at: now, reason } }
  if (!ran) return end(noted, 'cancelled', cancellation(reason ?? 'a person checked after a failure.'), now)
  const value = result === undefined ? 'A person confirmed that the call ran. Its result was lost.' : result
  const block =
    typeof value === 'string' ? { type: 'text' as const, text: value } : { type: 'json' as const, json: value }
  return finish(noted, { status: 'success', content: [block] }, now)
}
