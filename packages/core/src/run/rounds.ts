// Takes a call that has questions from one round to the next, and at last claims it.
// A function here gives `undefined` when it loses a compare-and-swap.
import type { Blocked } from '../api/run.ts'
import { copyJson } from '../json.ts'
import { commitState } from '../judge/commit.ts'
import type { Evaluation } from '../judge/evaluation.ts'
import { applyWrites } from '../judge/state.ts'
import { ignore } from '../later.ts'
import { type CallRecord, toApproval } from '../ledger/call-record.ts'
import * as step from '../ledger/transitions.ts'
import { grantTrust } from '../ledger/trust.ts'
import { type Call, READY, type Step } from './call.ts'
import { confirmOf, nextRound, openQuestions, unrecoverable, weighAnswer } from './questions.ts'
import { blockCall } from './refusal.ts'
import { pause, recordSiblings, save } from './siblings.ts'

export async function endCall(
  call: Call,
  record: CallRecord,
  version: string | undefined,
  blocked: Blocked,
): Promise<Step | undefined> {
  const ended = await save(call, step.end(record, call.cause ?? 'deny', blocked.message, call.now), version)
  if (ended) await call.agent.invocation.ledger.cancelChildren(record)
  return ended && blocked
}

async function reject(call: Call, rejected: CallRecord, version: string | undefined): Promise<Step | undefined> {
  if (!(await save(call, rejected, version))) return undefined
  await call.agent.invocation.ledger.noteRefusal(rejected)
  return call.block('rejected', rejected.message ?? '')
}

export async function conclude(
  call: Call,
  evaluation: Evaluation,
  from: CallRecord,
  version: string | undefined,
): Promise<Step | undefined> {
  if (evaluation.blocks) await commitState(evaluation, () => evaluation.blocks)
  if (evaluation.blocks) return endCall(call, from, version, blockCall(call, evaluation))
  const writers = evaluation.passes.filter((pass) => pass.state?.wroteShared).map((pass) => pass.slot.name)
  const state = applyWrites(from.state, evaluation.states, 'call')
  let record: CallRecord = {
    ...from,
    state,
    replay: [...new Set([...from.replay, ...writers])],
    reapply: evaluation.reapply,
  }

  const round = record.rounds.at(-1)
  if (round && !round.answer) return present(call, evaluation, from)
  if (round?.answer && !round.accepted) {
    const weighed = await weighAnswer(evaluation, round, round.answer.response)
    if (weighed === 'rejected') return reject(call, step.reject(record, call.now), version)
    if ('denial' in weighed) return endCall(call, record, version, call.block('deny', weighed.denial))
    record = step.changeRound(record, { accepted: true, grants: weighed.grants })
  }

  const open = openQuestions(evaluation, record)
  if (open.length === 0) {
    call.plan = { record: { ...record, queued: [] }, version }
    return call.tool ? claim(call, call.plan.record, version) : READY
  }
  // Nobody is asked a question whose answer nobody could judge.
  const orphan = open.find((question) => question.kind !== 'confirm' && record.queued.includes(question))
  if (orphan) return endCall(call, record, version, call.block('deny', unrecoverable(orphan)))

  const next = nextRound(evaluation, open)
  record = step.ask(record, next, call.now, evaluation.settings.approvalTtlMs)
  const [first] = next.questions
  const preset = first && confirmOf(evaluation, first)?.response
  if (first && preset !== undefined) {
    record = step.answer(record, record.rounds.length - 1, {
      response: copyJson(preset, 'A response'),
      by: first.handler,
      at: call.now,
    })
    return record.status === 'rejected' ? reject(call, record, version) : conclude(call, evaluation, record, version)
  }
  // Siblings go first, so that no approval is ever visible while a finished one could still run again.
  await recordSiblings(call)
  return (await save(call, record, version)) && present(call, evaluation, record)
}

function present(call: Call, evaluation: Evaluation, record: CallRecord): Step | Promise<Step> {
  const asker = record.rounds.at(-1)?.questions.find((question) => confirmOf(evaluation, question)?.ask)
  return asker ? { kind: 'asking', record, handler: asker.handler } : pause(call, [toApproval(record)])
}

/** The one write that authorises a run. State commits only after it, so that resumers who lose count nothing. */
export async function claim(call: Call, record: CallRecord, version: string | undefined): Promise<Step | undefined> {
  const held = await save(call, step.start(record, call.now), version)
  if (!held) return undefined
  const { evaluation } = call
  if (evaluation) {
    evaluation.record = record
    const holds = (): boolean => !evaluation.blocks && openQuestions(evaluation, record).length === 0
    try {
      await commitState(evaluation, holds)
    } catch (error) {
      // The tool has not started, so the approval can wait for another resume.
      await save(call, record, held.version).catch(ignore)
      throw error
    }
    if (!holds()) return conclude(call, evaluation, record, held.version)
    if (!record.idempotencyKey) await grantAll(call, record)
  }
  call.claim = held
  call.input = record.input
  call.state = evaluation ? applyWrites(record.state, evaluation.states, 'call') : record.state
  return READY
}

async function grantAll(call: Call, { rounds, sessionId, principal, name }: CallRecord): Promise<void> {
  for (const { grants = [], answer } of rounds) {
    for (const { handler, ttlMs } of grants) {
      const grantedAt = call.now
      const expiresAt = Number.isFinite(ttlMs) ? grantedAt + Number(ttlMs) : undefined
      const trust = { sessionId, principal, handler, tool: name, by: answer?.by ?? '', grantedAt, expiresAt }
      // Trust that could not be stored only means asking again.
      await grantTrust(call.agent.invocation.ledger.records, trust).catch(ignore)
    }
  }
}
