// The fifth step: the tool has ended. Its result is judged and stored, or the call goes back to wait.
import { ReinsError } from '../api/errors.ts'
import type { Done } from '../api/run.ts'
import { ignore } from '../async.ts'
import { errorText } from '../error-text.ts'
import type { LostRace } from '../ledger/retry.ts'
import { ranInsideNote } from '../ledger/transitions.ts'
import { judgeResult, WITHHELD } from './after-tool.ts'
import { pauseTool } from './pause-tool.ts'
import type { Asking, Settled } from './phases.ts'
import { withNote } from './result.ts'
import { endWithError, storeOutcome } from './store-outcome.ts'
import type { Running } from './tool.ts'

const FAILED = 'The invocation failed while this call was running.'

async function endOfTool({ value, threw }: Running): Promise<Done<unknown>> {
  try {
    if (threw) throw value
    return { kind: 'done', result: await value }
  } catch (error) {
    return { kind: 'done', isError: true, result: errorText(error), error }
  }
}

export async function finish(running: Running): Promise<Asking | Settled | LostRace> {
  const { call, claimed } = running
  const done = await endOfTool(running)

  const failure = failureInside(running, done)
  if (failure) {
    // What the tool gave may quote a failed handler or store, whose words must not reach the model.
    // A sub-agent's answers must outlast a passing fault, so a call whose pause is not over waits again.
    if (running.unfinishedApprovals.length > 0) await pauseTool(running, true).catch(ignore)
    else await endWithError(running, FAILED)
    throw failure.error
  }
  if (running.interrupt || running.waiting?.size) return pauseTool(running, false)
  try {
    const settled = await judgeResult(call, claimed, done)
    let outcome = withNote(settled.outcome as Done<unknown>, await unusedAnswersNote(running))
    if (done.isError) outcome = withNote(outcome, ranInsideNote(running.ranInside))
    return await storeOutcome(running, { ...settled, outcome })
  } catch (error) {
    await endWithError(running, WITHHELD)
    throw error
  }
}

function failureInside(running: Running, done: Done<unknown>): { readonly error: unknown } | undefined {
  const { failure } = running.call.agent.invocation
  if (failure && (done.isError || running.children)) return { error: failure }
  // An adapter keeps its sub-agents' conversations in the store too.
  const thrown = done.isError && running.unfinishedApprovals.length > 0 ? done.error : undefined
  return (
    running.childFailure ??
    (thrown instanceof ReinsError && thrown.code === 'store_failed' ? { error: thrown } : undefined)
  )
}

/** A tool that starts again may end without taking its sub-agent back to a call that someone has approved. */
async function unusedAnswersNote({ call, unfinishedApprovals }: Running): Promise<string | undefined> {
  const { agent, options } = call
  if (unfinishedApprovals.length === 0) return undefined
  const reading = Promise.all(unfinishedApprovals.map((id) => agent.invocation.ledger.find(id)))
  const children = await agent.unlessStalled(reading, options.signal).catch(() => [])
  const unused = new Set(children.flatMap((child) => (child?.value.status === 'answered' ? child.value.name : [])))
  if (unused.size === 0) return undefined
  return `An approved call to ${[...unused].join(', ')} did not run, since its sub-agent did not return to it.`
}
