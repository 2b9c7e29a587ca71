// Which questions a call still has, and what their answers are worth.
import type { Confirm } from '../api/actions.ts'
import type { Question } from '../api/approval.ts'
import type { InterruptRequest } from '../api/events.ts'
import type { ApprovalTerms } from '../api/terms.ts'
import type { Json } from '../api/values.ts'
import { Aborted, withDeadline } from '../evaluation/deadline.ts'
import type { Evaluation } from '../evaluation/evaluate.ts'
import { handlerFailed } from '../evaluation/failure.ts'
import type { Pass } from '../evaluation/pass.ts'
import { termsIn } from '../evaluation/terms.ts'
import { copyJson } from '../json.ts'
import { type CallRecord, type Round, sameQuestion } from '../ledger/call-record.ts'
import { areMet, fits, hasRule, rulesOf, standingRound, votesIn } from '../ledger/rules.ts'
import { answerTo, isTrust, isYes, type NextRound } from '../ledger/transitions.ts'
import { asOutdated } from '../ledger/votes.ts'

export function interruptQuestion(
  handler: string,
  kind: 'interrupt' | 'tool',
  { name, reason }: InterruptRequest,
): Question {
  return { handler, kind, name, reason, prompt: typeof reason === 'string' ? reason : name }
}

function questionsOf({ link, confirm, interrupt }: Pass): Question[] {
  const questions = interrupt ? [interruptQuestion(link.name, 'interrupt', interrupt)] : []
  if (!confirm) return questions
  const kind = confirm.evaluate || confirm.trust?.evaluate ? 'custom' : 'confirm'
  const terms = copyJson<ApprovalTerms>(termsIn(confirm), "A Confirm's details")
  return [...questions, { handler: link.name, kind, prompt: confirm.prompt, trust: confirm.trust && true, ...terms }]
}

/** The handlers that have asked about the call. */
export function askersOf({ rounds, queued }: CallRecord): string[] {
  const questions = [...rounds.flatMap((round) => round.questions), ...queued]
  return questions.filter(({ kind }) => kind !== 'tool').map(({ handler }) => handler)
}

export const passOf = (evaluation: Evaluation, handler: string): Pass | undefined =>
  evaluation.passes.find(({ link }) => link.name === handler)

export const confirmOf = (evaluation: Evaluation, question: Question): Confirm | undefined =>
  question.kind === 'interrupt' ? undefined : passOf(evaluation, question.handler)?.confirm

/** The questions that the handlers have just raised. */
export const raisedIn = (evaluation: Evaluation): Question[] => evaluation.passes.flatMap(questionsOf)

/** A rule is met as it stands now, which may be stricter than when its votes were cast. */
function isAnswered(record: CallRecord, question: Question): boolean {
  if (!hasRule([question])) return answerTo(record, question) !== undefined
  return areMet(rulesOf(record, [question]), votesIn(standingRound(record, question)))
}

/** A rule outlives its handler. If an edit at a later question has voided its votes, it must be met again. */
function rulesWithoutHandler(evaluation: Evaluation, { rounds }: CallRecord): Question[] {
  const asked = rounds.flatMap(({ questions }) => questions)
  const latest = asked.filter((question, at) => asked.findLastIndex((each) => sameQuestion(each, question)) === at)
  return latest.filter((question) => hasRule([question]) && !passOf(evaluation, question.handler)).map(asOutdated)
}

/** A queued question stays even if its handler now proceeds or is gone. */
export function openQuestions(evaluation: Evaluation, record: CallRecord): Question[] {
  const all = [...raisedIn(evaluation), ...record.queued, ...rulesWithoutHandler(evaluation, record)]
  const distinct = all.filter((question, at) => all.findIndex((each) => sameQuestion(each, question)) === at)
  return distinct.filter((question) => !isAnswered(record, question))
}

/**
 * One answer serves every plain Confirm, and one vote every rule. Any other question stands alone, and one that brings
 * its answer goes first.
 */
export function nextRound(evaluation: Evaluation, record: CallRecord, open: readonly Question[]): NextRound {
  const round = (questions: Question[], more?: Partial<NextRound>): NextRound => {
    return { questions, queued: open.filter((question) => !questions.includes(question)), ...more }
  }
  const preset = open.find((question) => confirmOf(evaluation, question)?.response !== undefined)
  if (preset) return round([preset], { preset: true })

  // A rule that has become stricter keeps its votes. They were cast for no other question, so those come afterwards.
  const ruled = open.filter((question) => hasRule([question]))
  const earlier = ruled.map((question) => standingRound(record, question)).find((each) => each !== undefined)
  if (earlier) {
    const stricter = ruled.filter((question) => standingRound(record, question) === earlier)
    const rules = rulesOf(record, stricter)
    return round(stricter, { votes: votesIn(earlier).filter((vote) => rules.some((rule) => fits(rule, vote))) })
  }

  const together = open[0]?.kind === 'confirm' ? open.filter(({ kind }) => kind === 'confirm') : open.slice(0, 1)
  // Nobody is at a worker to answer inline.
  const isInline = !record.background && together.some((question) => confirmOf(evaluation, question)?.ask)
  // An inline answer names nobody, so it can be no vote.
  return isInline
    ? round(
        together.filter((question) => !ruled.includes(question)),
        { inline: true },
      )
    : round(together)
}

export const unrecoverable = ({ handler }: Question): string =>
  `DENIED: "${handler}" asked about this call and is no longer there to judge the answer.`

type AnswerVerdict =
  | { readonly is: 'accepted'; readonly grants: NonNullable<Round['grants']> }
  | { readonly is: 'rejected' }
  | { readonly is: 'denied'; readonly message: string }

/** Puts a round's answer to the handlers that asked. */
export async function evaluateAnswer(evaluation: Evaluation, round: Round, response: Json): Promise<AnswerVerdict> {
  const { scene, subject } = evaluation
  const says = async (test: (response: Json) => unknown): Promise<boolean> =>
    (await withDeadline(scene, Promise.resolve(test(copyJson(response, 'An answer'))))) === true
  const grants: { handler: string; ttlMs?: number }[] = []
  for (const question of round.questions) {
    if (question.kind === 'tool') continue
    const pass = passOf(evaluation, question.handler)
    const { evaluate, trust } = pass?.confirm ?? {}
    if (question.kind === 'interrupt') {
      if (pass?.heard?.includes(question.name ?? '')) continue
      return { is: 'denied', message: unrecoverable(question) }
    }
    if (question.kind === 'custom' && !evaluate && !trust?.evaluate) {
      return { is: 'denied', message: unrecoverable(question) }
    }
    if (!pass) continue
    try {
      if (trust && question.trust && (trust.evaluate ? await says(trust.evaluate) : isTrust(response))) {
        grants.push({ handler: question.handler, ttlMs: trust.ttlMs })
      } else if (evaluate ? !(await says(evaluate)) : question.kind === 'custom' && !isYes(response)) {
        // The ledger has already read a plain Confirm's answer, and would have ended the call on a no.
        return { is: 'rejected' }
      }
    } catch (error) {
      if (error instanceof Aborted) throw error
      // An answer that could not be judged is no approval, even under `onError: 'proceed'`.
      return {
        is: 'denied',
        message: handlerFailed(scene, pass.link, { toolUse: subject.toolUse, replay: true }, error),
      }
    }
  }
  return { is: 'accepted', grants }
}
