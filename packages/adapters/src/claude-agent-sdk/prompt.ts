// UserPromptSubmit: a message from the user, or one that the host sends in their name. It can be blocked, but not changed.
import { randomUUID } from 'node:crypto'
import type { UserPromptSubmitHookInput } from '@anthropic-ai/claude-agent-sdk'
import { type Message, visible } from '@reins/core'
import { isWaiting } from '../shared/calls.ts'
import { leavesWhole } from './after-tool.ts'
import type { CallNote } from './notes.ts'
import { closeOpenCalls } from './open-calls.ts'
import type { Output, Step } from './step.ts'
import { HOST_TEXT } from './transcript.ts'

/** What the host sends in the user's name once a deferred call has been resumed. */
const AFTER_RESUME = 'Continue from where you left off.'

const REPORT_WITHHELD =
  "A handler would withhold or mask a background sub-agent's report. Claude Code does not let a hook change one, so " +
  'the model was not given it.'

const textOf = (messages: readonly Message[]): string =>
  messages.flatMap(({ content }) => content.flatMap((block) => (block.type === 'text' ? block.text : []))).join('\n')

export function blockPrompt(reason: string): Output {
  const hookSpecificOutput = { hookEventName: 'UserPromptSubmit', suppressOriginalPrompt: true } as const
  return { decision: 'block', reason: visible(reason), hookSpecificOutput }
}

/** Any prompt makes the host drop a call that is still deferred, so a later yes must get an error. */
async function cancelDropped({ notes, setup: { gate } }: Step, toolUseId: string): Promise<boolean> {
  const note = await notes.call(toolUseId, undefined)
  if (!note || !isWaiting(await gate.get(note.approvalId))) return false
  await gate.cancel(note.approvalId, { reason: 'the conversation went on without it.' })
  await notes.saveCall({ ...note, isOpen: false })
  return true
}

export async function beforePrompt(step: Step, { prompt, source }: UserPromptSubmitHookInput): Promise<Output> {
  const { notes } = step
  const open = await closeOpenCalls(step, 0)
  const { deferred, halt, invocationId: current } = await notes.agent()
  const hasDropped = typeof deferred === 'string' && (await cancelDropped(step, deferred))
  const followsResume = prompt === AFTER_RESUME && deferred !== undefined && !hasDropped
  if (!followsResume && source !== 'system' && !HOST_TEXT.test(prompt)) {
    const invocationId = randomUUID()
    const refusal = await judgeInput(step, invocationId, prompt, { open })
    // A message can arrive during a turn, whose limits must stand if it is blocked.
    if (!refusal) await notes.changeAgent(() => ({ invocationId }))
    return refusal ?? {}
  }

  // The host has written this prompt, so the invocation goes on.
  if (halt) return blockPrompt(halt)
  const invocationId = current ?? randomUUID()
  await notes.changeAgent((note) => ({
    ...note,
    invocationId,
    turn: (note.turn ?? 0) + 1,
    deferred: deferred === undefined ? undefined : null,
  }))
  if (followsResume) return {}
  return (
    (await judgeReport(step, invocationId, prompt)) ??
    (await judgeInput(step, invocationId, prompt, { joins: true })) ??
    {}
  )
}

/** Gives the refusal, if there is one. A message that `joins` its invocation cancels none of the `open` calls. */
async function judgeInput(
  step: Step,
  invocationId: string,
  text: string,
  { joins, open = [] }: { joins?: true; open?: readonly CallNote[] },
): Promise<Output | undefined> {
  // A sub-agent in the background goes on through a new message, and so does its question.
  const spared = open.flatMap((note) => (note.agentId ? note.invocationId : []))
  const input: Message[] = [{ role: 'user', content: [{ type: 'text', text, ...(joins && { relayed: true }) }] }]
  const run = await step.open(invocationId)
  const verdict = await run.beforeInvocation({ input, joins, spares: (id) => spared.includes(id) })
  if (verdict.kind === 'blocked') return blockPrompt(verdict.message)
  if (!verdict.input) return undefined
  const problem = 'A handler would change this message, which Claude Code does not allow, so it was not sent.'
  return blockPrompt(`${problem} It may be sent as: ${textOf(verdict.input)}`)
}

/** A sub-agent in the background returns at once, and its report comes as a prompt. */
async function judgeReport(step: Step, invocationId: string, prompt: string): Promise<Output | undefined> {
  const { gate, onWarning } = step.setup
  if (!gate.defines('afterToolCall') || !/<(result|event)>/.test(prompt)) return undefined
  const toolUseId = /<tool-use-id>([^<]+)/.exec(prompt)?.[1] ?? 'unknown'
  const note = await step.notes.call(toolUseId, undefined)
  const call = (note && (await gate.get(note.approvalId)))?.toolUse ?? { name: 'Agent', toolUseId, input: {} }
  const judged = await (await step.open(invocationId)).afterToolCall(call, prompt)
  if (leavesWhole(judged, prompt)) return undefined
  onWarning(REPORT_WITHHELD)
  const canBeSent = !judged.isError && typeof judged.result === 'string'
  return blockPrompt(canBeSent ? `${REPORT_WITHHELD} It may be sent as: ${judged.result}` : REPORT_WITHHELD)
}
