// What the simulator needs from a framework. A driver uses the framework and its adapter as an application would.
import type { Approval, Gate, Json, Principal } from '@reins/core'
import type { ConfigTool } from '../config.ts'
import type { Turns } from '../model/script.ts'
import type { ScriptedModel, ScriptedModelOptions } from '../model/scripted-model.ts'
import { messageOf } from '../terminal.ts'

export interface AgentSetup {
  /** Without one, the framework runs with no adapter, and a tool's context is empty. */
  readonly gate?: Gate
  readonly tools: readonly ConfigTool[]
  /** Offered, by the framework's own means, from the second model request of the session on. */
  readonly lateTools?: readonly ConfigTool[]
  /** Each is offered as a tool that takes `{ input: string }`, and talks to the same scripted model. */
  readonly subAgents?: readonly { readonly name: string; readonly tools: readonly ConfigTool[] }[]
  /** Tools that the application's client runs, by name. A framework that has no such tools does not offer them. */
  readonly clientTools?: readonly string[]
  /** The agent answers with an object whose `reply` is text, if the framework has structured answers. */
  readonly structured?: boolean
  readonly sessionId: string
  readonly principal?: Principal
  readonly system?: string
  readonly streaming?: boolean
}

/** Where an agent came to rest. An invocation that fails may reject instead. */
export interface Stop {
  readonly ends: 'finished' | 'blocked' | 'paused' | 'failed'
  /** What the user reads. */
  readonly reply: string
  /** What the framework's own pause waits for, in the model's order. */
  readonly approvals: readonly Approval[]
}

export interface SendOptions {
  readonly signal?: AbortSignal
  /**
   * Gets, as text, each stream event and the result: all that the framework shows its caller. While streaming,
   * `false` makes the driver stop reading, as `break` would, and end as `failed`.
   */
  readonly onOutput?: (output: string) => unknown
}

export interface HostAgent {
  /** A user message, even during a pause. The history carries over from earlier messages. */
  send(prompt: string, options?: SendOptions): Promise<Stop>
  /**
   * Goes on from a pause through the framework's own resume call, passing it `answers` unchecked. Without them, what
   * `gate.decide` has recorded applies.
   */
  resume(answers?: readonly { readonly id: string; readonly response: Json }[], options?: SendOptions): Promise<Stop>
}

/** What outlives a restart: the model, and any storage that the framework keeps its sessions in. */
export interface HostSession extends Pick<ScriptedModel, 'requests' | 'refusals' | 'close'> {
  /** Builds the agent as a new process would. */
  start(setup: AgentSetup): HostAgent
  /** The framework's own storage (history, run state, checkpoints) as JSON text, with no content encoded further. */
  save(): string | Promise<string>
}

export interface HostOptions extends ScriptedModelOptions {
  /** Start from this result of `save`, which may come from another process. */
  readonly saved?: string
}

/** Drives one framework against a scripted model, in whichever wire format its provider speaks. */
export type Host = (turns: Turns, options: HostOptions) => HostSession

/** The caller stopped reading, or aborted, before the framework gave a result. */
export const LEFT: Stop = { ends: 'failed', reply: '', approvals: [] }

/** The input of a sub-agent, where the framework has no tool of its own for one. */
export const SUB_AGENT_INPUT = { type: 'object', properties: { input: { type: 'string' } }, required: ['input'] }

export function failedStop(error: unknown): Stop {
  return { ends: 'failed', reply: messageOf(error), approvals: [] }
}
