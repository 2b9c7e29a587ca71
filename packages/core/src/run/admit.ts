// Decides whether a call may start. Everything here runs in the invocation's queue, one call at a time.
import { ReinsError } from '../api/errors.ts'
import type { ToolInput, ToolUse } from '../api/values.ts'
import { copyArguments, copyJson } from '../json.ts'
import { commitState } from '../judge/commit.ts'
import { evaluateCall } from '../judge/evaluate.ts'
import { Evaluation } from '../judge/evaluation.ts'
import { applyWrites } from '../judge/state.ts'
import { ignore, type Later } from '../later.ts'
import { parseApprovalId } from '../ledger/call-record.ts'
import { type Call, READY, type Step } from './call.ts'
import { ABORTED, blockCall } from './refusal.ts'
import { follow, mismatch } from './resume.ts'
import { claim, conclude } from './rounds.ts'
import { claimSibling, openLedger, rememberBlocked, reserve } from './siblings.ts'

export function admit(call: Call): Later<Step> {
  const { agent, options } = call
  if (agent.invocation.failure) throw agent.invocation.failure
  call.turn = agent.enterTurn(options.turn)
  const reviewed = call.turn.takeReview(call)
  if (reviewed) return adopt(call, reviewed)
  return agent.invocation.state.stored || options.resume !== undefined ? consultLedger(call) : judge(call)
}

function adopt(call: Call, reviewed: Call): Later<Step> {
  const { input, state, evaluation, record, plan, ids, cause, outcome } = reviewed
  Object.assign(call, { input, state, evaluation, record, plan, ids, cause, settled: outcome !== undefined })
  if (outcome) return outcome
  reviewed.adopted = true
  if (!plan) return pass(call)
  if (!call.tool) return READY
  return claim(call, plan.record, plan.version).then((step) => step ?? follow(call))
}

/** The ledger comes first: a call that it knows is never judged afresh. */
async function consultLedger(call: Call): Promise<Step> {
  const { invocation } = call.agent
  const { resume } = call.options
  const named = parseApprovalId(resume)
  const [ids, expected] = await Promise.all([
    call.identify().catch((error: unknown) => {
      if (!(error instanceof ReinsError)) throw error
    }),
    named && invocation.ledger.load(named.callId),
  ])
  // Arguments that have no identity have no record.
  if (!ids) return resume === undefined ? judge(call) : mismatch(call)
  const held = named?.callId === ids.id ? expected : await invocation.ledger.load(ids.id)
  const record = held?.value
  if (resume !== undefined && !record?.pruned) {
    const own = named?.callId === ids.id && named.round < (record?.rounds.length ?? 0)
    if (!own && !record?.risen?.includes(resume)) return mismatch(call)
  }
  if (held) return follow(call, held)
  const refusal = await invocation.ledger.refusal(invocation, call.name, ids.proposal)
  return refusal === undefined ? judge(call) : call.block('rejected', refusal)
}

function judge(call: Call): Later<Step> {
  const { agent, options, name, toolUseId } = call
  if (agent.isAborted(options.signal)) return call.block('cancelled', ABORTED)
  if (agent.ended !== undefined) return call.block('limit', agent.ended)
  if (options.invalid !== undefined) return call.block('invalid', options.invalid)
  const input = agent.invocation.settings.frozen ? copyArguments(call.input, true) : call.input
  const evaluation = new Evaluation(agent, 'beforeToolCall', options, Object.freeze({ name, toolUseId, input }))
  call.evaluation = evaluation
  const waiting = evaluateCall(evaluation, options)
  if (waiting) return waiting.then(() => settle(call, evaluation))
  return settle(call, evaluation)
}

function settle(call: Call, evaluation: Evaluation): Later<Step> {
  call.input = (evaluation.toolUse as ToolUse).input
  const plain = !evaluation.latest && evaluation.denial === undefined && evaluation.invalid === undefined
  return plain && !mayRepeatRejection(call, evaluation) ? pass(call) : weigh(call, evaluation)
}

/** A Transform or a schema may bring another proposal to the same arguments as one that was rejected. */
function mayRepeatRejection(call: Call, evaluation: Evaluation): boolean {
  return call.ids !== undefined && (evaluation.changedAt >= 0 || call.options.parsed !== undefined)
}

async function weigh(call: Call, evaluation: Evaluation): Promise<Step> {
  const { invocation } = call.agent
  if (!evaluation.blocks && mayRepeatRejection(call, evaluation)) {
    const stored = await call.storedInput(call.input).catch(() => undefined)
    const refusal = stored?.changed.length
      ? await invocation.ledger.refusal(invocation, call.name, stored.digest)
      : undefined
    if (refusal !== undefined) return call.block('rejected', refusal)
  }
  await commitState(evaluation, () => evaluation.blocks || !evaluation.asks)
  if (evaluation.blocks) return rememberBlocked(call, blockCall(call, evaluation))
  call.state = applyWrites(call.state, evaluation.states, 'call')
  if (!evaluation.asks) return pass(call)
  if (call.agent.isAborted(call.options.signal)) return call.block('cancelled', ABORTED)
  invocation.guides.delete(call.name)
  // Arguments that cannot be stored are refused here, before the invocation is marked as one that has paused.
  const record = call.newRecord(copyJson<ToolInput>(call.input, 'Tool arguments'))
  // They are hashed while the store works.
  await Promise.all([record.catch(ignore), openLedger(call)])
  return (await conclude(call, evaluation, await record, undefined)) ?? follow(call)
}

function pass(call: Call): Later<Step> {
  const { guides } = call.agent.invocation
  if (guides.size > 0) guides.delete(call.name)
  if (call.turn.recording) {
    if (!call.tool)
      return reserve(call).then(
        () => READY,
        () => READY,
      )
    return claimSibling(call).then((claimed) => (claimed ? READY : follow(call)))
  }
  call.turn.remember(call)
  return READY
}
