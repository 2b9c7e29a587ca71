// A tool asked a question, or a sub-agent inside it did, so the call goes back to pending and will start again.
import { ignore } from '../async.ts'
import { statesOf } from '../evaluation/evaluate.ts'
import { countedAfterStart } from '../evaluation/state.ts'
import type { CallRecord } from '../ledger/call-record.ts'
import type { Held } from '../ledger/records.ts'
import type { LostRace } from '../ledger/retry.ts'
import { toApproval } from '../ledger/to-approval.ts'
import * as step from '../ledger/transitions.ts'
import type { Asking } from './phases.ts'
import { interruptQuestion } from './questions.ts'
import { holdsInput, newRecord, savePersistently, storedInput } from './record.ts'
import { holdTurn, recordSiblings } from './siblings.ts'
import { endWithError } from './store-outcome.ts'
import type { Running } from './tool.ts'

/** With `failed`, a fault has stopped the sub-agents, and the call is to wait as it did before. */
export function pauseTool(running: Running, failed: boolean): Promise<Asking | LostRace> {
  const { agent, options } = running.call
  return agent.unlessStalled(
    agent.invocation.inOrder(() => writePause(running, failed)),
    options.signal,
  )
}

async function writePause(running: Running, failed: boolean): Promise<Asking | LostRace> {
  const { call, claimed, sibling } = running
  const interrupt = failed ? undefined : running.interrupt
  const fromChildren = running.childApprovals
  const childIds = fromChildren.map(({ id }) => id)
  let held: Held<CallRecord> | undefined
  let record: CallRecord
  try {
    // A question must never outlive a parent that has no record.
    await call.agent.parentCall?.record()
    held = claimed.entry?.held ?? (await sibling?.recording)
    record =
      held && holdsInput(held.value)
        ? held.value
        : await newRecord(call, await storedInput(call, claimed), claimed.evaluation)
  } catch (error) {
    await endWithError(running, 'The tool stopped to ask a question, but the call could not be stored.')
    throw error
  }
  if (sibling) sibling.phase = undefined
  record = {
    ...record,
    counted: countedAfterStart(record.counted, claimed.evaluation ? statesOf(claimed.evaluation) : []),
    status: 'pending',
    state: claimed.callState,
    idempotencyKey: running.idempotencyKey,
    roundsAtPause: record.rounds.length,
    waitingFor: failed ? [...new Set([...running.unfinishedApprovals, ...childIds])] : childIds,
    risen: [...new Set([...(record.risen ?? []), ...childIds])],
    children: [...new Set([...(record.children ?? []), ...(running.children ?? [])])],
    ranInside: running.ranInside,
    updatedAt: call.now,
  }
  if (interrupt) {
    const questions = [interruptQuestion(call.name, 'tool', interrupt)]
    record = step.ask(record, { questions, queued: [] }, call.now, call.agent.settings)
  }
  // The sub-agent's questions are open already, so the caller must not be told that this call is over.
  call.mayBeRecorded = true
  const siblingsFailure = await recordSiblings(call).then(ignore, (error: unknown) => ({ error }))
  const write = await savePersistently(call, record, held)
  if (siblingsFailure) throw siblingsFailure.error
  if (write.is === 'lost-race') return write
  await holdTurn(call, record)
  return { is: 'asking', record, approvals: interrupt ? [toApproval(record)] : fromChildren, started: true }
}
