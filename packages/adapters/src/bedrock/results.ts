// The results of an invocation that stops short of an answer, for the caller to act on.
import { ReinsError, type Usage } from '@reins/core'
import { nameAndReason, waitingOn } from '../shared/calls.ts'
import type { AgentResult } from './api.ts'
import type { CallOutcome } from './calls.ts'

export function conflict(sessionId: string, usage: Usage): AgentResult {
  const text = `Another invocation went on with session ${JSON.stringify(sessionId)} first. Read messages() for its outcome.`
  return { stopReason: 'conflict', text, interrupts: [], usage, error: new ReinsError('conflict', text) }
}

/** `outcomes` are those of the calls that have no result: each is paused or in doubt. */
export function unsettled(outcomes: readonly (CallOutcome | undefined)[], usage: Usage): AgentResult {
  const interrupts = outcomes
    .flatMap(waitingOn)
    .map((approval) => ({ id: approval.id, ...nameAndReason(approval), prompt: approval.prompt, approval }))
  if (interrupts.length > 0) return { stopReason: 'interrupt', text: '', interrupts, usage }
  // The model is not told: the call may be about to finish elsewhere, and it might propose the call again.
  const doubts = outcomes.flatMap((outcome) => (outcome?.kind === 'in-doubt' ? outcome.approval.id : []))
  const advice = 'Once it has finished or been reconciled, resume with invoke([]).'
  const text = `Approval ${doubts.join(', ')} is running elsewhere, or its process died. ${advice}`
  return { stopReason: 'inDoubt', text, interrupts, usage }
}
