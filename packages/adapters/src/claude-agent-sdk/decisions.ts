// What core says of a call, in the words of the host's PreToolUse hook.

import type { PreToolUseHookSpecificOutput } from '@anthropic-ai/claude-agent-sdk'
import { type Claim, type Outcome, type Paused, type ToolUse, visible } from '@reins/core'
import { isDeepStrictEqual } from './builtins.ts'
import type { Output } from './step.ts'
import { ALREADY_RAN } from './transcript.ts'

type Decision = Omit<PreToolUseHookSpecificOutput, 'hookEventName'>

/** The host's prompt is all that these do, and it adds the user's answer to their arguments. */
export const DIALOGUES = ['AskUserQuestion', 'ExitPlanMode']

export const denial = (reason: string): Decision => ({ permissionDecision: 'deny', permissionDecisionReason: reason })

export const decide = (decision: Decision): Output => ({
  hookSpecificOutput: { hookEventName: 'PreToolUse', ...decision },
})

export function permission({ input, prompt, isApproved }: Claim, call: ToolUse): Decision {
  const changed = isDeepStrictEqual(input, call.input) ? {} : { updatedInput: input }
  if (prompt !== undefined) {
    const question = prompt.split('\n').map(visible).join('\n')
    return { ...changed, permissionDecision: 'ask', permissionDecisionReason: `Approval needed: ${question}` }
  }
  // `allow` skips the host's own prompt, so only a person's yes earns it.
  return isApproved && !DIALOGUES.includes(call.name) ? { permissionDecision: 'allow', updatedInput: input } : changed
}

export function refusal(outcome: Exclude<Outcome, Paused>): Decision {
  if (outcome.kind !== 'done') return denial(outcome.message)
  const result = typeof outcome.result === 'string' ? outcome.result : JSON.stringify(outcome.result)
  const note = outcome.note ? `\n${outcome.note}` : ''
  return denial(`${ALREADY_RAN} this call has run once, and was not run again. Its result: ${result}${note}`)
}
