import type { Json } from './values.ts'

/** Those whose name is in `ids`, or who hold one of `roles`. With neither, anyone. Letter case and outer spaces do not count. */
export interface People {
  readonly roles?: readonly string[]
  readonly ids?: readonly string[]
}

export interface Approvers extends People {
  /** How many different people must say yes. The default is 1. */
  readonly count?: number
  /** Lets the principal approve their own call, if they are among these people. */
  readonly requester?: boolean
}

export interface Escalation {
  /** Counted from when the handler first asked. */
  readonly afterMs: number
  /** Who may answer as well from then on. */
  readonly approvers: People
}

/** What a Confirm asks for beyond a plain yes. It is stored with the question, and binds every gate. */
export interface ApprovalTerms {
  /**
   * Who must approve. Without this anyone may, the requester too. It is refused beside `ask`, `response`, `evaluate` or
   * `trust`, and another handler's trust does not lift it. Among several rules, anyone eligible under one may reject.
   * Votes carry over to a stricter rule of the same handler, while a handler that had not asked starts with none.
   */
  readonly approvers?: Approvers
  /** How long the question waits, in place of the gate's `approvalTtlMs`. Among several, the shortest holds. */
  readonly ttlMs?: number
  /** It follows from the clock, with or without a worker, and `count` stays. */
  readonly escalate?: Escalation
  /**
   * The agent goes on without the result, and a worker runs the call once it is approved. It is refused beside `ask` or
   * `response`, and does not count towards `maxBlockedTurns`. In the worker, afterToolCall sees no messages.
   *
   * The call's end is shown in requests only, not in the stored history. If the history lacks the call, a note follows
   * the user's latest message, and the last 20 such notes are repeated. Repeats from two invocations at one instant are
   * two calls if a Transform gives each another value, such as a time stamp.
   */
  readonly background?: boolean
  /** Shown to the approver. */
  readonly details?: Json
}
