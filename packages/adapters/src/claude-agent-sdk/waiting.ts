// The hook holds a paused call until someone answers.
import { setTimeout as sleep } from 'node:timers/promises'
import { type Claim, type Outcome, type Paused, ReinsError, visible } from '@reins/core'
import type { Step } from './step.ts'

const POLL_MS = 200
const RETRY_MS = 1000
/** The question expires by itself just before the wait ends, unless an earlier run asked it. */
const SLACK_MS = 1000

/** A store that fails is tried again until the wait is over, so that a yes outlasts a passing fault. */
export async function waitForAnswer(
  step: Step,
  paused: Paused,
  present: (approvalId: string) => Promise<Claim | Outcome>,
): Promise<Claim | Exclude<Outcome, Paused>> {
  const { gate, confirm, waitMs, onWarning } = step.setup
  const { toolUse, id, waitsFor = 'an answer in the inbox' } = paused.approval
  if (confirm !== 'wait') onWarning(visible(`${toolUse.name} waits for ${waitsFor}. Its approval is ${id}.`))
  const over = AbortSignal.any([step.signal, AbortSignal.timeout(waitMs + SLACK_MS)])

  let outcome: Claim | Outcome = paused
  while (outcome.kind === 'paused') {
    const { id } = outcome.approval
    try {
      await gate.wait(id, { signal: over, pollMs: POLL_MS }).catch((error: unknown) => {
        if (!over.aborted) throw error
        // Nothing could run the call once the hook has returned, so a later yes must get an error.
        return gate.cancel(id, {
          reason: step.signal.aborted ? 'the agent was interrupted.' : 'nobody answered in time.',
        })
      })
      outcome = await present(id)
    } catch (error) {
      if (over.aborted || !(error instanceof ReinsError && error.code === 'store_failed')) throw error
      await sleep(RETRY_MS)
    }
  }
  return outcome
}
