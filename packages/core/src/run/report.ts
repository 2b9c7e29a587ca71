import type { Action } from '../api/actions.ts'
import type { DecisionRecord, OutcomeRecord, VerdictRecord } from '../api/decision.ts'
import type { InterruptRequest } from '../api/events.ts'
import type { Point } from '../api/handler.ts'
import type { ToolInput } from '../api/values.ts'
import { copyArguments } from '../json.ts'
import type { Evaluation } from '../judge/evaluation.ts'
import { approvalId } from '../ledger/call-record.ts'
import type { Slot } from '../settings.ts'
import type { Agent } from './agent.ts'
import type { Call } from './call.ts'

type Detail<R extends DecisionRecord> = Omit<
  R,
  'at' | 'point' | 'sessionId' | 'invocationId' | 'agentPath' | 'principal'
>

function report(agent: Agent, point: Point, detail: Detail<VerdictRecord> | Detail<OutcomeRecord>): void {
  const { settings, sessionId, invocationId, principal } = agent.invocation
  if (!settings.report) return
  const record: Record<string, unknown> = { at: settings.now(), point, sessionId, invocationId, agentPath: agent.path }
  if (principal !== undefined) record.principal = principal
  for (const key in detail) {
    const value = detail[key as keyof typeof detail]
    if (value !== undefined) record[key] = value
  }
  settings.report(record as unknown as DecisionRecord)
}

function textOf(action: Action): string | undefined {
  if (action.type === 'guide') return action.feedback
  if (action.type === 'confirm') return action.prompt
  return action.type === 'transform' ? undefined : action.reason
}

export function reportVerdict(
  evaluation: Evaluation,
  slot: Slot,
  replay: boolean,
  said: { action?: Action; interrupt?: InterruptRequest; changed?: string[]; error?: unknown },
): void {
  const { action, interrupt, changed, error } = said
  const proceeds = action?.type === 'proceed' || (action?.type === 'transform' && replay)
  report(evaluation.agent, evaluation.point, {
    type: 'verdict',
    tool: evaluation.toolUse?.name,
    toolUseId: evaluation.toolUse?.toolUseId,
    turn: evaluation.host.turn,
    handler: slot.name,
    action: proceeds ? (interrupt ? 'interrupt' : 'proceed') : (action?.type ?? 'error'),
    text: proceeds && interrupt ? interrupt.name : action && textOf(action),
    replay,
    changed,
    error,
    onError: action ? undefined : slot.onError,
  })
}

export function reportPoint(agent: Agent, point: Point, detail: Omit<Detail<OutcomeRecord>, 'type'>): void {
  report(agent, point, { type: 'outcome', ...detail })
}

/** An observer gets its own copy, or none if the arguments are too large to copy. */
function observedInput(input: ToolInput): ToolInput | undefined {
  try {
    return copyArguments(input)
  } catch {
    return undefined
  }
}

export function reportCall(call: Call, outcome: OutcomeRecord['outcome'], message?: string): void {
  if (!call.agent.invocation.settings.report) return
  const { record, started } = call
  const answers = record?.rounds.flatMap((round) => round.answer ?? [])
  const risen = call.outcome?.kind === 'paused' ? call.outcome.approval.id : undefined
  // The arguments of a blocked call may not have reached the handler that redacts them.
  const input =
    started || outcome === 'paused' ? observedInput(record?.rounds.length ? record.input : call.input) : undefined
  reportPoint(call.agent, started ? 'afterToolCall' : 'beforeToolCall', {
    tool: call.name,
    toolUseId: call.toolUseId,
    turn: call.options.turn,
    outcome,
    cause: call.cause,
    message,
    skipped: call.evaluation?.skipped ?? [],
    input,
    error: call.error,
    stored: (outcome === 'done' && !started) || undefined,
    approvalId:
      risen ?? (record && (record.rounds.length > 0 || outcome === 'in-doubt') ? approvalId(record) : undefined),
    answers: answers?.length ? structuredClone(answers) : undefined,
  })
}
