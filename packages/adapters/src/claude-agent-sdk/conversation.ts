// UserPromptSubmit and Stop: the user's message, and the model's final answer. The host can change neither.
import { randomUUID } from 'node:crypto'
import type { StopHookInput, UserPromptSubmitHookInput } from '@anthropic-ai/claude-agent-sdk'
import { type Message, visible } from '@reins/core'
import { closeOpenCalls } from './open-calls.ts'
import { type Output, type Step, stop } from './step.ts'
import { HOST_TEXT } from './transcript.ts'

/** What the host sends in the user's name once a deferred call has been resumed. */
const AFTER_RESUME = 'Continue from where you left off.'

const textOf = (messages: readonly Message[]): string =>
  messages.flatMap(({ content }) => content.flatMap((block) => (block.type === 'text' ? block.text : []))).join('\n')

export function blockPrompt(reason: string): Output {
  const hookSpecificOutput = { hookEventName: 'UserPromptSubmit', suppressOriginalPrompt: true } as const
  return { decision: 'block', reason: visible(reason), hookSpecificOutput }
}

/** Any prompt makes the host drop a call that is still deferred, so a later yes must get an error. */
async function cancelDropped({ notes, setup: { gate } }: Step): Promise<boolean> {
  const { deferred } = await notes.agent()
  const note = deferred === undefined ? undefined : await notes.call(deferred, undefined)
  const status = note && (await gate.get(note.approvalId))?.status
  if (!note || (status !== 'pending' && status !== 'answered')) return false
  await gate.cancel(note.approvalId, { reason: 'the conversation went on without it.' })
  await notes.saveCall({ ...note, isOpen: false })
  return true
}

export async function beforePrompt(step: Step, { prompt, source }: UserPromptSubmitHookInput): Promise<Output> {
  await closeOpenCalls(step, 0)
  const hasDropped = await cancelDropped(step)
  const followsResume = prompt === AFTER_RESUME && !hasDropped
  const joins = followsResume || source === 'system' || HOST_TEXT.test(prompt)
  const { invocationId } = await step.notes.changeAgent((note) =>
    joins && note.invocationId ? { ...note, deferred: undefined } : { invocationId: randomUUID() },
  )
  if (followsResume) return {}

  const run = await step.open(invocationId as string)
  const input: Message[] = [
    { role: 'user', content: [{ type: 'text', text: prompt, ...(joins && { relayed: true }) }] },
  ]
  const verdict = await run.beforeInvocation({ input, joins })
  if (verdict.kind === 'blocked') return blockPrompt(verdict.message)
  if (!verdict.input) return {}
  const problem = 'A handler would change this message, which Claude Code does not allow, so it was not sent.'
  return blockPrompt(`${problem} It may be sent as: ${textOf(verdict.input)}`)
}

export async function afterAnswer(step: Step, input: StopHookInput): Promise<Output> {
  const run = await step.open(await step.currentInvocation())
  const message: Message = { role: 'assistant', content: [{ type: 'text', text: input.last_assistant_message ?? '' }] }
  const verdict = await run.afterModelCall({ stopData: { message, stopReason: 'endTurn' } })
  if (verdict.kind === 'blocked') return stop(verdict.message)
  if (verdict.kind === 'proceed') {
    return verdict.stopData ? stop('A handler would change this answer, which Claude Code has already shown.') : {}
  }
  // The host would go on asking for ever.
  const { retries = 0 } = await step.notes.changeAgent((note) => ({
    ...note,
    retries: input.stop_hook_active ? (note.retries ?? 0) + 1 : 0,
  }))
  if (retries < step.setup.gate.limits.maxGuides) return { decision: 'block', reason: verdict.feedback }
  return stop(`DENIED: the response was still not acceptable after ${retries} retries.`)
}
