// Approvals as LangGraph interrupts. `interrupt()` numbers its questions by position and hands a resume value to
// whichever is open by then, so an old yes could answer a new question. Here an interrupt's id names its approval.
import { randomUUID } from 'node:crypto'
import { GraphInterrupt } from '@langchain/langgraph'
import { type Approval, type Gate, ReinsError, type ToolContext } from '@reins/core'
import { digest } from '../shared/json.ts'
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
  const alias = digest(id).slice(0, 32)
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

/** A tool that calls LangGraph's `interrupt()` will start again, so the ledger must hold it as paused, not as done. */
export function holdForNative({ interrupts }: GraphInterrupt, context: ToolContext): void {
  if (interrupts.every(({ value }) => value?.type === 'tool_approval' && value.approval)) return
  context.interrupt({
    name: NATIVE + randomUUID(),
    reason: 'The tool waits at a LangGraph interrupt. Answer it there.',
  })
}

export function isNative({ questions: [question] }: Approval): boolean {
  return question?.kind === 'tool' && question.name?.startsWith(NATIVE) === true
}
