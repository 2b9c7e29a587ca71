import type {
  Json,
  Judge,
  Message,
  Principal,
  StopData,
  ToolInput,
  ToolResult,
  ToolSpec,
  ToolUse,
  Usage,
} from './values.ts'

/** JSON values private to one handler. `get` returns a copy, and setting `undefined` removes the key. */
export interface StateScope {
  get<T = Json>(key: string): T | undefined
  set(key: string, value: unknown): void
}

/**
 * Each pass of a handler starts from committed state, and only its last pass commits, when the call starts or is
 * blocked. A pass that fails commits nothing. A pause commits only `call`, and a handler that used another scope judges
 * again on resume.
 *
 * If a value that a handler read has changed before the commit, it judges again. If it transforms or denies, so do the
 * handlers after it, and before a tool the whole chain. afterToolCall may therefore see a result twice.
 */
export interface State {
  /** Lasts from beforeToolCall, across any pause, to afterToolCall. At the other points it lasts for one event. */
  readonly call: StateScope
  readonly invocation: StateScope
  readonly session: StateScope
  /**
   * The scope that all sessions share under this key, read afresh. At beforeToolCall its writes commit only if the call
   * starts. `within` narrows it to this session or invocation, which every store can hold. Without `within`, a store
   * that holds one session fails the invocation with `unsupported`, whatever `onError` says. `gate.forget` erases only
   * narrowed scopes, and keys are stored as digests.
   *
   * A call commits to all its keys and its session, or to none, while other readers of those keys wait for up to 2 s.
   * That costs two reads and a write for one key. A tool that pauses has started, and is not counted again when it goes
   * on. On a host that reviews a turn first, such a call commits its session state after the calls that use no shared
   * state.
   */
  shared(key: string, options?: { readonly within?: 'session' | 'invocation' }): Promise<StateScope>
}

/** A question of any shape. `name` tells apart several questions from one handler or tool. */
export interface InterruptRequest {
  readonly name: string
  readonly reason?: Json
}

export interface BaseEvent {
  readonly sessionId: string
  readonly invocationId: string
  readonly principal: Principal | undefined
  /** The names of the sub-agents above this event, outermost first. Empty for the main agent. */
  readonly agentPath: readonly string[]
  readonly messages: readonly Message[]
  readonly invocationState: Record<string, unknown>
  readonly signal: AbortSignal
  /** The handler is judging again what it has judged before. A Transform now counts as Proceed. */
  readonly replay: boolean
  /** This handler has asked about this call. */
  readonly asked: boolean
  readonly state: State
  readonly tools: readonly ToolSpec[] | undefined
  /** Tokens used by this invocation so far, sub-agents included. */
  readonly usage: Usage | undefined
  readonly judge: Judge | undefined
  /** The gate's clock, in milliseconds. */
  now(): number
}

export interface BeforeInvocationEvent extends BaseEvent {
  /** The history followed by `input`. Edits to the history are dropped. */
  messages: Message[]
  /** What the user has just sent: the same objects as the end of `messages`. */
  input: Message[]
}

export interface BeforeModelCallEvent extends BaseEvent {
  /** Edits change this request only, not the history. */
  messages: Message[]
  systemPrompt: string | undefined
}

export interface AfterModelCallEvent extends BaseEvent {
  stopData: StopData
  /** Tokens used by this one response. */
  readonly responseUsage: Usage | undefined
}

export interface BeforeToolCallEvent<Input = ToolInput> extends BaseEvent {
  toolUse: ToolUse<Input>
  /**
   * Pauses the call by throwing, and returns the answer when the handler judges again on resume. The other handlers run
   * before anyone is asked, and catching the throw does not stop the pause.
   */
  interrupt<T = Json>(request: InterruptRequest): T
  /** Whether this session and principal answered `trust` to this handler about this tool. Read from the store. */
  trusted(): Promise<boolean>
}

export interface AfterToolCallEvent<Input = ToolInput> extends BaseEvent {
  readonly toolUse: Readonly<ToolUse<Input>>
  /**
   * A string from the tool is one `text` block, any other value one `json` block, and a throw an `error`. After a
   * person's edit, one more block holds the edited values for the note that the model reads. If that block is removed
   * or the result withheld, the note only names the fields.
   */
  result: ToolResult
  /** What the tool threw, until a Transform has run. */
  readonly error: unknown
}
