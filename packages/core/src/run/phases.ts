// How far a call has come. Each step in execute.ts takes one of these values and gives the next.
import type { Approval } from '../api/approval.ts'
import type { Cause } from '../api/decision.ts'
import type { Blocked, Done, InDoubt } from '../api/run.ts'
import type { ToolInput } from '../api/values.ts'
import type { Evaluation } from '../evaluation/evaluate.ts'
import type { Values } from '../evaluation/state.ts'
import type { CallRecord } from '../ledger/call-record.ts'
import type { Held } from '../ledger/records.ts'

/** The record that the next write starts from, and what that write replaces. `held` is absent before the first. */
export interface Entry {
  readonly record: CallRecord
  readonly held?: Held<CallRecord>
}

/** The handlers have spoken. `entry` is set if the call came from the ledger. */
export interface Judged {
  readonly is: 'judged'
  readonly evaluation: Evaluation
  readonly entry?: Entry
}

/** The ledger holds a question, of this call's own or of a sub-agent inside it. */
export interface Asking {
  readonly is: 'asking'
  readonly record: CallRecord
  readonly approvals: readonly Approval[]
  /** Set if a handler's `ask` function gets the answer, in place of a pause. */
  readonly inline?: { readonly evaluation: Evaluation; readonly handler: string }
  /** The tool itself had started, and will start again. */
  readonly started?: boolean
}

/** What the tool is to run with. */
export interface Judgement {
  readonly input: ToolInput
  readonly callState: Values
  /** Absent if every handler simply proceeded. */
  readonly evaluation?: Evaluation
}

/** Nothing stands in the way but the claim. A `review` stops here. */
export interface Cleared extends Judgement {
  readonly is: 'cleared'
  /** Set if the call is to be recorded. */
  readonly entry?: Entry
  /** The handlers' state is committed already. */
  readonly committed: boolean
}

/** This run alone may start the tool. */
export interface Claimed extends Judgement {
  readonly is: 'claimed'
  /** If the call is recorded: `held` is the `running` record, and `record` what it was before the claim. */
  readonly entry?: Required<Entry>
  /** Takes back its writes to shared state. */
  readonly uncount?: () => Promise<void>
}

/** The call has an outcome. The other fields are for observers. */
export interface Settled {
  readonly is: 'settled'
  readonly outcome: Done<unknown> | Blocked | InDoubt
  readonly cause?: Cause
  readonly record?: CallRecord
  readonly skipped?: readonly string[]
  readonly error?: unknown
  /** Set if the tool started in this run. */
  readonly ranWith?: ToolInput
  /** A `review` has counted and reported this already. */
  readonly reported?: boolean
}

export function blocked(cause: Cause, message: string, more?: Partial<Settled>): Settled {
  return { is: 'settled', outcome: { kind: 'blocked', message }, cause, ...more }
}
