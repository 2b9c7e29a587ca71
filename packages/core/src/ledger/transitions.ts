// The ledger's steps. Each is pure: a record in, the next record out, or an error and no change.
import type { Question, RecordedAnswer } from '../api/approval.ts'
import type { Cause } from '../api/decision.ts'
import { ReinsError } from '../api/errors.ts'
import type { Reconciliation } from '../api/gate.ts'
import type { Json, ToolInput } from '../api/values.ts'
import { canonical, differences, pathText, same, valueAt } from '../json.ts'
import { type CallRecord, isAsking, isWaiting, type Round, runBy, type StoredResult } from './call-record.ts'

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

const DID_NOT_RUN = 'CANCELLED: the call did not run.'

/** Without this the model would take it that nothing has happened, and might have it all done again. */
export function ranInsideNote(tools: readonly string[] = []): string | undefined {
  return tools.length > 0 ? `Before it stopped, its sub-agents ran ${tools.join(', ')}. That is not undone.` : undefined
}

/** Ends a call that did not run, or that paused and did not go on. */
export function end(record: CallRecord, cause: Cause, message: string, now: number): CallRecord {
  const status = cause in UNRUN ? UNRUN[cause as keyof typeof UNRUN] : 'blocked'
  const note = ranInsideNote(record.ranInside)
  const told = note ? `${message.replace(DID_NOT_RUN, 'CANCELLED: the call did not finish.')}\n${note}` : message
  return { ...record, status, cause, message: told, queued: [], updatedAt: now }
}

export function reject(record: CallRecord, now: number): CallRecord {
  const reason = record.rounds.at(-1)?.answer?.reason
  const message = `CONFIRMATION_FAILED: the call to ${record.name} was not approved.${reason ? ` Reason: ${reason}` : ''}`
  return end(record, 'rejected', message, now)
}

export const cancellation = (reason: string): string => `${DID_NOT_RUN} Reason: ${reason}`

export function cancel(record: CallRecord, reason: string, now: number): CallRecord {
  return isWaiting(record) ? end(record, 'cancelled', cancellation(reason), now) : record
}

/** The call counts as having ended when its time ran out, however much later anyone looks. */
export function expireIfDue(record: CallRecord, now: number, answerTtlMs: number): CallRecord {
  const unanswered = (isAsking(record) ? record.rounds.at(-1)?.expiresAt : undefined) ?? Number.POSITIVE_INFINITY
  const unused = runBy(record, answerTtlMs) ?? Number.POSITIVE_INFINITY
  const due = Math.min(unanswered, unused)
  if (now < due) return record
  const how = due === unanswered ? 'without an answer' : 'before the call started'
  return end(record, 'expired', `CONFIRMATION_FAILED: the approval of ${record.name} expired ${how}.`, due)
}

export function ask(
  record: CallRecord,
  next: { questions: readonly Question[]; queued: readonly Question[]; inline?: boolean },
  now: number,
  limits: { readonly approvalTtlMs: number; readonly answerTtlMs: number },
): CallRecord {
  const { questions, queued, inline } = next
  const expiresAt = Number.isFinite(limits.approvalTtlMs) ? now + limits.approvalTtlMs : undefined
  const answerTtlMs = Number.isFinite(limits.answerTtlMs) ? limits.answerTtlMs : undefined
  const round: Round = { questions, shown: record.digest, covers: record.digest, inline, expiresAt, answerTtlMs }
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

/** A handler has brought the answer to its own question. It is as fresh on every resume, so it never lapses. */
export function answerPreset(record: CallRecord, given: RecordedAnswer): CallRecord {
  return answer(changeRound(record, { preset: true }), record.rounds.length - 1, given)
}

/** Takes over the last answer's edit, as the schema has read it. */
export function edit(record: CallRecord, input: ToolInput, digest: string): CallRecord {
  const { by, at } = (record.rounds.at(-1) as Round).answer as RecordedAnswer
  const edits = differences(record.input, input).map((path) => {
    return { by, at, path: pathText(path), from: valueAt(record.input, path) as Json, to: valueAt(input, path) as Json }
  })
  const union = (earlier: readonly string[] = []): string[] => [
    ...new Set([...earlier, ...edits.map(({ path }) => path)]),
  ]
  const edited = {
    changed: union(record.changed),
    edited: union(record.edited),
    edits: [...(record.edits ?? []), ...edits],
  }
  return changeRound({ ...record, ...edited, input, digest }, { covers: digest })
}

/** The last answer's edit cannot run as it was typed, so that answer approves nothing and its questions are open again. */
export function askAgain(record: CallRecord, editProblem: string): CallRecord {
  const { questions } = record.rounds.at(-1) as Round
  return changeRound({ ...record, queued: [...questions, ...record.queued] }, { covers: '', editProblem })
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

export function start(record: CallRecord, by: string, now: number): CallRecord {
  return { ...record, status: 'running', waitingFor: undefined, claim: { at: now, by }, updatedAt: now }
}

export function finish(record: CallRecord, result: StoredResult, now: number): CallRecord {
  return { ...record, status: 'done', result, state: {}, updatedAt: now }
}

/** The tool has returned although a person has reconciled the call. What happened outranks what they found. */
export function finishLate(record: CallRecord, result: StoredResult, now: number): CallRecord {
  return {
    ...finish(record, result, now),
    message: undefined,
    cause: undefined,
    late: { at: now, replaced: record.result },
  }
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
