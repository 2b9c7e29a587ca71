import assert from 'node:assert/strict'
import { gateHooks } from '@reins/adapters/claude-agent-sdk'
import { blockingOutput } from '@reins/adapters/internal/hook'
import { createGate, deny } from '@reins/core'

export async function probe() {
  const gate = createGate({ handlers: [{ name: 'no-shell', beforeToolCall: () => deny('No shell.') }] })
  const [hook] = gateHooks(gate).PreToolUse[0].hooks
  const call = { tool_name: 'Bash', tool_input: { command: 'ls' }, tool_use_id: 'call' }
  const input = { hook_event_name: 'PreToolUse', session_id: 'probe', prompt_id: 'prompt', ...call }
  const { hookSpecificOutput } = await hook(input, 'call', { signal: new AbortController().signal })
  assert.equal(hookSpecificOutput.permissionDecisionReason, 'DENIED: No shell.')
  assert.equal(blockingOutput(input).hookSpecificOutput.permissionDecision, 'deny')
}
