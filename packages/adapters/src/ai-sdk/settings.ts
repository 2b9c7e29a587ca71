import { type Gate, type Principal, ReinsError } from '@reins/core'
import type { LanguageModel, ModelMessage, PrepareStepFunction, StopCondition, ToolSet } from 'ai'
import type { HostAnswer } from '../shared/calls.ts'
import { runningCall } from '../shared/current-call.ts'
import { ANY, badOptions, checkOptions, NAMES } from '../shared/options.ts'
import type { ApprovalRules } from './own-approval.ts'

export interface WithGateOptions {
  /** The conversation, such as the chat's id. Required, except in a sub-agent, which takes its parent's. */
  readonly sessionId?: string | undefined
  readonly principal?: Principal | undefined
  /** Answers that the SDK's yes or no cannot carry: an edit, free-form JSON, or who answered. */
  readonly answers?: readonly (HostAnswer & { readonly id: string })[]
  /** Tools that the gate cannot stop, because the provider or the client runs them, and that may run all the same. */
  readonly allowProviderTools?: readonly string[]
  readonly invocationState?: Record<string, unknown>
  /** A sub-agent's name in `agentPath`. */
  readonly name?: string
}

const OPTIONS = {
  sessionId: ANY,
  principal: ANY,
  allowProviderTools: NAMES,
  answers: ANY,
  invocationState: ANY,
  name: ANY,
}

export interface Prompted {
  readonly model: LanguageModel
  readonly prompt?: string | ModelMessage[]
  readonly messages?: ModelMessage[]
}

export interface Settings extends Prompted {
  readonly tools?: ToolSet
  readonly toolApproval?: ApprovalRules
  readonly experimental_refineToolInput?: Record<string, unknown>
  readonly abortSignal?: AbortSignal
  readonly prepareStep?: PrepareStepFunction<ToolSet>
  readonly stopWhen?: StopCondition<ToolSet> | StopCondition<ToolSet>[]
  readonly experimental_toolCallers?: unknown
}

/** Gives the history that the settings hold. */
export function checkSettings(gate: Gate, settings: Settings, options: WithGateOptions): ModelMessage[] {
  checkOptions('withGate', gate, options, OPTIONS)
  const refuse = (problem: string) => badOptions('withGate', problem)
  if (!options.sessionId && !runningCall()) throw refuse('needs a sessionId that names the conversation.')
  if (settings?.experimental_toolCallers)
    throw new ReinsError('unsupported', 'experimental_toolCallers starts tools outside the steps that a gate sees.')
  const { model, prompt, messages } = settings ?? {}
  if (!model || (prompt == null) === (messages == null)) throw refuse('needs a model, and either prompt or messages.')
  const history = typeof prompt === 'string' ? [{ role: 'user' as const, content: prompt }] : (prompt ?? messages)
  if (
    !Array.isArray(history) ||
    history.some((message) => typeof message?.content !== 'string' && !Array.isArray(message?.content))
  )
    throw refuse('needs model messages. Pass UI messages through `await convertToModelMessages()` first.')
  return history
}
