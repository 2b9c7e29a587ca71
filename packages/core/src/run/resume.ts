// Takes a call that the ledger knows as far as its record allows.
import type { Approval } from '../api/approval.ts'
import { ignore } from '../async.ts'
import { same } from '../differences.ts'
import { evaluateStoredCall } from '../evaluation/evaluate.ts'
import { Scene } from '../evaluation/scene.ts'
import { toolUseFor } from '../evaluation/transform.ts'
import { copyArguments } from '../json.ts'
import { approvalId, argumentsOf, type CallRecord, isAsking, isWaiting, type Tombstone } from '../ledger/call-record.ts'
import type { Held } from '../ledger/records.ts'
import { noteRejection } from '../ledger/rejections.ts'
import type { LostRace } from '../ledger/retry.ts'
import { toApproval } from '../ledger/to-approval.ts'
import { answerTo } from '../ledger/transitions.ts'
import type { Link } from '../settings.ts'
import { outcomeOf } from './background.ts'
import type { Call } from './call.ts'
import { type Asking, blocked, type Judged, type Settled } from './phases.ts'
import { askersOf } from './questions.ts'
import { endUnrun } from './record.ts'
import { refusalBeforeJudging } from './refusal.ts'
import { inDoubtMessage, storedOutcome } from './result.ts'
import { checkStoredArguments } from './stored-arguments.ts'
import { upgraded } from './upgrade.ts'

export const MISMATCH = blocked('mismatch', 'DENIED: no approval matches this call, its arguments and its principal.')

export async function resumeFromRecord(
  call: Call,
  found: Held<CallRecord | Tombstone>,
): Promise<Judged | Asking | Settled | LostRace> {
  const { agent, turn } = call
  const record = found.value
  if (record.pruned) {
    turn.hasPaused = true
    return erased(record)
  }
  if (!same(record.principal, agent.principal)) return MISMATCH
  turn.hasPaused ||= agent.invocation.state.hasReached('paused')
  turn.firstRecorded ??= record.firstOfTurn
  if (record.joined) {
    const target = (await agent.invocation.ledger.load(record.joined))?.value
    if (target) return target.pruned ? erased(target) : outcomeOf(call, target)
  }
  if (!isWaiting(record)) return settledBefore(call, record)

  const held = { ...found, value: record }
  // An answer must outlast a passing fault.
  if (agent.ended?.storeFailure && !call.isAborted) throw agent.ended.storeFailure
  const refusal = refusalBeforeJudging(call)
  if (refusal) return endUnrun(call, { record, held }, refusal)
  const approvals = await stillOpen(call, record)
  if (approvals) return { is: 'asking', record, approvals }

  const checked = await checkStoredArguments(call, await upgraded(call, record))
  if (checked.is === 'settled') return endUnrun(call, { record, held }, checked)
  const isEdited = checked.record.digest !== record.digest || record.uncheckedEdit !== undefined
  const evaluation = await judgeOnResume(call, checked.record, isEdited)
  return { is: 'judged', evaluation, entry: { record: checked.record, held } }
}

function erased({ status }: Tombstone): Settled {
  const ran = status === 'done' ? ' It ran, and its result has been erased.' : ''
  return blocked('mismatch', `DENIED: this call ended earlier (${status}) and will not run again.${ran}`)
}

export async function settledBefore(call: Call, record: CallRecord): Promise<Settled> {
  if (record.status === 'done') return { is: 'settled', outcome: storedOutcome(call, record), record }
  if (record.status === 'running') {
    const message = inDoubtMessage(record)
    return { is: 'settled', outcome: { kind: 'in-doubt', approval: toApproval(record), message }, record }
  }
  const { ledger } = call.agent.invocation
  await noteRejection(ledger.records, record)
  // If this fails, a worker only resumes the agent once too often.
  if (record.events && !record.background && !record.told) await ledger.markTold(record.id).catch(ignore)
  return blocked(record.cause ?? 'deny', record.message ?? '', { record })
}

/** What the call still waits for, if nothing has moved since it paused. An inline question is put again instead. */
async function stillOpen(call: Call, record: CallRecord): Promise<Approval[] | undefined> {
  if (isAsking(record)) return record.rounds.at(-1)?.inline ? undefined : [toApproval(record, call.now)]
  if (record.status !== 'pending' || !record.waitingFor?.length) return undefined
  const approvals: Approval[] = []
  for (const id of record.waitingFor) {
    const child = (await call.agent.invocation.ledger.find(id))?.value
    if (!child || !isAsking(child) || approvalId(child) !== id) return undefined
    approvals.push(toApproval(child))
  }
  return approvals
}

/**
 * Calls the handlers that asked, are `final`, relied on state or trust, or have not seen the call. After a person's
 * edit it calls them all. In a background call, those that read the conversation keep their first verdict.
 */
function judgeOnResume(call: Call, record: CallRecord, edited: boolean) {
  const askers = askersOf(record)
  const scene = new Scene(call.agent, 'beforeToolCall', call.options, {
    askers,
    callState: record.state,
    counted: record.counted,
    inWorker: call.isInWorker,
    answerTo: (handler, name) => answerTo(record, { handler, kind: 'interrupt', name }),
  })
  const isDue = ({ name, final }: Link): boolean =>
    edited || final || askers.includes(name) || record.replay.includes(name) || !record.judgedBy?.includes(name)
  const links = scene.chain.filter((link) => isDue(link) && !record.background?.readConversation.includes(link.name))
  return evaluateStoredCall(scene, toolUseFor(scene, call, copyArguments(argumentsOf(record))), links, record.reapply)
}
