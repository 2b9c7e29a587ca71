// The second step: the handlers' verdict blocks the call, puts its next question in the ledger, or clears it.
import { withDates } from '../dates.ts'
import { blocks, catchUp, type Evaluation, inputOf, statesOf, verdictOf } from '../evaluation/evaluate.ts'
import { applyWrites, NO_VALUES } from '../evaluation/state.ts'
import { copyDatedJson, copyJson } from '../json.ts'
import { withRevocations } from '../ledger/answers.ts'
import { argumentsOf, type CallRecord } from '../ledger/call-record.ts'
import { noteRejection } from '../ledger/rejections.ts'
import { LOST_RACE, type LostRace } from '../ledger/retry.ts'
import { needsNamedRequester, requesterOf } from '../ledger/rules.ts'
import { toApproval } from '../ledger/to-approval.ts'
import * as step from '../ledger/transitions.ts'
import {
  asBackground,
  asksInBackground,
  join,
  keepsVerdictOnState,
  mustCountAtOnce,
  whyNoBackground,
} from './background.ts'
import type { Call } from './call.ts'
import { commitState } from './commit.ts'
import { usesShared } from './commit-shared.ts'
import { askAtHost, suitsHostPrompt } from './host-prompt.ts'
import { type Asking, blocked, type Cleared, type Entry, type Judged, type Settled } from './phases.ts'
import { confirmOf, evaluateAnswer, nextRound, openQuestions, raisedIn, unrecoverable } from './questions.ts'
import { asCounted, endUnrun, newRecord, newUnaskedRecord, save, storedInput, withEvaluation } from './record.ts'
import { endAborted, isRecordedMeanwhile, refusalByHandlers } from './refusal.ts'
import { recordAsItStands, recordSiblings, Sibling } from './siblings.ts'
import { withToolSchema } from './tool-schema.ts'

type Next = Asking | Cleared | Settled | LostRace

export async function applyVerdict(call: Call, judged: Judged): Promise<Next> {
  const { invocation } = call.agent
  const evaluation = await commitIfDue(call, judged)
  const refusal = blocks(evaluation)
    ? refusalByHandlers(call, evaluation)
    : refusalToAsk(call, evaluation, judged.entry)
  if (refusal) return judged.entry ? endUnrun(call, judged.entry, refusal) : blockNewCall(call, refusal)
  if (judged.entry) return askOrClear(call, evaluation, judged.entry)

  invocation.guides.delete(call.name)
  const input = inputOf(evaluation)
  if (verdictOf(evaluation).kind === 'ask') {
    if (call.isAborted) return endAborted(call, undefined)
    // Arguments that cannot be stored are refused here, before the invocation is marked as one that has paused.
    const { json, dates } = copyDatedJson(input, 'Tool arguments')
    const stored = await storedInput(call, { input: withDates(json, dates), evaluation })
    if (asksInBackground(call, evaluation)) return askInBackground(call, evaluation, await newRecord(call, stored))
    await invocation.reach('paused')
    return askOrClear(call, evaluation, { record: await newRecord(call, stored) })
  }
  const callState = applyWrites(NO_VALUES, statesOf(evaluation), 'call')
  if (!needsRecord(call, evaluation)) {
    return { is: 'cleared', input, callState, evaluation, committed: !usesShared(evaluation) }
  }
  const record = await newUnaskedRecord(call, { input, evaluation })
  return { is: 'cleared', input, callState, evaluation, committed: false, entry: { record } }
}

const needsRecord = (call: Call, evaluation: Evaluation): boolean => call.mustBeRecorded || wantsRecord(evaluation)

/**
 * State commits here if the call is blocked, or can simply run. Otherwise the claim commits it: for a recorded call, so
 * that only the winner counts, and for one that uses shared state, since a call that is reviewed now may never start.
 */
async function commitIfDue(call: Call, { evaluation, entry }: Judged): Promise<Evaluation> {
  const { invocation } = call.agent
  const isDue = (latest: Evaluation): boolean => {
    if (blocks(latest)) return true
    if (entry) return false
    return mustCountAtOnce(call, latest) || !(needsRecord(call, latest) || usesShared(latest))
  }
  let current = evaluation
  if (!entry && !isDue(current) && keepsVerdictOnState(call, current)) {
    // No claim will check what that handler has read.
    await invocation.state.load()
    current = await catchUp(current, invocation.state.values)
  }
  return isDue(current) ? commitState(invocation, current, isDue) : current
}

/** Why the handlers' questions cannot be put to anyone, if there is such a reason. */
function refusalToAsk(call: Call, evaluation: Evaluation, entry: Entry | undefined): Settled | undefined {
  const questions = raisedIn(evaluation)
  if (needsNamedRequester(questions) && requesterOf(call.agent.principal) === undefined) {
    return blocked(
      'deny',
      `DENIED: ${call.name} needs approval by someone other than the requester, and no principal names the requester.`,
    )
  }
  const why = !entry && asksInBackground(call, evaluation) ? whyNoBackground(call, evaluation, questions) : undefined
  return why === undefined ? undefined : blocked('deny', `DENIED: ${why}`)
}

async function askInBackground(call: Call, evaluation: Evaluation, fresh: CallRecord): Promise<Settled | LostRace> {
  const judged = withEvaluation(mustCountAtOnce(call, evaluation) ? asCounted(fresh, evaluation) : fresh, evaluation)
  const record = await asBackground(call, judged, evaluation)
  if (!record) return LOST_RACE
  const described = await withToolSchema(call, evaluation, record)
  if (call.isAborted) return endAborted(call, undefined)
  const next = nextRound(evaluation, record, raisedIn(evaluation))
  const write = await save(call, step.ask(described, next, call.now, call.agent.settings), undefined)
  return write.is === 'written' ? join(call, write.held.value) : write
}

export const wantsRecord = (evaluation: Evaluation): boolean =>
  verdictOf(evaluation).kind === 'ask' || evaluation.passes.some((pass) => pass.once)

async function blockNewCall(call: Call, refusal: Settled): Promise<Settled | LostRace> {
  if (!call.turn.recording) {
    if (await isRecordedMeanwhile(call)) return LOST_RACE
    new Sibling(call, refusal)
    return refusal
  }
  // A blocked call that could not be recorded is judged again, which is safe.
  return recordAsItStands(call, refusal).then(
    (held) => (held ? refusal : LOST_RACE),
    () => refusal,
  )
}

/** For a call that no handler blocks: evaluates any new answer, and then asks what is still open. */
async function askOrClear(call: Call, evaluation: Evaluation, { record: stored, held }: Entry): Promise<Next> {
  const round = stored.rounds.at(-1)
  if (round && !round.answer) return asking(evaluation, stored)
  let record = withEvaluation(stored, evaluation)
  if (round?.answer && !round.accepted && round.editProblem === undefined) {
    const verdict = await evaluateAnswer(evaluation, round, round.answer.response)
    if (verdict.is === 'rejected') return reject(call, { record: step.reject(record, call.now), held })
    if (verdict.is === 'denied') return endUnrun(call, { record, held }, blocked('deny', verdict.message))
    record = step.changeRound(record, { accepted: true, grants: verdict.grants })
  }

  const open = openQuestions(evaluation, record)
  if (open.length === 0) return cleared(evaluation, { record: { ...record, queued: [] }, held })
  // Nobody is asked a question whose answer nobody could judge.
  const orphan = open.find((question) => question.kind !== 'confirm' && record.queued.includes(question))
  if (orphan) return endUnrun(call, { record, held }, blocked('deny', unrecoverable(orphan)))

  const next = nextRound(evaluation, record, open)
  if (suitsHostPrompt(call, record, next))
    return cleared(evaluation, { record: askAtHost(record, next, call.now), held })
  record = step.ask(record, { ...next, waitsMs: call.options.waitsMs }, call.now, call.agent.settings)
  const [first] = next.questions
  const preset = first && confirmOf(evaluation, first)?.response
  if (first && preset !== undefined) {
    const answer = { response: copyJson(preset, 'A response'), by: first.handler, at: call.now }
    record = await withRevocations(call.agent.invocation.ledger, step.answer(record, record.rounds.length - 1, answer))
    return record.status === 'rejected'
      ? reject(call, { record, held })
      : askOrClear(call, evaluation, { record, held })
  }
  record = await withToolSchema(call, evaluation, record)
  // Siblings go first, so that no approval is ever visible while a finished one could still run again.
  await recordSiblings(call)
  // After an abort, the caller may have stopped waiting for a stalled store.
  if (call.isAborted) return endAborted(call, { record: stored, held })
  const write = await save(call, record, held)
  return write.is === 'written' ? asking(evaluation, record) : write
}

function cleared(evaluation: Evaluation, entry: Entry): Cleared {
  const { record } = entry
  return { is: 'cleared', input: argumentsOf(record), callState: record.state, evaluation, committed: false, entry }
}

function asking(evaluation: Evaluation, record: CallRecord): Asking {
  const round = record.rounds.at(-1)
  const asker = round?.inline ? round.questions.find((question) => confirmOf(evaluation, question)?.ask) : undefined
  const inline = asker && { evaluation, handler: asker.handler }
  return { is: 'asking', record, approvals: [toApproval(record)], inline }
}

async function reject(call: Call, { record, held }: Entry): Promise<Settled | LostRace> {
  const write = await save(call, record, held)
  if (write.is === 'lost-race') return write
  await noteRejection(call.agent.invocation.ledger.records, record)
  return blocked('rejected', record.message ?? '', { record })
}
