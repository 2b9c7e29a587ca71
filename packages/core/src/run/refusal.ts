// What the model reads when something does not go ahead.
import type { Cause } from '../api/decision.ts'
import { ReinsError } from '../api/errors.ts'
import { ignore } from '../async.ts'
import { Aborted } from '../evaluation/deadline.ts'
import { type Evaluation, verdictOf } from '../evaluation/evaluate.ts'
import { LOST_RACE, type LostRace } from '../ledger/retry.ts'
import { cancellation } from '../ledger/transitions.ts'
import type { Call } from './call.ts'
import { blocked, type Entry, type Settled } from './phases.ts'
import { endUnrun } from './record.ts'

export const ABORTED = cancellation('the run was aborted.')

/** A failure of Reins' own blocks. Any other error is thrown on. A store's words may hold secrets, so they are left out. */
export function refusalFor(error: unknown): { cause: Cause; message: string } {
  switch (error instanceof Aborted ? 'cancelled' : error instanceof ReinsError && error.code) {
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

/** Another run may have started this very call since this one was opened, and a refusal would then be untrue. */
export async function isRecordedMeanwhile(call: Call): Promise<boolean> {
  const { ledger, state } = call.agent.invocation
  const loading = call.identify().then(({ id }) => ledger.load(id))
  // If the store cannot say, the refusal stands.
  if (!(await loading.catch(ignore))) return false
  call.mayBeRecorded = true
  await state.readInvocation()
  return state.hasCalls
}

export async function endAborted(call: Call, entry: Entry | undefined): Promise<Settled | LostRace> {
  const cancelled = blocked('cancelled', ABORTED)
  if (entry?.held) return endUnrun(call, entry, cancelled)
  return (await isRecordedMeanwhile(call)) ? LOST_RACE : cancelled
}

/** Why a call cannot go ahead whatever the handlers would say, if there is such a reason. */
export function refusalBeforeJudging(call: Call): Settled | undefined {
  const { agent, options } = call
  if (options.abandoned !== undefined) return blocked('cancelled', cancellation(options.abandoned))
  if (call.isAborted) return blocked('cancelled', ABORTED)
  if (agent.ended) return blocked('limit', agent.ended.message)
  return options.invalid === undefined ? undefined : blocked('invalid', options.invalid)
}

/** For an evaluation that blocks. It counts a Guide towards the tool's limit. */
export function refusalByHandlers(call: Call, evaluation: Evaluation): Settled {
  const verdict = verdictOf(evaluation)
  const { skipped } = evaluation
  if (verdict.kind !== 'guide') {
    const { kind, message } = verdict as { kind: Cause; message: string }
    return blocked(kind, message, { skipped })
  }
  const { guides, settings } = call.agent.invocation
  const given = guides.get(call.name) ?? 0
  if (given >= settings.maxGuides) {
    const message = `DENIED: ${call.name} reached the limit of ${given} corrections in a row.\n${verdict.feedback}`
    return blocked('limit', message)
  }
  guides.set(call.name, given + 1)
  return blocked('guide', `GUIDANCE: ${verdict.feedback}`)
}
