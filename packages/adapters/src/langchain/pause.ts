// Approvals as LangGraph interrupts. `interrupt()` numbers its questions by position and hands a resume value to
// whichever is open by then, so an old yes could answer a new question. Here an interrupt's id names its approval.
import { randomUUID } from 'node:crypto'
import { GraphInterrupt, getConfig } from '@langchain/langgraph'
import { type Approval, type Gate, ReinsError, type ToolContext } from '@reins/core'
import type { IdentifiedAnswer } from '../lifecycle/answers.ts'
import type { GatedInvocation } from '../lifecycle/invocation.ts'
import { digest } from '../shared/json.ts'
import { Records } from '../shared/records.ts'
import { toAnswer, toRequest } from './decisions.ts'
import type { Setting } from './options.ts'

/** LangGraph has no accessor for these. Were they renamed, no answer would arrive and no paused call would run. */
interface Transport {
  readonly __pregel_checkpointer?: unknown
  readonly __pregel_resume_map?: Readonly<Record<string, unknown>>
  readonly __pregel_scratchpad?: { nullResume?: unknown }
}

const INTERRUPT_ID = /^[0-9a-f]{32}$/
const NATIVE = 'langgraph-interrupt:'

const transport = (): Transport => getConfig().configurable ?? {}
const aliasKey = (alias: string) => `langchain/interrupt/${alias}`
const aliasesIn = (gate: Gate, sessionId: string) =>
  new Records<{ value: string }>(gate.storeFor(sessionId), "An interrupt's approval id")

export const hasCheckpointer = (): boolean => Boolean(transport().__pregel_checkpointer)

/** LangGraph reads only 32 hex digits as an id. The id of a further question is longer, so it gets an alias. */
async function interruptId(gate: Gate, { id, sessionId }: Approval): Promise<string> {
  if (INTERRUPT_ID.test(id)) return id
  const alias = digest(id).slice(0, 32)
  await aliasesIn(gate, sessionId).update(aliasKey(alias), () => ({ value: id }))
  return alias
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

/** Records what the caller's `Command({ resume })` says. Resolves to whether a value without an id was used up. */
export async function recordAnswers({ gate, allowResumeWithoutId }: Setting, gated: GatedInvocation): Promise<boolean> {
  const { run } = gated
  const answers: IdentifiedAnswer[] = []
  const { __pregel_resume_map: byId, __pregel_scratchpad: scratchpad } = transport()
  for (const [key, value] of Object.entries(byId ?? {})) {
    const id = (await aliasesIn(gate, run.sessionId).read(aliasKey(key)))?.fields.value ?? key
    const approval = await gate.get(id)
    if (approval?.invocationId === run.invocationId) answers.push({ ...toAnswer(value, approval), id })
  }
  await gated.answer(answers)
  // The checkpoint keeps a value without an id, and offers it again on every later resume.
  const value = scratchpad?.nullResume
  if (byId || JSON.stringify(value) === '{}') return true
  if (value === undefined) return false

  const waiting: Approval[] = []
  for await (const approval of gate.pending({ sessionId: run.sessionId })) {
    if (approval.invocationId === run.invocationId) waiting.push(approval)
  }
  const [first] = waiting
  if (!first || waiting.some(isNative)) return false
  if (allowResumeWithoutId && waiting.length === 1 && first.earlier.length === 0) {
    await gated.answer([{ ...toAnswer(value, first), id: first.id }])
    return true
  }
  const option = allowResumeWithoutId ? '' : ', or set allowResumeWithoutId'
  const advice = `Send Command({ resume: { [interrupt.id]: answer } })${option}.`
  throw new ReinsError('invalid_input', `The resume value does not say which approval it answers. ${advice}`)
}

/** Keeps an answer that was meant for the gate from an `interrupt()` inside the tool. */
export function dropBareResume(): void {
  delete transport().__pregel_scratchpad?.nullResume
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
