// What happens to a call that the ledger knows.
import type { Approval } from '../api/approval.ts'
import { ReinsError } from '../api/errors.ts'
import type { Blocked } from '../api/run.ts'
import type { ToolInput } from '../api/values.ts'
import { digest } from '../digest.ts'
import { copyArguments, copyJson, same } from '../json.ts'
import { evaluate } from '../judge/evaluate.ts'
import { Evaluation } from '../judge/evaluation.ts'
import { checkAgain, keepingValues } from '../judge/validate.ts'
import { approvalId, type CallRecord, isAsking, isWaiting, type Tombstone, toApproval } from '../ledger/call-record.ts'
import { contend, type Held } from '../ledger/records.ts'
import { askAgain, edit } from '../ledger/transitions.ts'
import type { Call, Step } from './call.ts'
import { ABORTED } from './refusal.ts'
import { storedOutcome } from './result.ts'
import { conclude, endCall } from './rounds.ts'
import { pause } from './siblings.ts'

export const mismatch = (call: Call): Blocked =>
  call.block('mismatch', 'DENIED: no approval matches this call, its arguments and its principal.')

/** Takes the call as far as its record allows. Each lost compare-and-swap starts again from the record. */
export function follow(call: Call, known?: Held<CallRecord | Tombstone>): Promise<Step> {
  return contend(async (retry) => {
    const held = known && !retry ? known : await call.agent.invocation.ledger.load((await call.identify()).id)
    if (!held) throw new ReinsError('store_failed', 'The store lost a record that it had acknowledged.')
    call.turn.inLedger = true
    if (held.value.pruned)
      return call.block('mismatch', `DENIED: this call ended earlier (${held.value.status}) and will not run again.`)
    if (!same(held.value.principal, call.agent.invocation.principal)) return mismatch(call)
    call.record = held.value
    return advance(call, held.value, held.version)
  })
}

async function advance(call: Call, record: CallRecord, version: string): Promise<Step | undefined> {
  const { agent } = call
  if (record.status === 'done') return storedOutcome(call, record)
  if (record.status === 'running') {
    const message = `IN_DOUBT: ${record.name} was started and its result is not known. Do not call it again: a person must check.`
    return { kind: 'in-doubt', approval: toApproval(record), message }
  }
  if (!isWaiting(record)) {
    await agent.invocation.ledger.noteRefusal(record)
    return call.block(record.cause ?? 'deny', record.message ?? '')
  }
  if (agent.isAborted(call.options.signal)) return endCall(call, record, version, call.block('cancelled', ABORTED))
  if (agent.ended !== undefined) return endCall(call, record, version, call.block('limit', agent.ended))
  if (isAsking(record) && !record.rounds.at(-1)?.inline) return pause(call, [toApproval(record)])
  const waiting = await stillWaiting(call, record)
  return waiting ? pause(call, waiting) : rejudge(call, record, version)
}

/** The sub-agent's approvals, if there are some and none of them has moved. */
async function stillWaiting(call: Call, { status, waitingFor }: CallRecord): Promise<Approval[] | undefined> {
  if (status !== 'pending' || !waitingFor?.length) return undefined
  const waiting: Approval[] = []
  for (const id of waitingFor) {
    const child = (await call.agent.invocation.ledger.find(id))?.value
    if (!child || !isAsking(child) || approvalId(child) !== id) return undefined
    waiting.push(toApproval(child))
  }
  return waiting
}

/**
 * Replays the handlers that asked, are `final` or wrote state: after a person's edit all of them, and for a call that
 * has been counted, none for the sake of its state.
 */
async function rejudge(call: Call, stored: CallRecord, version: string): Promise<Step | undefined> {
  const { agent, options, name, toolUseId } = call
  const round = stored.rounds.at(-1)
  const edited = round?.accepted ? undefined : round?.answer?.input
  let record = stored
  if (edited) {
    const checked = options.validate
      ? await checkAgain(options.validate, edited)
      : { invalid: 'DENIED: the approver edited the arguments, and this tool has no schema check to validate an edit.' }
    if (checked.invalid !== undefined) return endCall(call, record, version, call.block('invalid', checked.invalid))
    const input = copyJson<ToolInput>(checked.input, 'Edited arguments')
    record = edit(record, input, await digest(input))
    // The schema altered a value that the person gave, so they have yet to see what would run.
    if (!same(keepingValues(edited, input), input)) record = askAgain(record)
  }
  const input = copyArguments(record.input, agent.invocation.settings.frozen)
  const evaluation = new Evaluation(agent, 'beforeToolCall', options, Object.freeze({ name, toolUseId, input }))
  evaluation.record = record
  evaluation.counted = record.counted
  evaluation.reapply = record.reapply
  evaluation.callState = record.state
  call.evaluation = evaluation
  const slots = evaluation.chain.filter(
    (slot) =>
      edited || slot.final || (!record.counted && record.replay.includes(slot.name)) || evaluation.hasAsked(slot),
  )
  try {
    await evaluate(evaluation, slots, true)
  } catch (error) {
    // Once the abort is noted, the next attempt cancels the record.
    if (error === evaluation.fatal && agent.isAborted()) return undefined
    throw error
  }
  return conclude(call, evaluation, record, version)
}
