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
  /** Who must approve. Without this anyone may, the requester too. */
  readonly approvers?: Approvers
  /** How long the question waits, in place of the gate's `approvalTtlMs`. */
  readonly ttlMs?: number
  readonly escalate?: Escalation
  /** The agent goes on without the result, and a worker runs the call once it is approved. */
  readonly background?: boolean
  /** Shown to the approver. */
  readonly details?: Json
}
