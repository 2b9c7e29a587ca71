export type Json = null | boolean | number | string | readonly Json[] | { readonly [key: string]: Json }

export type Awaitable<T> = T | PromiseLike<T>

/** Whom the agent acts for: an id, or an object such as `{ type: 'User', id: 'u1', role: 'admin' }`. */
export type Principal = string | { readonly [key: string]: Json }

export type ToolInput = Record<string, unknown>

export interface ToolUse<Input = ToolInput> {
  readonly name: string
  readonly toolUseId: string
  input: Input
}

export interface ToolSpec {
  readonly name: string
  readonly description?: string
  /** JSON Schema. */
  readonly inputSchema?: object
}

export interface Usage {
  readonly inputTokens: number
  readonly outputTokens: number
  readonly totalTokens: number
}

/** One question to a model, outside the conversation and without tools. Resolves to the text of its answer. */
export type Judge = (request: { system: string; prompt: string; signal?: AbortSignal }) => Promise<string>

export interface TextBlock {
  type: 'text'
  text: string
  /** A model wrote this, as another agent's answer or a summary, and the framework passes it on in the user's role. */
  readonly relayed?: boolean
}

/** Content that Reins does not model, such as an image or a reasoning signature. `value` is never copied or edited. */
export interface OpaqueBlock {
  type: 'opaque'
  readonly value: unknown
}

export type ResultBlock = TextBlock | { type: 'json'; json: unknown } | OpaqueBlock

export interface ResultContent {
  status: 'success' | 'error'
  content: ResultBlock[]
}

export interface ToolResult extends ResultContent {
  readonly toolUseId: string
}

export type ContentBlock =
  TextBlock | ({ type: 'toolUse' } & ToolUse) | ({ type: 'toolResult' } & ToolResult) | OpaqueBlock

/** Symbol-keyed properties on a message or block survive every copy, so an adapter can keep host metadata there. */
export interface Message {
  role: 'user' | 'assistant'
  content: ContentBlock[]
}

export interface StopData {
  message: Message
  /** Strands' words: `endTurn`, `toolUse`, `maxTokens` and so on. */
  readonly stopReason: string
}
