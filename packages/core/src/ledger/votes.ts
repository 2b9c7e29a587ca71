// The step that answers a question under an approver rule. Like those in transitions.ts, it is pure.
import type { Question, RecordedAnswer } from '../api/approval.ts'
import { ReinsError } from '../api/errors.ts'
import type { ToolInput } from '../api/values.ts'
import { same } from '../differences.ts'
import { approvalId, type CallRecord, isAsking, isWaiting, type Round } from './call-record.ts'
import { areMet, fits, requesterOf, rulesOf, samePerson, waitsFor } from './rules.ts'
import * as step from './transitions.ts'

const OUTDATED = 'The arguments have been edited since this question and its details were written: '

/** An answer that the application has not `vouched` for is the requester's. */
export function vote(
  record: CallRecord,
  index: number,
  given: RecordedAnswer,
  digests: step.Digests,
  vouched: boolean,
): CallRecord {
  const round = record.rounds[index] as Round
  step.checkShown(round, digests)
  const isNo = step.meaning(round, given.response) === 'no'
  const isRequester = !vouched || samePerson(given.by, requesterOf(record.principal))
  const isEligible = rulesOf(record, round.questions).some((rule) => fits(rule, given))
  if (isNo && isRequester && !(isEligible && !round.answer)) return withdraw(record, given)
  if (!isEligible) throw notAllowed(record, given, isRequester)

  const input = isNo || digests.edit === round.shown ? undefined : given.input
  if (round.answer) return repeated(record, round, { ...given, input })
  step.checkAnswerable(record, input)
  if (isNo) return step.reject(withAnswer(record, { ...given, input }), given.at)
  const yes = { ...given, input: undefined }
  return addVote(input ? openEdit(record, given, input, digests.edit as string) : record, yes)
}

function notAllowed(record: CallRecord, { by, at }: RecordedAnswer, isRequester: boolean): ReinsError {
  const why = isRequester ? `${by} asked for this call, and may not approve it.` : `${by} may not answer this call.`
  const whom = record.status === 'pending' && waitsFor(record, at)
  return new ReinsError('not_allowed', `${why} ${whom ? `It waits for ${whom}.` : `It is ${record.status}.`}`)
}

const withAnswer = (record: CallRecord, answer: RecordedAnswer): CallRecord =>
  step.changeRound({ ...record, status: 'answered', updatedAt: answer.at }, { answer })

/** The requester may take a call back until it starts, whichever of its ids they hold. */
function withdraw(record: CallRecord, given: RecordedAnswer): CallRecord {
  if (record.status === 'cancelled' || record.status === 'rejected') return record
  if (!isWaiting(record)) {
    const code = record.status === 'expired' ? 'expired' : 'wrong_status'
    throw new ReinsError(code, `The call is ${record.status}, so it is too late to withdraw it.`)
  }
  const answer = { ...given, input: undefined }
  const noted = record.rounds.at(-1)?.answer ? record : withAnswer(record, answer)
  return step.cancel({ ...noted, withdrawn: answer }, step.withdrawal(given.reason), given.at)
}

function repeated(record: CallRecord, round: Round, given: RecordedAnswer): CallRecord {
  const answer = round.answer as RecordedAnswer
  const isSame = step.isSameAnswer(round, given)
  const advice = `Look at the approval ${approvalId(record)}, which is ${record.status}.`
  if (!answer.input && !round.editProblem) {
    if (!isSame) throw step.alreadyDecided(record, answer)
    // A further yes is harmless, unless the person would take it for a vote on the question that is open now.
    const hasVoted = round.votes?.some(({ by }) => samePerson(by, given.by))
    if (hasVoted || !isAsking(record)) return record
    throw new ReinsError('already_decided', `This question was decided, and another has followed. ${advice}`)
  }
  if (isSame && samePerson(given.by, answer.by)) return record
  throw new ReinsError('digest_mismatch', `The arguments have changed since this question was asked. ${advice}`)
}

/** No handler is at hand to word the question afresh, and the next approver must not go by an old amount in it. */
export function asOutdated(question: Question): Question {
  return question.prompt.startsWith(OUTDATED) ? question : { ...question, prompt: OUTDATED + question.prompt }
}

/** Voids the round, and asks its questions again about the edit. The schema sees that once it has enough votes. */
function openEdit(record: CallRecord, editor: RecordedAnswer, input: ToolInput, digest: string): CallRecord {
  const { questions, expiresAt, answerTtlMs } = record.rounds.at(-1) as Round
  const { changed, edited, edits } = record
  const before = record.uncheckedEdit?.before ?? { input: record.input, digest: record.digest, changed, edited, edits }
  const changes = step.fieldChanges(record.input, input)
  const closed = step.changeRound(step.edit(record, editor, input, digest), { answer: editor, changes, covers: '' })
  const next: Round = {
    questions: questions.map(asOutdated),
    shown: digest,
    covers: digest,
    askedAt: editor.at,
    expiresAt,
    answerTtlMs,
    votes: [],
  }
  return { ...closed, uncheckedEdit: { by: editor.by, at: editor.at, before }, rounds: [...closed.rounds, next] }
}

function addVote(record: CallRecord, yes: RecordedAnswer): CallRecord {
  const { questions, votes: earlier = [] } = record.rounds.at(-1) as Round
  const rules = rulesOf(record, questions)
  const own = earlier.find(({ by }) => samePerson(by, yes.by))
  // A repeat matters only if the person has since come to fit another rule, by a new role or an escalation.
  if (own && !rules.some((rule) => fits(rule, yes) && !fits(rule, own))) return record
  const merged =
    own?.roles && !same(own.roles, yes.roles) ? [...new Set([...own.roles, ...(yes.roles ?? [])])] : yes.roles
  const counted = { ...yes, roles: merged }
  const votes = [...earlier.filter((vote) => vote !== own), counted]
  const voted = step.changeRound({ ...record, updatedAt: yes.at }, { votes })
  return areMet(rules, votes) ? withAnswer(voted, counted) : voted
}
