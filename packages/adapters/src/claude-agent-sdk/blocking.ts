// The host goes ahead after most failures of a hook, so a failure is answered with an output that blocks.
import type { HookInput } from '@anthropic-ai/claude-agent-sdk'
import { replacing } from './after-tool.ts'
import { decide, denial } from './decisions.ts'
import { saying } from './output.ts'
import { blockPrompt } from './prompt.ts'
import { decideSkillCommand } from './skill-command.ts'
import { type Output, stop } from './step.ts'

/** The model may read this, so it never quotes the error. */
export const FAILED = 'DENIED: the gate failed, and the agent was stopped. Its warnings say why.'
const WITHHELD = 'The tool ran, and its result was withheld, since the gate failed.'

/** What `gateHooks` answers when it fails. It is exported for a hook that could not even make its gate. */
export function blockingOutput(input: HookInput): Output {
  switch (input.hook_event_name) {
    case 'UserPromptSubmit':
      return blockPrompt(FAILED)
    case 'PreToolUse':
      return { ...stop(FAILED), ...decide(denial(FAILED)) }
    case 'PreSkillShellCommand':
      return decideSkillCommand(denial(FAILED))
    case 'PostToolUse':
      return { ...stop(FAILED), ...replacing(saying(input.tool_name, input.tool_response, WITHHELD)) }
    case 'Interrupt':
    case 'SessionEnd':
      return {}
    default:
      return stop(FAILED)
  }
}
