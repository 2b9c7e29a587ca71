// Approvals as LangGraph interrupts. `interrupt()` numbers its questions by position and hands a resume value to
// whichever is open by then, so an old yes could answer a new question. Here an interrupt's id names its approval.
import { randomUUID } from 'node:crypto'
import { GraphInterrupt, getConfig } from '@langchain/langgraph'
import { type Approval, type Gate, ReinsError, type ToolContext } from '@reins/core'
import { currentCall } from '../shared/current-call.ts'
import { shortDigest } from '../shared/digest.ts'
import { Records } from '../shared/records.ts'
import { toRequest } from './decisions.ts'
import { hasCheckpointer } from './graph.ts'

const INTERRUPT_ID = /^[0-9a-f]{32}$/
const NATIVE = 'langgraph-interrupt:'

const aliasKey = (alias: string) => `langchain/interrupt/${alias}`
const aliasesIn = (gate: Gate, sessionId: string) =>
  new Records<{ value: string }>(gate.storeFor(sessionId), "An interrupt's approval id")

/** LangGraph reads only 32 hex digits as an id. The id of a further question is longer, so it gets an alias. */
async function interruptId(gate: Gate, { id, sessionId }: Approval): Promise<string> {
  if (INTERRUPT_ID.test(id)) return id
  const alias = shortDigest(id)
  await aliasesIn(gate, sessionId).update(aliasKey(alias), () => ({ value: id }))
  return alias
}

export async function approvalIdOf(gate: Gate, sessionId: string, interruptId: string): Promise<string> {
  return (await aliasesIn(gate, sessionId).read(aliasKey(interruptId)))?.fields.value ?? interruptId
}

export async function pause(gate: Gate, approvals: readonly Approval[]): Promise<never> {
  if (!hasCheckpointer()) {
    await Promise.allSettled(approvals.map(({ id }) => gate.cancel(id, { reason: 'the agent cannot pause.' })))
    const advice = 'Give createAgent a checkpointer, or give confirm() an `ask` function.'
    throw new ReinsError(
      'invalid_config',
      `"${approvals[0]?.toolUse.name}" needs approval, but the agent cannot pause. ${advice}`,
    )
  }
  const raise = async (approval: Approval) => ({ id: await interruptId(gate, approval), value: toRequest(approval) })
  throw new GraphInterrupt(await Promise.all(approvals.map(raise)))
}

/** By call, the thread on which an interrupt has ended its tool. */
const interrupted = new WeakMap<object, unknown>()
const threadId = (): unknown => getConfig().configurable?.thread_id

/**
 * `Promise.all` ends a tool at the first pause. An agent that was still on its way would begin an invocation of its own
 * and cancel the question, so it stops here, and runs when the tool starts again.
 */
export function stopIfToolPaused(): void {
  const call = currentCall.getStore()
  if (call?.ended && interrupted.has(call) && interrupted.get(call) === threadId()) throw new GraphInterrupt([])
}

/** A tool that calls LangGraph's `interrupt()` will start again, so the ledger must hold it as paused, not as done. */
export function holdForNative({ interrupts }: GraphInterrupt, context: ToolContext): void {
  const call = currentCall.getStore()
  if (call) interrupted.set(call, threadId())
  if (interrupts.every(({ value }) => value?.type === 'tool_approval' && value.approval)) return
  holdOpen(context, 'The tool waits at a LangGraph interrupt. Answer it there.')
}

/** Pauses the call on a question that the adapter itself answers at the next resume. */
export function holdOpen(context: ToolContext, reason: string): void {
  context.interrupt({ name: NATIVE + randomUUID(), reason })
}

export function isNative({ questions: [question] }: Approval): boolean {
  return question?.kind === 'tool' && question.name?.startsWith(NATIVE) === true
}
