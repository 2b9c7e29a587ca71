import type { ApprovalTerms } from './terms.ts'
import type { Json, Principal, ResultContent, ToolInput, ToolUse } from './values.ts'

/** `running` is also what a crash leaves behind: the call is then in doubt until a person reconciles it. */
export type ApprovalStatus =
  'pending' | 'answered' | 'running' | 'done' | 'rejected' | 'blocked' | 'expired' | 'cancelled'

export interface Question extends ApprovalTerms {
  /** The handler that asks, or the tool's name when the question comes from inside the tool. */
  readonly handler: string
  /** `confirm` takes yes or no, `custom` has its own `evaluate`, and the other two are free-form interrupts. */
  readonly kind: 'confirm' | 'custom' | 'interrupt' | 'tool'
  readonly prompt: string
  readonly name?: string
  readonly reason?: Json
  /** The answer `trust` is on offer. */
  readonly trust?: boolean
  readonly also?: readonly ApprovalTerms[]
}

export interface Answer {
  readonly response: Json
  /** Who answered. Reins records it; the application authenticates it. */
  readonly by: string
  /** The roles that they hold. The application vouches for these too. */
  readonly roles?: readonly string[]
  /** Reaches the model. */
  readonly reason?: string
  /**
   * Arguments to run in place of those shown. They void earlier answers, and are refused once the tool has started.
   * Under an approver rule the deadline and the escalation keep their times, and the schema and the handlers see the
   * edit once it has its votes. A `Date` is shown, hashed and edited as ISO text, and the tool gets a `Date` again, or
   * that text if release 1 resumes the call. An invalid `Date` blocks the call before anyone is asked.
   */
  readonly input?: ToolInput
  /** The digest that was shown. The answer is refused if the approval has another. */
  readonly digest?: string
}

export interface RecordedAnswer extends Omit<Answer, 'digest'> {
  readonly at: number
}

/** One field that a person changed. `from` is absent if they added it, and `to` if they removed it. */
export interface FieldEdit {
  readonly by: string
  readonly at: number
  /** Such as `amount` or `items[0].sku`. */
  readonly path: string
  readonly from?: Json
  readonly to?: Json
}

/** Plain JSON. Times are milliseconds since the epoch. */
export interface Approval {
  /** Each further question about a call has a new id, so that a repeated answer cannot answer it unseen. */
  readonly id: string
  readonly status: ApprovalStatus
  readonly sessionId: string
  readonly invocationId: string
  readonly agentPath: readonly string[]
  readonly principal?: Principal
  readonly turn?: number | string
  /** Holds the arguments that will run. */
  readonly toolUse: Readonly<ToolUse>
  /** SHA-256, in hex, of those arguments as JSON with sorted keys. */
  readonly digest: string
  /** Where they differ from what the model proposed, such as `amount` or `items[0].sku`. */
  readonly changed: readonly string[]
  /** What people changed, oldest first. Under an approver rule an edit is listed at once, and otherwise once a resume has checked it. */
  readonly edits?: readonly FieldEdit[]
  /** Why the last edit could not run as it was typed, and the question is asked again. */
  readonly editProblem?: string
  /** The prompts of `questions`, a line each, and then any `editProblem`. */
  readonly prompt: string
  /** What the next answer serves. Empty for a call that was recorded although nobody was asked. */
  readonly questions: readonly Question[]
  /** Questions that will be asked in turn afterwards. */
  readonly queued: readonly Question[]
  /** Under an approver rule, the answer that decided. */
  readonly answer?: RecordedAnswer
  /** Set under an approver rule: each person who has said yes to these arguments, oldest first. */
  readonly votes?: readonly RecordedAnswer[]
  /** While a rule is not met: whom the call waits for, such as `1 more person with the role finance`. */
  readonly waitsFor?: string
  /** The `details` of the first of `questions` that has any. */
  readonly details?: Json
  /** No agent is paused for this call, and a worker runs it. */
  readonly background?: true
  /** Set if an edit would be refused, since a handler judged this background call by its conversation. */
  readonly editable?: false
  /** Earlier questions about this call, oldest first. */
  readonly earlier: readonly {
    readonly prompt: string
    readonly answer?: RecordedAnswer
    readonly votes?: readonly RecordedAnswer[]
  }[]
  /** What the model reads about a call that ended without running. */
  readonly message?: string
  /** When the call was last claimed in order to run it, and by which process. */
  readonly claim?: { readonly at: number; readonly by: string }
  readonly reconciled?: { readonly by: string; readonly at: number; readonly reason?: string }
  /** The tool's result came after the reconciliation, whose finding was `reconciledAs`. The call is now `done`. */
  readonly late?: { readonly at: number; readonly reconciledAs: 'ran' | 'not-run'; readonly result: ResultContent }
  /** A host that runs tools itself ran this one with other arguments. Only their digest is kept, and where they differ. */
  readonly swapped?: { readonly paths: readonly string[]; readonly digest: string }
  /** Such a host ran the tool although the call held no claim: it was waiting, or had ended. */
  readonly unclaimed?: true
  readonly createdAt: number
  readonly updatedAt: number
  /** When the question expires if nobody answers. */
  readonly expiresAt?: number
  /** When the first escalation begins, or began. */
  readonly escalatesAt?: number
  /** When the call expires if it has been answered and has not started. */
  readonly runBy?: number
}

export interface Trust {
  readonly id: string
  readonly sessionId: string
  readonly principal?: Principal
  readonly handler: string
  readonly tool: string
  readonly by: string
  readonly grantedAt: number
  readonly expiresAt?: number
}
