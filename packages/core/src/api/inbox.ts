import type { Approval, ApprovalStatus, FieldEdit, Question, RecordedAnswer } from './approval.ts'
import type { People } from './terms.ts'
import type { Json, ResultContent } from './values.ts'

export interface ApprovalQuery {
  /** `ended` covers every final status and lists newest first. The others list oldest first. */
  readonly status: 'pending' | 'answered' | 'running' | 'ended'
  /** The `next` of the previous page. */
  readonly after?: string | undefined
  /** From 1 to 1,000. The default is 100. */
  readonly limit?: number
}

/** Who is looking. The application vouches for all of it. */
export interface Viewer {
  readonly by: string
  readonly roles?: readonly string[]
  /** They may read every call. That lets them answer none. */
  readonly auditor?: boolean
}

export type FieldChange = Omit<FieldEdit, 'by' | 'at'>

/** One thing that happened to a call. */
export type CallStep = { readonly at: number } & (
  | { readonly type: 'proposed' }
  // The values that were proposed are not stored. Release 1 kept neither `handler` nor `schema`.
  | { readonly type: 'changed'; readonly paths: readonly string[]; readonly handler?: string; readonly schema?: true }
  // The handler found that a person had trusted the tool earlier in the session.
  | { readonly type: 'trusted'; readonly handler: string }
  | { readonly type: 'asked'; readonly questions: readonly Question[] }
  | { readonly type: 'escalated'; readonly to: People }
  | (RecordedAnswer & {
      readonly type: 'answered'
      /** Only the asker can tell what a `custom` answer means. */
      readonly verdict: 'approved' | 'trusted' | 'rejected' | 'withdrawn' | 'custom'
      /** What `input` changed. Release 1 did not keep this. */
      readonly changes?: readonly FieldChange[]
    })
  | { readonly type: 'edit-refused'; readonly problem: string }
  // Of a tool that paused and started again, only the last start is known.
  | { readonly type: 'started'; readonly process?: string }
  | { readonly type: 'reconciled'; readonly by: string; readonly ran: boolean; readonly reason?: string }
  | { readonly type: 'ended'; readonly outcome: CallOutcome; readonly message?: string; readonly late?: true }
)

/** A call that is `done` has `failed` if its tool threw or gave an error, and is `withheld` if a handler kept its result back. */
export type CallOutcome = ApprovalStatus | 'failed' | 'withheld'

/** All that an approver or an auditor may learn of a call. Plain JSON. */
export interface CallReport {
  readonly approval: Approval
  readonly outcome: CallOutcome
  /** Oldest first. */
  readonly timeline: readonly CallStep[]
  /** As afterToolCall left it, or as the person who reconciled the call gave it. */
  readonly result?: ResultContent
  /** The tool's JSON Schema when the question was put, if the host gave one of up to 64 KiB. It is kept while the call waits. */
  readonly inputSchema?: Json
  /** Why an edit could not run, if a question is open and that is so. */
  readonly whyNoEdit?: string
  /** What the viewer can do now. Without a viewer, what somebody can. */
  readonly may: { readonly answer: boolean; readonly withdraw: boolean }
  /** The viewer's yes would count, and they have not given it. */
  readonly needsViewer: boolean
}

/**
 * The ledger as people see it. A call under an approver rule is there only for those whom the rule lets answer, its
 * requester and auditors. Without a viewer every call is.
 */
export interface Inbox {
  get(id: string, viewer?: Viewer): Promise<CallReport | undefined>
  /**
   * A page may be short, or empty, and still have a `next`. A viewer's pending calls come from an index, in the order in
   * which they reached that person, so other people's calls cost nothing. `mine` leaves only those that need them.
   */
  list(
    query: ApprovalQuery & { readonly mine?: boolean },
    viewer?: Viewer,
  ): Promise<{ readonly calls: CallReport[]; readonly next?: string }>
  /**
   * The calls of the same session that came before this one and have asked or run, oldest first. It reads at most 1,000
   * of the session's records, and is `partial` if there are more.
   */
  before(id: string, viewer?: Viewer): Promise<{ readonly calls: CallReport[]; readonly partial: boolean }>
}
