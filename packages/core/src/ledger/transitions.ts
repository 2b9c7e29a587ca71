// The ledger's steps. Each is pure: a record in, the next record out, or an error and no change.
import type { Question, RecordedAnswer } from '../api/approval.ts'
import type { Cause } from '../api/decision.ts'
import { ReinsError } from '../api/errors.ts'
import type { Reconciliation } from '../api/gate.ts'
import type { FieldChange } from '../api/inbox.ts'
import type { Json, ToolInput } from '../api/values.ts'
import { differences, same, valueAt } from '../differences.ts'
import { canonical, pathText } from '../json.ts'
import {
  type CallRecord,
  isAsking,
  isWaiting,
  type Round,
  runBy,
  type StoredResult,
  sameQuestion,
} from './call-record.ts'
import { hasRule, termsOf } from './rules.ts'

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
  return { ...record, status, cause, message: told, queued: [], inputSchema: undefined, updatedAt: now }
}

export const rejection = (tool: string): string => `CONFIRMATION_FAILED: the call to ${tool} was not approved.`

export function reject(record: CallRecord, now: number): CallRecord {
  const reason = record.rounds.at(-1)?.answer?.reason
  const message = rejection(record.name) + (reason ? ` Reason: ${reason}` : '')
  return end(record, 'rejected', message, now)
}

export const cancellation = (reason: string): string => `${DID_NOT_RUN} Reason: ${reason}`

export const withdrawal = (reason: string | undefined): string => `the user withdrew it.${reason ? ` ${reason}` : ''}`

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

export interface NextRound {
  readonly questions: readonly Question[]
  readonly queued: readonly Question[]
  readonly inline?: boolean
  /** A handler has the answer already, so nobody is to be told of the question. */
  readonly preset?: boolean
  /** Those that were cast before the rule became stricter. */
  readonly votes?: readonly RecordedAnswer[]
  /** Nobody will be there to act on a later answer, whatever the terms allow. */
  readonly waitsMs?: number
}

export function ask(
  record: CallRecord,
  { questions, queued, inline, preset, votes = [], waitsMs = Number.POSITIVE_INFINITY }: NextRound,
  now: number,
  gate: { readonly approvalTtlMs: number; readonly answerTtlMs: number; readonly events: boolean },
): CallRecord {
  const ttlMs = Math.min(waitsMs, ...termsOf(questions).map((terms) => terms.ttlMs ?? gate.approvalTtlMs))
  const round: Round = {
    questions,
    shown: record.digest,
    covers: record.digest,
    inline,
    preset,
    askedAt: now,
    expiresAt: Number.isFinite(ttlMs) ? now + ttlMs : undefined,
    answerTtlMs: Number.isFinite(gate.answerTtlMs) ? gate.answerTtlMs : undefined,
    votes: hasRule(questions) ? votes : undefined,
  }
  const wantsEvents = !preset && (gate.events || record.background || record.insideBackground)
  const events = record.events ?? (wantsEvents ? { count: 0, undelivered: [] } : undefined)
  return { ...record, status: 'pending', rounds: [...record.rounds, round], queued, events, updatedAt: now }
}

export function changeRound(record: CallRecord, change: Partial<Round>): CallRecord {
  return { ...record, rounds: record.rounds.with(-1, { ...(record.rounds.at(-1) as Round), ...change }) }
}

/** The digests of what the person says they saw, and of their edit. */
export interface Digests {
  readonly shown?: string
  readonly edit?: string
}

export function checkShown(round: Round, { shown = round.shown }: Digests): void {
  if (shown === round.shown) return
  const message = 'The answer is for other arguments than this approval holds. Look at it again.'
  throw new ReinsError('digest_mismatch', message)
}

export function checkAnswerable(record: CallRecord, edit: ToolInput | undefined): void {
  if (record.status !== 'pending') {
    const code = record.status === 'expired' || record.status === 'cancelled' ? record.status : 'wrong_status'
    throw new ReinsError(code, `The approval is ${record.status}, so it can no longer be answered.`)
  }
  const refusal = edit && editRefusal(record)
  if (refusal) throw new ReinsError('invalid_input', refusal)
}

export function editRefusal(record: CallRecord): string | undefined {
  if (record.idempotencyKey) return 'The tool has already started, so its arguments cannot be edited.'
  const [reader] = record.background?.readConversation ?? []
  if (reader === undefined) return undefined
  const why = `"${reader}" judged it by the conversation, which a worker does not have`
  return `This call cannot be edited: ${why}. Approve or reject it as it is.`
}

export function fieldChanges(before: ToolInput, after: ToolInput): FieldChange[] {
  return differences(before, after).map((path) => {
    return { path: pathText(path), from: valueAt(before, path) as Json, to: valueAt(after, path) as Json }
  })
}

export function isSameAnswer(round: Round, given: RecordedAnswer): boolean {
  const { response, input } = round.answer as RecordedAnswer
  return meaning(round, response) === meaning(round, given.response) && same(input, given.input)
}

export const alreadyDecided = ({ status }: CallRecord, { by }: RecordedAnswer): ReinsError =>
  new ReinsError('already_decided', `${by} already gave a different answer. The call is ${status}.`)

/** For a question without an approver rule. */
export function answer(record: CallRecord, index: number, given: RecordedAnswer, digests: Digests = {}): CallRecord {
  const round = record.rounds[index]
  if (!round) throw new ReinsError('not_found', `The call ${record.id} has no such question.`)
  checkShown(round, digests)
  const says = meaning(round, given.response)
  const input = says === 'no' || digests.edit === round.shown ? undefined : given.input
  if (round.answer) {
    if (isSameAnswer(round, { ...given, input })) return record
    throw alreadyDecided(record, round.answer)
  }
  checkAnswerable(record, input)
  const change = {
    answer: { ...given, input },
    edit: input && digests.edit,
    changes: input && fieldChanges(record.input, input),
  }
  const answered = changeRound({ ...record, status: 'answered', updatedAt: given.at }, change)
  return says === 'no' ? reject(answered, given.at) : answered
}

/** Takes over a person's edit, which the last round's answer then covers. */
export function edit(
  record: CallRecord,
  { by, at }: { by: string; at: number },
  input: ToolInput,
  digest: string,
): CallRecord {
  const edits = fieldChanges(record.input, input).map((change) => ({ by, at, ...change }))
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
  return { ...record, status: 'done', result, state: {}, receipt: undefined, inputSchema: undefined, updatedAt: now }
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
