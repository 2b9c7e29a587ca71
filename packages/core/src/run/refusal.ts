// What the model reads when something does not go ahead.
import type { Cause } from '../api/decision.ts'
import { ReinsError } from '../api/errors.ts'
import type { Blocked } from '../api/run.ts'
import type { Evaluation } from '../judge/evaluation.ts'
import { cancellation } from '../ledger/transitions.ts'
import type { Call } from './call.ts'

export const ABORTED = cancellation('the run was aborted.')

/** A failure of Reins' own blocks. Any other error is thrown on. A store's words may hold secrets, so they are left out. */
export function refusalFor(error: unknown): { cause: Cause; message: string } {
  switch (error instanceof ReinsError && error.code) {
    case 'store_failed':
      return { cause: 'store', message: 'DENIED: the store that holds approvals and state is unavailable.' }
    case 'newer_format':
    case 'conflict':
      return { cause: 'store', message: `DENIED: ${(error as Error).message}` }
    case 'not_json':
    case 'limit_exceeded':
    case 'invalid_input':
      return { cause: 'invalid', message: `DENIED: ${(error as Error).message}` }
    case 'cancelled':
      return { cause: 'cancelled', message: ABORTED }
    default:
      throw error
  }
}

/** For an evaluation that `blocks`: a Deny first, then the Guides within their limit, then the schema. */
export function blockCall(call: Call, evaluation: Evaluation): Blocked {
  if (evaluation.denial !== undefined) return call.block('deny', evaluation.denial)
  const { feedback } = evaluation
  if (feedback === undefined) return call.block('invalid', evaluation.invalid ?? '')
  const { guides, settings } = call.agent.invocation
  const given = guides.get(call.name) ?? 0
  if (given >= settings.maxGuides) {
    return call.block('limit', `DENIED: ${call.name} reached the limit of ${given} corrections in a row.\n${feedback}`)
  }
  guides.set(call.name, given + 1)
  return call.block('guide', `GUIDANCE: ${feedback}`)
}
