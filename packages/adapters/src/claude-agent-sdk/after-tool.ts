// PostToolUse and PostToolUseFailure: the tool has run, and its claim is settled.
import type { PostToolUseFailureHookInput, PostToolUseHookInput } from '@anthropic-ai/claude-agent-sdk'
import { type Done, type Ending, ReinsError, type ToolInput, visible } from '@reins/core'
import { DIALOGUES } from './decisions.ts'
import type { CallNote } from './notes.ts'
import { codecFor, type Replacement, saying } from './output.ts'
import type { Output, Step } from './step.ts'

type Input = PostToolUseHookInput | PostToolUseFailureHookInput

const UNREDACTED =
  "A handler would withhold or mask a failed tool's output, which Claude Code does not allow. The agent was stopped " +
  'before the model read it. Any further message in this session would send it, so rewind or start a new session.'

async function settle(step: Step, input: Input, ending: Ending<Replacement> & { kind: 'returned' | 'failed' }) {
  const { gate, onWarning } = step.setup
  const { tool_name: tool, tool_use_id: toolUseId } = input
  const note = await step.notes.call(toolUseId, input.agent_id)
  if (!note) throw new ReinsError('not_found', `${tool} has run, although the gate never let that call through.`)
  const run = await step.open(note.invocationId)
  const ranWith = DIALOGUES.includes(tool) ? undefined : (input.tool_input as ToolInput)
  const codec = ending.kind === 'returned' ? codecFor(tool, ending.result.output) : undefined
  // Otherwise the store would hold every file that the agent has read.
  const outcome = await run.settle(note.approvalId, { ...ending, input: ranWith }, { codec, discardResult: true })

  const { swapped, unclaimed } = (await gate.get(note.approvalId).catch(() => undefined)) ?? {}
  const how = unclaimed
    ? 'without permission'
    : swapped && `with other arguments than were judged (${swapped.paths.join(', ')})`
  const alarm = how && visible(`${tool} ran ${how}. Call ${note.approvalId} is flagged in the record.`)
  if (alarm) onWarning(alarm)
  return { note, outcome, told: alarm ? { systemMessage: alarm } : {} }
}

const close = ({ notes }: Step, note: CallNote): Promise<void> => notes.saveCall({ ...note, isOpen: false })

/** Where the host can only pass text on whole. A handler that merely adds to it has no objection to the model reading it. */
export const leavesWhole = (judged: Done<unknown>, text: string): boolean =>
  typeof judged.result === 'string' && judged.result.includes(text)

export function replacing({ output, aside }: Replacement, note?: string): Output {
  const additionalContext = [aside, note].filter(Boolean).join('\n') || undefined
  return { hookSpecificOutput: { hookEventName: 'PostToolUse', updatedToolOutput: output, additionalContext } }
}

export async function afterTool(step: Step, input: PostToolUseHookInput): Promise<Output> {
  const { tool_name: tool, tool_response: output } = input
  const original = { output }
  const { note, outcome, told } = await settle(step, input, { kind: 'returned', result: original })
  await close(step, note)
  if (outcome.kind !== 'done') return { ...told, ...replacing(saying(tool, output, outcome.message)) }
  if (outcome.isError) return { ...told, ...replacing(saying(tool, output, outcome.result), outcome.note) }
  return { ...told, ...replacing(outcome.result === original ? { output: undefined } : outcome.result, outcome.note) }
}

/** The host can neither replace this output nor stop here, so the hook that ends the turn stops the agent. */
export async function afterFailure(step: Step, input: PostToolUseFailureHookInput): Promise<Output> {
  const { error } = input
  const { note, outcome, told } = await settle(step, input, { kind: 'failed', error: new Error(error) })
  if (step.setup.gate.defines('afterToolCall') && !(outcome.kind === 'done' && leavesWhole(outcome, error))) {
    step.setup.onWarning(UNREDACTED)
    await step.notes.halt(UNREDACTED)
  }
  await close(step, note)
  const additionalContext = outcome.kind === 'done' ? outcome.note : undefined
  return { ...told, hookSpecificOutput: { hookEventName: 'PostToolUseFailure', additionalContext } }
}
