// PreToolUse: the tool may start only with the call's claim.
import { setTimeout as sleep } from 'node:timers/promises'
import { isDeepStrictEqual } from 'node:util'
import type {
  PreSkillShellCommandHookInput,
  PreToolUseHookInput,
  PreToolUseHookSpecificOutput,
} from '@anthropic-ai/claude-agent-sdk'
import {
  type Claim,
  type Gate,
  type Outcome,
  type Paused,
  ReinsError,
  type ToolInput,
  type ToolUse,
  visible,
} from '@reins/core'
import { isObject } from '../shared/json.ts'
import type { CallNote } from './notes.ts'
import type { Output, Step } from './step.ts'
import { ALREADY_RAN } from './transcript.ts'

type Decision = Omit<PreToolUseHookSpecificOutput, 'hookEventName'>

/** The modes in which the host is known to put a hook's question to its user. */
const PROMPTING_MODES: readonly unknown[] = ['default', 'acceptEdits', 'plan', 'dontAsk', 'auto']

/** The host's prompt is all that these do, and it adds the user's answer to their arguments. */
export const DIALOGUES = ['AskUserQuestion', 'ExitPlanMode']

const RETRY_MS = 1000

export const denial = (reason: string): Decision => ({ permissionDecision: 'deny', permissionDecisionReason: reason })

export const decide = (decision: Decision): Output => ({
  hookSpecificOutput: { hookEventName: 'PreToolUse', ...decision },
})

/** Only a deferred call comes again, and it comes before the session's next prompt. */
export const mayBeResume = (input: PreToolUseHookInput): boolean => !input.prompt_id && input.agent_id === undefined

const kindOf = (value: unknown): string =>
  Array.isArray(value) ? 'a list' : value === null ? 'null' : `of type ${typeof value}`

/** Hooks are given no schemas, and the host checks the arguments itself afterwards. This catches a slip in an edit. */
const keepingKindsOf =
  (proposal: ToolInput) =>
  (input: ToolInput): ToolInput => {
    for (const [key, value] of Object.entries(input)) {
      const proposed = Object.hasOwn(proposal, key) ? proposal[key] : null
      if (proposed !== null && value !== null && kindOf(value) !== kindOf(proposed))
        throw new Error(`${key} must be ${kindOf(proposed)}`)
    }
    return input
  }

function callOf(input: PreToolUseHookInput | PreSkillShellCommandHookInput): ToolUse {
  if (!isObject(input.tool_input)) throw new ReinsError('invalid_input', "The hook's tool_input is not an object.")
  return { name: input.tool_name, toolUseId: input.tool_use_id, input: input.tool_input }
}

export async function beforeTool(step: Step, input: PreToolUseHookInput): Promise<Output> {
  const { gate, confirm, waitMs } = step.setup
  const call = callOf(input)
  const agentId = input.agent_id
  const resumed = mayBeResume(input) ? await step.notes.call(call.toolUseId, undefined) : undefined
  const invocationId = resumed?.invocationId ?? (await step.currentInvocation())
  // The host drops a sub-agent's deferred call.
  const defers = confirm === 'defer' && agentId === undefined
  const options = {
    canPrompt: confirm === 'prompt' && PROMPTING_MODES.includes(input.permission_mode),
    parse: keepingKindsOf(call.input),
    // The host numbers no turns. This keeps apart two sub-agents of one type.
    turn: agentId,
  }
  const present = async (resume?: string) =>
    (await step.open(invocationId, !defers)).claim(call, { ...options, resume })

  let outcome = await present(resumed?.approvalId)
  if (outcome.kind !== 'claimed' && outcome.kind !== 'paused') return decide(refusal(outcome))
  const approvalId = outcome.kind === 'claimed' ? outcome.id : outcome.approval.id
  try {
    if (!resumed)
      await step.notes.saveCall({ toolUseId: call.toolUseId, agentId, invocationId, approvalId, isOpen: true })
    if (outcome.kind === 'paused' && defers) {
      if (await isOnlyDeferred(step, call.toolUseId)) return decide({ permissionDecision: 'defer' })
      await gate.cancel(approvalId, { reason: 'another call waits for approval. Make this one again afterwards.' })
      outcome = await present(approvalId)
    }
    const deadline = AbortSignal.any([step.signal, AbortSignal.timeout(waitMs)])
    while (outcome.kind === 'paused') outcome = await onceAnswered(step, outcome, deadline, present)
  } catch (error) {
    // The tool will not start, so nobody may be left with a question or a doubt.
    if (!resumed) await giveUp(step, input, { invocationId, approvalId }, outcome).catch(() => {})
    throw error
  }
  return decide(outcome.kind === 'claimed' ? permission(outcome, call) : refusal(outcome))
}

/** The host waits for only one deferred call, and drops the others. */
async function isOnlyDeferred({ notes }: Step, toolUseId: string): Promise<boolean> {
  const { deferred } = await notes.changeAgent((note) => (note.deferred ? note : { ...note, deferred: toolUseId }))
  return deferred === toolUseId
}

/** A store that fails is tried again until the deadline, so that a yes outlasts a passing fault. */
async function onceAnswered(
  step: Step,
  { approval: { id } }: Paused,
  deadline: AbortSignal,
  present: (resume: string) => Promise<Claim | Outcome>,
): Promise<Claim | Outcome> {
  const { gate } = step.setup
  for (;;) {
    try {
      await waitOrCancel(gate, id, deadline, step.signal)
      return await present(id)
    } catch (error) {
      if (deadline.aborted || !(error instanceof ReinsError && error.code === 'store_failed')) throw error
      await sleep(RETRY_MS)
    }
  }
}

/** Nothing could run the call once the hook has returned, so a later yes must get an error. */
async function waitOrCancel(gate: Gate, id: string, deadline: AbortSignal, interrupt: AbortSignal): Promise<void> {
  try {
    await gate.wait(id, { signal: deadline, pollMs: 200 })
  } catch (error) {
    if (!deadline.aborted) throw error
    if ((await gate.get(id))?.status !== 'pending') return
    await gate.cancel(id, { reason: interrupt.aborted ? 'the agent was interrupted.' : 'nobody answered in time.' })
  }
}

async function giveUp(
  step: Step,
  input: PreToolUseHookInput,
  note: Pick<CallNote, 'invocationId' | 'approvalId'>,
  outcome: Claim | Outcome,
) {
  const { gate, principal } = step.setup
  const reason = 'the hook failed.'
  if (outcome.kind !== 'claimed') return gate.cancel(note.approvalId, { reason })
  const run = await gate.open({ sessionId: input.session_id, invocationId: note.invocationId, principal })
  return run.settle(note.approvalId, { kind: 'not-run', reason })
}

function permission({ input, prompt, isApproved }: Claim, call: ToolUse): Decision {
  const changed = isDeepStrictEqual(input, call.input) ? {} : { updatedInput: input }
  if (prompt !== undefined) {
    const question = prompt.split('\n').map(visible).join('\n')
    return { ...changed, permissionDecision: 'ask', permissionDecisionReason: `Approval needed: ${question}` }
  }
  // `allow` skips the host's own prompt, so only a person's yes earns it.
  return isApproved && !DIALOGUES.includes(call.name) ? { permissionDecision: 'allow', updatedInput: input } : changed
}

function refusal(outcome: Exclude<Outcome, Paused>): Decision {
  if (outcome.kind !== 'done') return denial(outcome.message)
  const result = typeof outcome.result === 'string' ? outcome.result : JSON.stringify(outcome.result)
  const note = outcome.note ? `\n${outcome.note}` : ''
  return denial(`${ALREADY_RAN} this call has run once, and was not run again. Its result: ${result}${note}`)
}

/** A skill's text can hold shell commands, which run as it loads. The host can only run one as it is, or not at all. */
export async function beforeSkillCommand(step: Step, input: PreSkillShellCommandHookInput): Promise<Output> {
  const call = callOf(input)
  const run = await step.open(await step.currentInvocation())
  let outcome = await run.claim(call, { canPrompt: true })
  if (outcome.kind === 'claimed' && outcome.prompt === undefined && isDeepStrictEqual(outcome.input, call.input)) {
    await run.settle(outcome.id, {
      kind: 'returned',
      result: 'Handed to the host for a skill. No hook sees its output.',
    })
    return {}
  }
  if (outcome.kind === 'claimed' || outcome.kind === 'paused') {
    const reason = "a skill's own command can be neither asked about nor changed. Run it as a tool call."
    outcome = await run.settle(outcome.kind === 'claimed' ? outcome.id : outcome.approval.id, {
      kind: 'not-run',
      reason,
    })
  }
  return { hookSpecificOutput: { hookEventName: 'PreSkillShellCommand', ...refusal(outcome) } }
}
