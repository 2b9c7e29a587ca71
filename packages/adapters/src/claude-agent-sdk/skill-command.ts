// A skill's text can hold shell commands, which run as it loads. The host can only run one as it is, or not at all.

import type {
  PreSkillShellCommandHookInput,
  PreSkillShellCommandHookSpecificOutput,
} from '@anthropic-ai/claude-agent-sdk'
import { isDeepStrictEqual } from './builtins.ts'
import { denial, refusal } from './decisions.ts'
import type { Output, Step } from './step.ts'

export const decideSkillCommand = (
  decision: Omit<PreSkillShellCommandHookSpecificOutput, 'hookEventName'>,
): Output => ({
  hookSpecificOutput: { hookEventName: 'PreSkillShellCommand', ...decision },
})

export async function beforeSkillCommand(step: Step, input: PreSkillShellCommandHookInput): Promise<Output> {
  const call = { name: input.tool_name, toolUseId: input.tool_use_id, input: input.tool_input }
  const { invocationId, turn, halt } = await step.position()
  if (halt && input.invoked_by !== 'user') return decideSkillCommand(denial(halt))
  const run = await step.open(invocationId)
  // With `canPrompt`, a plain Confirm alerts nobody.
  let outcome = await run.claim(call, { canPrompt: true, turn })
  if (outcome.kind === 'claimed' && outcome.prompt === undefined && isDeepStrictEqual(outcome.input, call.input)) {
    await run.settle(outcome.id, { kind: 'unseen' })
    return {}
  }
  if (outcome.kind === 'claimed' || outcome.kind === 'paused') {
    const id = outcome.kind === 'claimed' ? outcome.id : outcome.approval.id
    const reason = "a skill's own command can be neither asked about nor changed. Run it as a tool call."
    outcome = await run.settle(id, { kind: 'not-run', reason })
  }
  return decideSkillCommand(refusal(outcome))
}
