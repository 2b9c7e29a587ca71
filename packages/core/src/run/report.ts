// The last step: the turn, the parent call and the observers learn how a call ended or paused.

import type { Approval, RecordedAnswer } from '../api/approval.ts'
import type { OutcomeRecord } from '../api/decision.ts'
import type { Outcome, Paused } from '../api/run.ts'
import type { ToolInput } from '../api/values.ts'
import { same } from '../differences.ts'
import { copyArguments } from '../json.ts'
import { approvalId, type CallRecord } from '../ledger/call-record.ts'
import type { Agent } from './agent.ts'
import type { Call } from './call.ts'
import type { Asking, Settled } from './phases.ts'

export function reportSettled(call: Call, settled: Settled): Settled['outcome'] {
  const { turn, ids, agent } = call
  const { outcome } = settled
  if (settled.reported) return outcome
  if (outcome.kind === 'blocked' && !outcome.approval) turn.blocked = true
  else turn.passed = true
  if (outcome.kind === 'done') agent.parentCall?.childRan(call.name)
  if (ids) {
    turn.paused?.delete(ids.id)
    agent.parentCall?.childSettled(ids.id)
  }
  if (agent.settings.report) tellObservers(call, outcome, settled)
  return outcome
}

export function reportPaused(call: Call, { record, approvals, started }: Asking): Paused {
  const { agent } = call
  agent.parentCall?.childWaits(record.id, approvals)
  const [approval, ...others] = approvals
  const outcome: Paused = { kind: 'paused', approval: approval as Approval, ...(others.length > 0 && { others }) }
  if (agent.settings.report) tellObservers(call, outcome, { record, ranWith: started ? record.input : undefined })
  return outcome
}

export function reportFailed(call: Call, error: unknown, ranWith: ToolInput | undefined): void {
  call.agent.parentCall?.childFailed(error)
  if (call.agent.settings.report) tellObservers(call, undefined, { error, ranWith })
}

/** No worker takes up a background call that was refused or has lapsed, so this is its only outcome record. */
export function reportIfNeverRun(agent: Agent, record: CallRecord): void {
  const { status, name: tool, toolUseId, turn, cause, message } = record
  if (status !== 'rejected' && status !== 'expired' && status !== 'cancelled') return
  const answers = structuredClone(answersTo(record))
  const ids = { tool, toolUseId, turn, approvalId: approvalId(record) }
  const outcome = { type: 'outcome', outcome: 'blocked', cause, message, skipped: [] } as const
  agent.report('beforeToolCall', { ...outcome, ...ids, answers: answers.length > 0 ? answers : undefined })
}

/** An observer gets its own copy, or none if the arguments are too large to copy. */
function observedInput(input: ToolInput | undefined): ToolInput | undefined {
  try {
    return copyArguments(input)
  } catch {
    return undefined
  }
}

/** Each once, although a vote may also be its round's answer, or have been carried into the next round. */
function answersTo({ rounds }: CallRecord): RecordedAnswer[] {
  const answers: RecordedAnswer[] = []
  for (const { votes, answer } of rounds) {
    for (const given of [...(votes ?? []), ...(answer ? [answer] : [])]) {
      if (!votes || !answers.some((earlier) => same({ ...earlier, input: undefined }, given))) answers.push(given)
    }
  }
  return answers
}

function tellObservers(call: Call, outcome: Outcome | undefined, facts: Omit<Settled, 'is' | 'outcome'>): void {
  const { record, ranWith, cause, skipped = [], error } = facts
  const kind: OutcomeRecord['outcome'] = outcome?.kind ?? 'failed'
  const answers = record && answersTo(record)
  const ownId =
    record && (record.rounds.length > 0 || record.once || record.hostRuns || kind === 'in-doubt')
      ? approvalId(record)
      : undefined
  call.agent.report(ranWith ? 'afterToolCall' : 'beforeToolCall', {
    type: 'outcome',
    tool: call.name,
    toolUseId: call.toolUseId,
    turn: call.options.turn,
    outcome: kind,
    cause,
    message: outcome && 'message' in outcome ? outcome.message : undefined,
    skipped,
    // The arguments of a blocked call may not have reached the handler that redacts them.
    input: observedInput(kind === 'paused' || cause === 'background' ? record?.input : ranWith),
    error,
    stored: (kind === 'done' && !ranWith) || undefined,
    swapped: record?.swapped && [...record.swapped.paths],
    unclaimed: record?.unclaimed,
    approvalId: outcome?.kind === 'paused' ? outcome.approval.id : ownId,
    answers: answers?.length ? structuredClone(answers) : undefined,
  })
}
