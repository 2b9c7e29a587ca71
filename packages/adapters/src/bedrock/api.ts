import type { BedrockRuntimeClient, ContentBlock, InferenceConfiguration } from '@aws-sdk/client-bedrock-runtime'
import type {
  Approval,
  Gate,
  Json,
  Principal,
  ResultContent,
  ToolContext,
  ToolInput,
  ToolUse,
  Usage,
} from '@reins/core'
import type { HostAnswer } from '../shared/calls.ts'

export interface BedrockToolContext extends ToolContext {
  readonly sessionId: string
  readonly toolUseId: string
  readonly principal: Principal | undefined
  readonly invocationState: Record<string, unknown>
}

export interface BedrockTool<Input = ToolInput> {
  readonly name: string
  readonly description?: string
  /**
   * A JSON Schema, or a Standard Schema that also implements Standard JSON Schema, such as Zod 4. A Standard Schema's
   * coercions and defaults are applied, but not a JSON Schema's `default`. An unknown tool, broken JSON, a schema
   * failure and a throw each become an error result.
   */
  readonly inputSchema: object
  /** A string reaches the model as text, and any other value as JSON. */
  run(input: Input, context: BedrockToolContext): unknown
}

export interface BedrockAgentOptions {
  readonly gate: Gate
  readonly client: BedrockRuntimeClient
  /**
   * Requests are fitted to its family. Where a result has no `status`, an error's text starts with `Error:`. Only
   * Claude gets a tool's `$schema` and `$id`. A top-level `oneOf`, `anyOf` or `allOf` is sent as one object, and still
   * validated whole. Trailing reasoning is left out, and repeated document names and call ids get a number. After a
   * refusal, a request may also lose its cache points, text beside a call, or all but five documents.
   */
  readonly modelId: string
  readonly systemPrompt?: string
  readonly tools?: readonly (BedrockTool | BedrockTool<never>)[]
  /** Names the conversation in the gate's store. The default is a new random id. */
  readonly sessionId?: string | undefined
  readonly principal?: Principal | undefined
  /** ConverseStream (the default) or Converse. */
  readonly streaming?: boolean
  readonly inferenceConfig?: InferenceConfiguration
  /** Model turns in one invocation. The default is 100. */
  readonly maxTurns?: number
}

export interface InterruptResponse {
  readonly interruptResponse: HostAnswer & { readonly interruptId: string }
}

/** A user message, or answers. An empty array resumes with the answers that the ledger already holds. */
export type AgentInput = string | readonly ContentBlock[] | readonly InterruptResponse[]

export interface InvokeOptions {
  readonly signal?: AbortSignal
  /** For handlers and tools. It is not stored, so pass it again on resume. */
  readonly invocationState?: Record<string, unknown>
}

export interface Interrupt {
  readonly id: string
  /** A free-form interrupt's name, or else the handler that asks. */
  readonly name: string
  /** A free-form interrupt's reason, or else the prompt. */
  readonly reason: Json
  readonly prompt: string
  readonly approval: Approval
}

/** Bedrock's other reasons come through in camel case, such as `guardrailIntervened`. */
type StopReason =
  | 'endTurn'
  | 'maxTokens'
  | 'interrupt'
  | 'inDoubt'
  | 'blocked'
  | 'cancelled'
  | 'maxTurns'
  | 'conflict'
  | 'error'
  | (string & {})

export interface AgentResult {
  readonly stopReason: StopReason
  /** The model's last words, or why the invocation stopped without them. Empty during a pause. */
  readonly text: string
  readonly interrupts: readonly Interrupt[]
  /** The whole invocation so far: across pauses, with dropped responses and sub-agents. */
  readonly usage: Usage
  /** Set with `error` and `conflict`. */
  readonly error?: Error
}

export type AgentEvent =
  | { readonly type: 'text'; readonly text: string }
  | { readonly type: 'toolUse'; readonly toolUse: ToolUse }
  | { readonly type: 'toolResult'; readonly toolUse: ToolUse; readonly result: ResultContent }
  | { readonly type: 'result'; readonly result: AgentResult }
