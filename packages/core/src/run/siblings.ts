// A host presents a paused turn again on resume, so a pause puts the turn's other calls in the ledger too.
import type { Approval } from '../api/approval.ts'
import { ReinsError } from '../api/errors.ts'
import type { Blocked, Outcome, Paused } from '../api/run.ts'
import { countedBy } from '../judge/state.ts'
import { ignore, type Later } from '../later.ts'
import type { CallRecord } from '../ledger/call-record.ts'
import type { Held } from '../ledger/records.ts'
import * as step from '../ledger/transitions.ts'
import type { Call } from './call.ts'
import { storedResult } from './result.ts'

function storeProgress({ agent }: Call): Promise<void> {
  const { state, guides, usage } = agent.invocation
  return state.store({ guides: [...guides], blockedTurns: agent.root.blockedTurns, usage })
}

/** Tells later resumes that the invocation has records. It must precede the first. */
export function openLedger(call: Call): Later<void> {
  return call.agent.invocation.state.stored ? undefined : storeProgress(call)
}

export async function save(
  call: Call,
  record: CallRecord,
  version: string | undefined,
): Promise<Held<CallRecord> | undefined> {
  await openLedger(call)
  const held = await call.agent.invocation.ledger.save(record, version)
  if (held) call.record = record
  return held
}

export function withOutcome(call: Call, record: CallRecord, outcome: Outcome): CallRecord {
  if (outcome.kind === 'blocked') return step.end(record, call.cause ?? 'deny', outcome.message, call.now)
  return outcome.kind === 'done' ? step.finish(record, storedResult(call, outcome), call.now) : record
}

/** Resolves to whether the record is this call's own. */
export async function claimSibling(call: Call): Promise<boolean> {
  // Only a call that may be left in doubt needs its arguments kept, and it may run even if they cannot be.
  const record = await call.newRecord(call.outcome ? {} : call.judged).catch(() => call.newRecord({}))
  const running = step.start(record, call.now)
  const held = await save(call, call.outcome ? withOutcome(call, running, call.outcome) : running, undefined)
  if (held?.value.status === 'running') call.claim = held
  return held !== undefined
}

/** Records a call that has passed `review` and been counted, so that a resume neither edits nor counts it again. */
export async function reserve(call: Call): Promise<void> {
  const record = { ...(await call.newRecord(call.input)), counted: countedBy(call.evaluation?.states ?? []) }
  const held = await save(call, record, undefined)
  if (held) call.plan = { record, version: held.version }
}

export function rememberBlocked(call: Call, blocked: Blocked): Later<Blocked> {
  call.outcome = blocked
  // A blocked call that is not recorded is judged again, which is safe.
  if (call.turn.recording)
    return claimSibling(call).then(
      () => blocked,
      () => blocked,
    )
  call.turn.remember(call)
  return blocked
}

export async function recordSiblings(call: Call): Promise<void> {
  const siblings = call.turn.takeUnrecorded().filter((sibling) => !sibling.adopted)
  if (siblings.length === 0) return
  await storeProgress(call)
  const failures: unknown[] = []
  const record = (sibling: Call): Promise<unknown> => {
    // A review that is not recorded is judged again, which is safe.
    if (!sibling.tool && !sibling.outcome) return reserve(sibling).catch(ignore)
    sibling.saving = claimSibling(sibling).catch((error: unknown) => {
      if (sibling.outcome?.kind === 'blocked') return
      failures.push(error)
      if (error instanceof ReinsError && error.code === 'store_failed') call.turn.remember(sibling)
    })
    return sibling.saving
  }
  await Promise.all(siblings.map(record))
  if (failures.length > 0) throw failures[0]
}

export async function pause(call: Call, [approval, ...others]: readonly Approval[]): Promise<Paused> {
  await recordSiblings(call)
  // The approval stands even if the counters cannot be brought up to date.
  await storeProgress(call).catch(ignore)
  const { id } = await call.identify()
  call.turn.inLedger = true
  call.turn.paused ??= new Set()
  call.turn.paused.add(id)
  const parent = call.agent.call
  if (parent) {
    parent.risen ??= new Map()
    parent.risen.set(id, [approval as Approval, ...others])
  }
  return { kind: 'paused', approval: approval as Approval, ...(others.length > 0 && { others }) }
}
