import type { Answer, Approval } from './approval.ts'
import type { InterruptRequest } from './events.ts'
import type { Point } from './handler.ts'
import type {
  Awaitable,
  Json,
  Judge,
  Message,
  Principal,
  ResultContent,
  StopData,
  ToolInput,
  ToolSpec,
  ToolUse,
  Usage,
} from './values.ts'

/** A function is called only if a handler reads the value. Reins copies the value before any edit. */
type Lazy<T> = T | (() => T)

/** What the host knows. Given to `open` or `child` it holds for the run; given with one step it holds for that step. */
export interface HostContext {
  readonly messages?: Lazy<readonly Message[]>
  readonly tools?: Lazy<readonly ToolSpec[]>
  readonly judge?: Judge
  readonly invocationState?: Record<string, unknown>
  /**
   * Once this is seen aborted, the run starts no further tool. A store operation then gets one more second, or ten if
   * the abort came before the step, and the step is cancelled. Should the store answer later, the record is still
   * brought up to date.
   */
  readonly signal?: AbortSignal
}

/** Translates a host's own result type to what handlers see and the ledger stores (as JSON), and back. */
export interface ResultCodec<Result> {
  read(result: Result): ResultContent
  /** `original` is absent when the result comes from the ledger, or when the tool threw. */
  write(content: ResultContent, original?: Result): Result
}

export interface CallOptions<Input = ToolInput> extends HostContext {
  /** The model turn. It must be the same on resume. */
  readonly turn?: number | string | undefined
  /**
   * The schema check. It refuses by throwing, or by returning `false` or a failed `safeParse` or Standard Schema
   * result. It may return the arguments with coercions and defaults applied. A verdict is told from arguments by its
   * whole shape, if need be by one more call with `[]`. Where both readings fit, as for `{ value: {} }`, the call is
   * blocked: use `parse` then.
   */
  readonly validate?: (input: ToolInput) => unknown
  /** In place of `validate`: a schema check that gives the arguments or throws, so that no verdict need be told apart. */
  readonly parse?: (input: ToolInput) => Awaitable<ToolInput>
  /** Gives the tool's JSON Schema, if a question is stored. Without this it is looked up by name in `tools`. */
  readonly inputSchema?: () => Awaitable<object | undefined>
  /**
   * The host's own validated form of the input, made from a deep copy of it. Handlers start from it, and the schema
   * is checked only after a change.
   */
  readonly parsed?: Input
  /**
   * The host found the call unusable. It is blocked with this message, unjudged, and counts towards the limits. If it
   * was waiting in the ledger, it ends there too.
   */
  readonly invalid?: string
  /** The host cannot vouch for the call. It is blocked with this message unless the ledger holds it. */
  readonly unlessRecorded?: string
  /** The host has given the call up. Unless it has started or ended, it is cancelled, and the model reads this reason. */
  readonly abandoned?: string
  /** The approval id being resumed. */
  readonly resume?: string
}

export interface ExecuteOptions<Input = ToolInput, Result = unknown> extends CallOptions<Input> {
  readonly codec?: ResultCodec<Result>
}

export interface ClaimOptions<Result = unknown> extends ExecuteOptions<ToolInput, Result> {
  /**
   * The host can put a yes-or-no question to its own user, and runs the tool only after a yes. Plain Confirms then come
   * back as the claim's `prompt`. Any other question pauses as usual, and so does one under an approver rule.
   */
  readonly canPrompt?: boolean
  /** The host waits no longer than this for an answer, so a question that is put now expires by then. */
  readonly waitsMs?: number
}

/** How a claimed call ended. `input` is what it really ran with, if the host can tell. */
export type Ending<Result = unknown> =
  | { readonly kind: 'returned'; readonly result: Result; readonly input?: ToolInput }
  | { readonly kind: 'failed'; readonly error: unknown; readonly input?: ToolInput }
  // The host runs it where nothing can see how it ends, so there is no result to judge.
  | { readonly kind: 'unseen'; readonly input?: ToolInput }
  // Only for a host that is sure. A claim that is never settled stays in doubt.
  | { readonly kind: 'not-run'; readonly reason: string }

export interface SettleOptions<Result = unknown> extends HostContext {
  readonly codec?: ResultCodec<Result>
  /** Unless someone was asked about the call, the ledger notes whether it failed but does not keep its result. */
  readonly discardResult?: boolean
}

export interface ToolContext {
  readonly sessionId: string
  /** Whom the call is for. In a background call that is still the requester. */
  readonly principal: Principal | undefined
  /** The same whenever this call starts again. Pass it to services that deduplicate. */
  readonly idempotencyKey: string
  readonly signal: AbortSignal
  /** Pauses by throwing. On resume the tool starts again from the top, and this returns the answer. */
  interrupt<T = Json>(request: InterruptRequest): T
  /**
   * A run for a sub-agent of this call. If one of its calls is paused when the tool ends, this call pauses too. If this
   * call ends badly after the sub-agent has run tools, the model is told their names, so that it does not repeat them.
   */
  child(name: string, context?: HostContext): Run
}

/** `note` is for the model, after the result: what a person edited, or that a withheld call did run. */
export type Done<Result> = { readonly kind: 'done'; readonly note?: string } & (
  | { readonly isError?: undefined; readonly result: Result }
  // The tool threw, or its result was withheld. `error` is what it threw, unless a handler changed the result.
  | { readonly isError: true; readonly result: string; readonly error?: unknown }
)

export interface Blocked {
  readonly kind: 'blocked'
  /** For the model, or for the user if the invocation ends. */
  readonly message: string
  /** Set if this is no refusal: the call waits in the background, and `message` starts with `AWAITING_APPROVAL:`. */
  readonly approval?: Approval
}

export interface Paused {
  readonly kind: 'paused'
  /** A sub-agent's own approval if the pause rose from one. Resume this call with its id all the same. */
  readonly approval: Approval
  /** Further approvals that the sub-agent waits for. */
  readonly others?: readonly Approval[]
}

/** The call was claimed and has no result: it is running elsewhere, or its process died. */
export interface InDoubt {
  readonly kind: 'in-doubt'
  readonly approval: Approval
  /** For the model. */
  readonly message: string
}

/** The one permission to start a call's tool. Plain JSON. */
export interface Claim {
  readonly kind: 'claimed'
  /** The call's approval id, for `settle`. */
  readonly id: string
  /** The arguments to run it with. */
  readonly input: ToolInput
  readonly idempotencyKey: string
  /** A person has said yes to these arguments. */
  readonly isApproved: boolean
  /** Set only under `canPrompt`. The host must ask its user this, and run the tool only after a yes. */
  readonly prompt?: string
}

export type Outcome<Result = unknown> = Done<Result> | Blocked | Paused | InDoubt

/** Each field is set only if a handler changed it, or a background call has ended. */
export interface ModelRequestEdits {
  readonly kind: 'proceed'
  readonly messages?: Message[]
  readonly systemPrompt?: string
  /** Add this to the request as a user message. */
  readonly feedback?: string
}

/**
 * One agent's part in one invocation. When a handler fails under `onError: 'throw'`, that step and every later one
 * reject with the same `ReinsError`: end the invocation, and keep its text from the model. A step also rejects if
 * the store fails while the ledger could still run the call: leave the pause open, and resume again later.
 */
export interface Run {
  readonly sessionId: string
  readonly invocationId: string
  readonly agentPath: readonly string[]
  /** This invocation has paused before. For a sub-agent: it had begun when its parent call paused. */
  readonly resumed: boolean

  /** Whether any handler acts at a point. Buffer the model's response if one acts at `afterModelCall`. */
  defines(point: Point): boolean

  /**
   * Call once for each new user message. It cancels what earlier invocations of the session left waiting, and does
   * nothing on a resumed run. `messages` is the history before `input`, which comes back only if it was changed.
   */
  beforeInvocation(
    request: HostContext & {
      readonly input: Lazy<readonly Message[]>
      /** The input is no new user message, but context or the like. It is judged on a resume too, and cancels nothing. */
      readonly joins?: boolean
      /** Picks the invocations that serve the same user message, such as parallel branches. Their calls go on waiting. */
      readonly spares?: (invocationId: string) => boolean
    },
  ): Promise<{ readonly kind: 'proceed'; readonly input?: Message[] } | Blocked>

  /**
   * Call before every model request, with or without handlers. It ends a run of blocked turns, and its edits show the
   * model how the session's background calls have ended.
   */
  beforeModelCall(
    request?: HostContext & {
      readonly systemPrompt?: string
      /** `messages` hold an `AWAITING_APPROVAL:` result, so look it up even if this session knows of none. */
      readonly hasAwaiting?: boolean
    },
  ): Promise<ModelRequestEdits | Blocked>

  /** Call after every model response. On `retry`, drop the response and ask again with `feedback` as a user message. */
  afterModelCall(
    response: HostContext & { readonly stopData: Lazy<StopData>; readonly usage?: Usage },
  ): Promise<
    | { readonly kind: 'proceed'; readonly stopData?: StopData }
    | { readonly kind: 'retry'; readonly feedback: string }
    | Blocked
  >

  /**
   * Judges the call and, if it may run, runs `tool`, which may be given `call.input` itself. That is part of the call's
   * identity, so for a tool that mutates its input, pass a deep copy as `parsed`, or as `call.input` along with `turn`.
   */
  execute<Result, Input extends object = ToolInput>(
    call: ToolUse<Input>,
    tool: (input: Input, context: ToolContext) => Awaitable<Result>,
    options?: ExecuteOptions<Input, Result>,
  ): Promise<Outcome<Result>>

  /**
   * Judges the call without running it, for hosts that ask before they execute. A later `execute` of the same call on
   * this run uses the judgement, and alone can run the tool. `ready` also covers a result that the ledger holds.
   */
  review(call: ToolUse, options?: CallOptions): Promise<{ readonly kind: 'ready' } | Blocked | Paused | InDoubt>

  /**
   * In place of `execute`, for a host that runs the tool itself. It judges the call in the same way, always records it,
   * and gives its claim to one caller in any number of processes. The others get `in-doubt` or the stored result. No
   * worker can run such a tool, so a background Confirm pauses like any other.
   */
  claim<Result = unknown>(call: ToolUse, options?: ClaimOptions<Result>): Promise<Claim | Outcome<Result>>

  /**
   * Says how a claimed call ended, on any run of its invocation and in any process. A result goes through
   * afterToolCall, and the model is to read only what comes back. Settling again changes nothing, and gives what the
   * ledger holds. If this rejects, keep the result from the model. After `not-run`, what the call counted in shared
   * state is given back, unless another call has counted there since.
   */
  settle<Result = unknown>(
    id: string,
    ending: Ending<Result>,
    options?: SettleOptions<Result>,
  ): Promise<Done<Result> | Blocked | InDoubt>

  /**
   * Judges output that reaches the model apart from its call's result, such as the report of a task that the call left
   * running. `execute` and `settle` judge the result itself. Nothing is recorded.
   */
  afterToolCall(call: ToolUse, output: string, context?: HostContext): Promise<Done<unknown>>

  /**
   * Records an answer that arrived through the host's own resume call; `by` defaults to the principal. Resolves to
   * `false`, changing nothing, if the id is not from this invocation and principal, or the call has ended unrun.
   * The user's own no, after someone else's yes and before the start, cancels the call. Otherwise it throws if a
   * different answer was recorded and could still run the call. Under an approver rule the answer is the requester's,
   * whatever `by` and `roles` say: a no withdraws the call, and a yes that they may not give throws `not_allowed`.
   */
  answer(approvalId: string, answer: Omit<Answer, 'by'> & { readonly by?: string }): Promise<boolean>

  /** A run for an agent that takes over from this one. A sub-agent inside a tool uses the tool context's `child`. */
  child(name: string, context?: HostContext): Run
}
