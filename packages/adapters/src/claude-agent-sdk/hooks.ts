// Which hook does what.
import type { HookCallbackMatcher, HookEvent, HookInput } from '@anthropic-ai/claude-agent-sdk'
import { type Gate, visible } from '@reins/core'
import { afterFailure, afterTool } from './after-tool.ts'
import { beforeTool, mayBeResume } from './before-tool.ts'
import { blockingOutput, FAILED } from './blocking.ts'
import { decide } from './decisions.ts'
import { afterAnswer } from './final-answer.ts'
import { Notes } from './notes.ts'
import { afterBatch, afterStop } from './open-calls.ts'
import { type GateHooksOptions, POINTS_WITH_HOOKS, readOptions, type Setup } from './options.ts'
import { beforePrompt } from './prompt.ts'
import { beforeSkillCommand } from './skill-command.ts'
import { type Output, Step } from './step.ts'

export type GateHooks = Partial<Record<HookEvent, HookCallbackMatcher[]>>

type InputOf<Event extends HookEvent> = Extract<HookInput, { hook_event_name: Event }>

const TOOL_EVENTS = ['PreToolUse', 'PostToolUse', 'PostToolUseFailure', 'PostToolBatch']
const STORE_MS = 60_000
const MAX_TIMEOUT_MS = 2 ** 31 - 1

/** The host's time-out must not come before the gate's own. Each handler may judge a call twice. */
function timeoutSeconds({ gate, waitMs }: Setup, event: HookEvent): number {
  const handlers = Math.max(...POINTS_WITH_HOOKS.map((point) => gate.handlersAt(point).length))
  const ms = 2 * handlers * gate.limits.timeoutMs + STORE_MS + (event === 'PreToolUse' ? waitMs : 0)
  return Math.floor(Math.min(ms, MAX_TIMEOUT_MS) / 1000)
}

async function afterError(
  { gate, confirm, onWarning }: Setup,
  input: HookInput,
  signal: AbortSignal,
  error: unknown,
): Promise<Output> {
  const { hook_event_name: event, session_id: sessionId } = input
  const why = error instanceof Error ? error.message : 'something that is no Error was thrown.'
  onWarning(visible(`The ${event} hook failed: ${why}`))
  // A denial would use up the pause, and with it any yes.
  if (confirm === 'defer' && event === 'PreToolUse' && mayBeResume(input))
    return decide({ permissionDecision: 'defer' })
  try {
    if (TOOL_EVENTS.includes(event)) await new Notes(gate, sessionId, signal).halt(FAILED)
  } catch {
    // While the store is down, the later hooks fail too.
  }
  return blockingOutput(input)
}

/**
 * The SDK's `hooks` option, which puts every tool call of the agent and its sub-agents to the gate. A call at the
 * host's prompt is listed as running, its yes is recorded once the tool has run, and a no as `cancelled`. So is an edit
 * that the host refuses. A deferred call is deferred again while it has no answer or the gate fails. Results are kept
 * only for calls that someone was asked about, and a picture or PDF is opaque to handlers. The undocumented
 * `CLAUDE_CODE_DISABLE_ATTACHMENTS=1` switches off the host's unjudged note of changed files.
 *
 * It relies on what the host does not promise: the transcript's format and place, the shapes of built-in tools'
 * outputs, and the wording of the prompts that the host sends itself.
 */
export function gateHooks(gate: Gate, options: GateHooksOptions = {}): GateHooks {
  const setup = readOptions(gate, options)
  const hooks: GateHooks = {}

  function on<Event extends HookEvent>(
    event: Event,
    answer: (step: Step, input: InputOf<Event>) => Promise<Output>,
  ): void {
    const hook = async (input: HookInput, _toolUseId: unknown, { signal }: { signal: AbortSignal }) => {
      try {
        return await answer(new Step(setup, input, signal), input as InputOf<Event>)
      } catch (error) {
        return afterError(setup, input, signal, error)
      }
    }
    hooks[event] = [{ hooks: [hook], timeout: timeoutSeconds(setup, event), onFailure: 'block' }]
  }

  on('UserPromptSubmit', beforePrompt)
  on('PreToolUse', beforeTool)
  on('PreSkillShellCommand', beforeSkillCommand)
  on('PostToolUse', afterTool)
  on('PostToolUseFailure', afterFailure)
  on('PostToolBatch', afterBatch)
  on('Interrupt', (step) => afterStop(step))
  on('SessionEnd', (step) => afterStop(step, 0))
  if (gate.defines('afterModelCall')) on('Stop', afterAnswer)
  return hooks
}
