import type { Answer, Approval, Trust } from './approval.ts'
import type { Observer } from './decision.ts'
import type { Handlers, Point } from './handler.ts'
import type { ApprovalQuery, Inbox } from './inbox.ts'
import type { Outbox } from './outbox.ts'
import type { HostContext, Run } from './run.ts'
import type { Store } from './store.ts'
import type { Json, Judge, Principal, ResultContent, ToolUse } from './values.ts'

export interface GateOptions {
  readonly handlers: Handlers
  /** The default keeps everything in this process's memory. */
  readonly store?: Store
  /**
   * Guides in a row, for one tool or one model response, before the next becomes a Deny. The default is 3. A call that
   * passes resets its tool's count.
   */
  readonly maxGuides?: number
  /** Turns in a row whose calls were all blocked before the invocation ends. The default is 8. */
  readonly maxBlockedTurns?: number
  /** How long one handler may take. The default is 60,000. */
  readonly timeoutMs?: number
  /** How long a question waits for its answer. By default it waits for ever. */
  readonly approvalTtlMs?: number
  /**
   * How long after an answer the call may still start. By default an answer holds for ever. Of several answers the
   * oldest counts, and it also covers answers from before it was set. Like `approvalTtlMs`, it is stored with the
   * question. There is no timer: the first process to see an expiry records it, so a slower clock cannot undo it.
   */
  readonly answerTtlMs?: number
  /** Notes an event at each step of a call that asks, for a worker to deliver. Background calls always have them. */
  readonly events?: boolean
  /** What a claim records as its process. The default is made of the process id and a random part. */
  readonly processName?: string
  readonly onDecision?: Observer | readonly Observer[]
  readonly now?: () => number
  /** The model that handlers consult, in place of the agent's own. */
  readonly judge?: Judge
}

/** A place in the host's own session where a gate without a `store` keeps that session's records across restarts. */
export interface Carrier {
  load(): Json | undefined
  save(records: Json): void
  /**
   * The host never reopens an invocation that is over once a later one has begun, so its records can be dropped.
   * @internal
   */
  readonly forwardOnly?: boolean
}

export interface OpenOptions extends HostContext {
  readonly sessionId: string
  /** The user named no session, so the adapter made this id up. Observers are told, and nothing else changes. */
  readonly sessionIsGenerated?: boolean
  readonly invocationId: string
  readonly principal?: Principal | undefined
  readonly carrier?: Carrier
  /** The host can go on with this invocation after a model error or a crash, so its state is stored before any pause. */
  readonly resumable?: boolean
  /**
   * The host holds a paused call open until it is answered, and alone can run its tool, as an MCP gateway does. So a
   * background Confirm pauses like any other, and no worker is asked to resume anything.
   */
  readonly holdsCalls?: boolean
  /** Picks the model turns that the user has taken back, as by regenerating. What was rejected in one is asked again. */
  readonly isUndone?: (turn: number | string) => boolean
}

/** What a person found out about an in-doubt call. Either way it never runs again. */
export interface Reconciliation {
  readonly by: string
  readonly ran: boolean
  /** What the model reads if it ran. */
  readonly result?: Json
  readonly reason?: string
}

/** What the ledger knows of a call that a host finds in a history. */
export interface RecordedCall {
  readonly approval: Approval
  /** What the model is to read. A call that still waits has none. */
  readonly result?: ResultContent
  /** Goes after the result, as `Done.note` does. */
  readonly note?: string
  /** Whether a call has this one's id and tool, and the arguments that were proposed or those that were shown. */
  isFor(call: ToolUse): Promise<boolean>
}

export interface Gate {
  readonly store: Store
  /** @internal For Reins' own worker. */
  readonly outbox: Outbox
  /** For a page or a tool in which people answer and audit calls. */
  readonly inbox: Inbox
  /** Whether any handler acts at a point. */
  defines(point: Point): boolean
  /** @internal The names of the handlers that act at a point, in their order. */
  handlersAt(point: Point): string[]
  /** @internal For an adapter that counts turns itself, or sets its host's time-outs. */
  readonly limits: Required<Pick<GateOptions, 'maxGuides' | 'maxBlockedTurns' | 'timeoutMs'>>
  /**
   * The store, for an adapter's own records about a session. `forget` replaces each with `{"format":1}`, and an abort
   * ends the wait for a store that has stalled.
   */
  storeFor(sessionId: string, options?: { readonly signal?: AbortSignal }): Store
  /** Opening the same two ids again, in any process, is a resume. Open again for every resume. */
  open(options: OpenOptions): Promise<Run>

  /** The call that an id belongs to, as it stands now. Its `id` is a later one if another question has followed. */
  get(id: string): Promise<Approval | undefined>
  /** Unanswered approvals, oldest first. */
  pending(filter?: { readonly sessionId?: string }): AsyncIterable<Approval>
  list(query: ApprovalQuery): Promise<{ readonly approvals: Approval[]; readonly next?: string }>
  /**
   * A session's calls, oldest first and without those inside a tool, for a host whose history has lost their ids. It
   * reads all of the session's records, unless it is asked only for the calls that are `waiting`, or for those that have
   * run as a person `edited` them. With `background` it gives the background calls alone, a sub-agent's too.
   */
  recorded(query: {
    readonly sessionId: string
    readonly waiting?: boolean
    readonly edited?: boolean
    readonly background?: boolean
  }): Promise<RecordedCall[]>
  /**
   * The first answer wins and repeating it is harmless. Any other throws and changes nothing. Under an approver rule
   * a yes is one vote, and the call stays `pending` until it has enough.
   */
  decide(id: string, answer: Answer): Promise<Approval>
  /**
   * Resolves once this question is no longer pending, whichever process settles it. It polls, slowing to every `pollMs`
   * (500). An abort rejects with `cancelled` and leaves the question open. For a call that is erased meanwhile, it
   * gives the approval as last seen, with its final status.
   */
  wait(id: string, options?: { readonly signal?: AbortSignal; readonly pollMs?: number }): Promise<Approval>
  /** Ends a call that has not started. Throws if it has. */
  cancel(id: string, options?: { readonly reason?: string }): Promise<Approval>
  /**
   * Settles a call in doubt. If its tool returns after all, the result is kept, the call is `done` and `late` is set.
   */
  reconcile(id: string, finding: Reconciliation): Promise<Approval>
  /**
   * Erases the content of calls that ended at least this long ago, and counts them. They still never run again. It
   * spares calls with undelivered events, and the finished calls that the resume of an open or lately refused call
   * needs. `get` no longer finds a pruned call.
   */
  prune(options: { readonly olderThanMs: number }): Promise<number>
  /**
   * Erases what is stored about a session, and counts its calls. Those that wait are cancelled, and none can run
   * afterwards. Throws while one is running or in doubt. If a call starts or the store fails meanwhile, it throws with
   * only a part erased: call it again.
   *
   * It leaves the digests and tool names of rejected calls, and what release 1 put in no index: adapters' records that
   * were not written since, revoked trust, and the state and rejections of pruned calls. It reads every call in the
   * store the first time, and again while calls from release 1 remain.
   */
  forget(sessionId: string): Promise<number>

  trusted(filter?: { readonly sessionId?: string }): AsyncIterable<Trust>
  /** Resolves to whether there was such trust. A revocation outlasts every answer that was given before it. */
  revokeTrust(id: string): Promise<boolean>
}
