// PreToolUse: the tool may start only with the call's claim.
import type { PreToolUseHookInput } from '@anthropic-ai/claude-agent-sdk'
import { type ClaimOptions, ReinsError, type ToolInput, type ToolUse } from '@reins/core'
import { isObject } from '../shared/json.ts'
import { decide, denial, permission, refusal } from './decisions.ts'
import type { CallNote } from './notes.ts'
import type { Setup } from './options.ts'
import { type Output, type Step, stop } from './step.ts'
import { waitForAnswer } from './waiting.ts'

/** The modes in which the host is known to put a hook's question to its user. */
const PROMPTING_MODES: readonly unknown[] = ['default', 'acceptEdits', 'plan', 'dontAsk', 'auto']

const NO_MONITOR =
  "DENIED: Monitor's output would reach you unchecked. Run the command in the background, and read its output file."

/** Only a deferred call comes again, and it comes before the session's next prompt. */
export const mayBeResume = (input: PreToolUseHookInput): boolean => !input.prompt_id && input.agent_id === undefined

const kindOf = (value: unknown): string => (Array.isArray(value) ? 'a list' : `of type ${typeof value}`)

/** Hooks are given no schemas, and the host checks the arguments itself afterwards. This catches a slip in an edit. */
function checkKinds(proposal: ToolInput, input: ToolInput): ToolInput {
  for (const [key, proposed] of Object.entries(proposal)) {
    const isComparable = proposed !== null && input[key] != null
    if (isComparable && kindOf(input[key]) !== kindOf(proposed)) throw new Error(`${key} must be ${kindOf(proposed)}`)
  }
  return input
}

function claimOptions({ gate, confirm }: Setup, call: ToolUse, permissionMode: unknown): ClaimOptions {
  return {
    canPrompt: confirm === 'prompt' && PROMPTING_MODES.includes(permissionMode),
    parse: (input) => checkKinds(call.input, input),
    invalid: call.name === 'Monitor' && gate.defines('afterToolCall') ? NO_MONITOR : undefined,
  }
}

async function findResumed(step: Step, input: PreToolUseHookInput): Promise<CallNote | undefined> {
  if (!mayBeResume(input)) return undefined
  const note = await step.notes.call(input.tool_use_id, undefined)
  if (note || step.setup.confirm !== 'defer') return note
  // Judged as a new call, it would escape a no that the ledger has, or leave a yes unused.
  const advice = 'Resume the session itself, not a fork of it, and on the store that it began with.'
  throw new ReinsError('not_found', `This store has no deferred call to ${input.tool_name} for this session. ${advice}`)
}

export async function beforeTool(step: Step, input: PreToolUseHookInput): Promise<Output> {
  const { tool_name: name, tool_use_id: toolUseId, tool_input, agent_id: agentId } = input
  if (!isObject(tool_input)) throw new ReinsError('invalid_input', "The hook's tool_input is not an object.")
  const { gate, confirm, waitMs } = step.setup
  const call = { name, toolUseId, input: tool_input }
  const at = Date.now()
  const resumed = await findResumed(step, input)
  const { invocationId, turn, halt } = resumed ? { ...resumed, halt: undefined } : await step.position()
  if (halt) return { ...stop(halt), ...decide(denial(halt)) }

  // The host drops a sub-agent's deferred call.
  const defers = confirm === 'defer' && agentId === undefined
  const options = { ...claimOptions(step.setup, call, input.permission_mode), turn }
  const present = async (resume?: string) => {
    const waitsMs = defers ? undefined : Math.max(at + waitMs - Date.now(), 0)
    return (await step.open(invocationId, !defers)).claim(call, { ...options, resume, waitsMs })
  }

  let outcome = await present(resumed?.approvalId)
  if (outcome.kind !== 'claimed' && outcome.kind !== 'paused') return decide(refusal(outcome))
  const approvalId = outcome.kind === 'claimed' ? outcome.id : outcome.approval.id
  try {
    if (!resumed) await step.notes.saveCall({ toolUseId, agentId, invocationId, turn, approvalId, at, isOpen: true })
    if (outcome.kind === 'paused' && defers) {
      if (await isOnlyDeferred(step, toolUseId)) return decide({ permissionDecision: 'defer' })
      await gate.cancel(approvalId, { reason: 'another call waits for approval. Make this one again afterwards.' })
      outcome = await present(approvalId)
    }
    if (outcome.kind === 'paused') outcome = await waitForAnswer(step, outcome, present)
  } catch (error) {
    if (!resumed) await giveUp(step, invocationId, approvalId).catch(() => {})
    throw error
  }
  return decide(outcome.kind === 'claimed' ? permission(outcome, call) : refusal(outcome))
}

/** The host waits for only one deferred call, and drops the others. */
async function isOnlyDeferred({ notes }: Step, toolUseId: string): Promise<boolean> {
  const { deferred } = await notes.changeAgent((note) => (note.deferred ? note : { ...note, deferred: toolUseId }))
  return deferred === toolUseId
}

/** The tool will not start, so nobody may be left with a question or a doubt. */
async function giveUp(step: Step, invocationId: string, approvalId: string): Promise<void> {
  await (await step.open(invocationId)).settle(approvalId, { kind: 'not-run', reason: 'the hook failed.' })
}
