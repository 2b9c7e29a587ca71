// Gives a result to the calls that a conversation has left behind, without starting any. It comes from the ledger.
// A call that the ledger does not hold gets nothing here: it may have started in a process that died.
import { isDeepStrictEqual } from 'node:util'
import {
  type Approval,
  type Gate,
  type Message,
  type RecordedCall,
  ReinsError,
  type ResultContent,
  type Run,
  type ToolUse,
} from '@reins/core'
import { contentOf, MISMATCH, NEUTRAL, neverRuns, UNFINISHED, withNote } from '../shared/calls.ts'
import { callsIn, recordFinder } from './history.ts'

export const NEW_MESSAGE = 'the user sent a new message.'

export interface LeftCall {
  readonly use: ToolUse
  readonly turn: number | string | undefined
}

export type Closed = Promise<(ResultContent | undefined)[]>

/** `run` is that of the calls' own invocation. */
export function closeCalls(run: Run, calls: readonly LeftCall[], abandoned: string): Closed {
  const close = async ({ use, turn }: LeftCall) => {
    const outcome = await run.execute(use, neverRuns, { turn, abandoned, unlessRecorded: UNFINISHED, codec: NEUTRAL })
    const isUnknown = outcome.kind === 'blocked' && [UNFINISHED, MISMATCH].includes(outcome.message)
    return isUnknown ? undefined : contentOf(outcome)
  }
  return Promise.all(calls.map(close))
}

/** For a history that does not say where its calls belong. `all` are its calls in order, and `left` are among them. */
export async function closeUnplacedCalls(
  gate: Gate,
  sessionId: string,
  all: readonly ToolUse[],
  left: readonly ToolUse[],
): Closed {
  const records = await Promise.all(left.map(await recordFinder(gate, sessionId, all)))
  const waiting = records.filter((record): record is RecordedCall => record !== undefined && !record.result)
  for (const { approval } of waiting) await cancelUnlessStarted(gate, approval.id, NEW_MESSAGE)
  const cancelled = waiting.length > 0 ? await gate.recorded({ sessionId }) : []
  return records.map((found) => {
    const record = cancelled.find(({ approval }) => approval.id === found?.approval.id) ?? found
    return record?.result && withNote(record.result, record.note)
  })
}

/**
 * A resume from an older state has the model take a turn again, and the calls of its first try would wait beside the
 * new ones. An agent that asks the model has no open call, so all that wait are cancelled, but for those of `response`.
 */
export async function cancelReplacedCalls(
  gate: Gate,
  run: Run,
  response: () => Message,
  turn?: string,
): Promise<Approval[]> {
  const cancelled: Approval[] = []
  for (const record of await gate.recorded({ sessionId: run.sessionId, waiting: true })) {
    const { approval, result, isFor } = record
    if (result || approval.invocationId !== run.invocationId) continue
    if (!isDeepStrictEqual(approval.agentPath, run.agentPath)) continue
    const again = await Promise.all(callsIn([response()]).map(({ use }) => isFor(use)))
    if (again.includes(true) && (turn === undefined || turn === approval.turn)) continue
    await cancelUnlessStarted(gate, approval.id, 'its turn was generated again.')
    cancelled.push(approval)
  }
  return cancelled
}

export async function cancelUnlessStarted(gate: Gate, id: string, reason: string): Promise<void> {
  try {
    await gate.cancel(id, { reason })
  } catch (error) {
    // Another resumer has started it meanwhile.
    if (!(error instanceof ReinsError && error.code === 'wrong_status')) throw error
  }
}
