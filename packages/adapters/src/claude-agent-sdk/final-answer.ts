// Stop: the model's final answer, which the host has already shown.
import type { StopHookInput } from '@anthropic-ai/claude-agent-sdk'
import type { Message } from '@reins/core'
import { type Output, type Step, stop } from './step.ts'

export async function afterAnswer(step: Step, input: StopHookInput): Promise<Output> {
  const run = await step.open((await step.position()).invocationId)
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
