// No hook fires for a call that the host refuses or interrupts, so later ones close it by what the transcript says.
import { setTimeout as sleep } from 'node:timers/promises'
import type { PostToolBatchHookInput } from '@anthropic-ai/claude-agent-sdk'
import type { CallNote } from './notes.ts'
import { type Output, type Step, stop } from './step.ts'
import { type Fate, fateOf, HOOK_REFUSAL } from './transcript.ts'

/** The host writes its transcript about ten times a second. */
const LAG_MS = 1000
const POLL_MS = 50

const UNJUDGED =
  "A tool ran, but its output did not reach the gate's handlers. The agent was stopped before the model read it."

/** A call that may have started stays in doubt. */
async function closeCall(step: Step, note: CallNote, patienceMs: number): Promise<Fate> {
  const look = (): Fate => fateOf(step.transcriptOf(note.agentId), note.toolUseId, note.at)
  let fate = look()
  for (let waitedMs = 0; fate === 'unknown' && waitedMs < patienceMs; waitedMs += POLL_MS) {
    await sleep(POLL_MS)
    fate = look()
  }
  if (fate === 'unknown') return fate
  if (fate === 'refused') {
    const run = await step.open(note.invocationId)
    await run.settle(note.approvalId, { kind: 'not-run', reason: 'Claude Code or its user refused it.' })
  }
  await step.notes.saveCall({ ...note, isOpen: false })
  return fate
}

/** Gives the calls that stay open. */
export async function closeOpenCalls(step: Step, patienceMs: number): Promise<CallNote[]> {
  const open = await step.notes.openCalls()
  const fates = await Promise.all(open.map((note) => closeCall(step, note, patienceMs)))
  return open.filter((_, at) => fates[at] === 'unknown')
}

/** Interrupt and SessionEnd. */
export async function afterStop(step: Step, patienceMs = LAG_MS): Promise<Output> {
  await closeOpenCalls(step, patienceMs)
  return {}
}

/** PostToolBatch, the last hook before the model reads a turn's results. */
export async function afterBatch(step: Step, { tool_calls, agent_id }: PostToolBatchHookInput): Promise<Output> {
  const { gate, onWarning } = step.setup
  const notes = await Promise.all(tool_calls.map(({ tool_use_id }) => step.notes.call(tool_use_id, agent_id)))
  const fates = await Promise.all(notes.map((note) => note?.isOpen && closeCall(step, note, LAG_MS)))
  if (fates.includes('started') && gate.defines('afterToolCall')) {
    onWarning(UNJUDGED)
    await step.notes.halt(UNJUDGED)
  }
  const { halt } = await step.notes.agent()
  if (halt) return stop(halt)

  const isBlocked = tool_calls.every(({ tool_response }) => HOOK_REFUSAL.test(String(tool_response)))
  const { blockedTurns = 0 } = await step.notes.changeAgent(
    (note) => ({ ...note, turn: (note.turn ?? 0) + 1, blockedTurns: isBlocked ? (note.blockedTurns ?? 0) + 1 : 0 }),
    agent_id,
  )
  if (blockedTurns < gate.limits.maxBlockedTurns) return {}
  return stop(`DENIED: every tool call in the last ${blockedTurns} turns was blocked, so the invocation has ended.`)
}
