// What a worker needs of a gate: the events that wait to be delivered, and the background calls that wait to be run.
// Only `ApprovalEvent` is for users. The rest serves Reins' own worker, and may change in any release.
import type { Approval } from './approval.ts'
import type { ToolContext } from './run.ts'
import type { Awaitable, ToolInput, ToolSpec } from './values.ts'

export interface ApprovalEvent {
  /** The same at every delivery. It has only letters, digits and `_`. */
  readonly id: string
  /**
   * `asked` comes again with each new approval id, as after an edit. The deciding yes gives `answered` and no `voted`,
   * and a no gives only `ended`.
   */
  readonly type: 'asked' | 'voted' | 'answered' | 'escalated' | 'ended' | 'stuck'
  readonly at: number
  /** The call as it stood just after the event. With `stuck`, as it stands now. */
  readonly approval: Approval
  /** Why the call is `stuck`. */
  readonly reason?: string
}

/** @internal */
export interface UndeliveredEvent {
  readonly event: ApprovalEvent
  /** The recipients that have had it. */
  readonly deliveredTo: readonly string[]
}

/** @internal One call and its events that have not been cleared, oldest first. */
export interface OutboxEntry {
  /** As it stands now. */
  readonly approval: Approval
  readonly events: readonly UndeliveredEvent[]
  /**
   * Set while a paused agent has yet to hear that the call was answered, rejected or withdrawn from outside its
   * conversation, or that it expired. It is `later` while the call around a sub-agent's is still running.
   */
  readonly resume?: 'now' | 'later'
}

/** @internal */
export interface BackgroundTool extends ToolSpec {
  /** The schema check: it gives the arguments or throws. Without one, an edited call is blocked. */
  readonly parse?: (input: ToolInput) => Awaitable<ToolInput>
  run(input: ToolInput, context: ToolContext): unknown
}

/** @internal Wherever a method takes a call's `id`, any approval id of that call will do. */
export interface Outbox {
  /** Throws unless the gate has a store of its own that holds every session. */
  checkShared(): void
  /**
   * The calls that may have events to deliver, oldest first, once due expiries and escalations have been recorded.
   * `id` never changes, and `stamp` changes with each new event. A call with a `stuck` event may come twice.
   */
  calls(): AsyncIterable<{ readonly id: string; readonly sessionId: string; readonly stamp: string }>
  /** Nothing if the call has been erased. */
  read(id: string): Promise<OutboxEntry | undefined>
  markDelivered(eventId: string, recipient: string): Promise<void>
  /** Drops the call's events that all of `recipients` have had, and counts those that are left. */
  clear(id: string, recipients: readonly string[]): Promise<number>
  /** Adds a `stuck` event, unless this question has had one for the same reason. The call's record is not written. */
  reportStuck(id: string, reason: string): Promise<void>

  /** The background calls that `run` can take further, oldest first. */
  approved(): AsyncIterable<Approval>
  /**
   * Takes an approved background call through its schema check, handlers, claim, tool and `afterToolCall`, at most once
   * among all processes, and gives the call as it then stands. If the tool or a handler is missing here, the call is
   * left as it is and reported, and `stuck` says why. It rejects if a handler or the store fails, and may be retried.
   */
  run(id: string, tools: readonly BackgroundTool[]): Promise<{ readonly approval: Approval; readonly stuck?: string }>
}
