import type { Action } from './actions.ts'
import type { RecordedAnswer } from './approval.ts'
import type { OnError, Point } from './handler.ts'
import type { Principal, ToolInput } from './values.ts'

interface DecisionBase {
  readonly at: number
  readonly point: Point
  readonly sessionId: string
  /** Set if the adapter made the id up, so that it names no conversation that the user knows. */
  readonly sessionIsGenerated?: true
  readonly invocationId: string
  readonly agentPath: readonly string[]
  readonly principal?: Principal
  /** Set at the two tool points. */
  readonly tool?: string
  readonly toolUseId?: string
  readonly turn?: number | string
}

/** One pass of one handler. It holds no arguments or content, which a later handler may yet redact. */
export interface VerdictRecord extends DecisionBase {
  readonly type: 'verdict'
  readonly handler: string
  readonly action: Action['type'] | 'interrupt' | 'error'
  /** The reason, feedback or prompt. */
  readonly text?: string
  readonly replay: boolean
  /** The argument paths that a Transform changed. */
  readonly changed?: readonly string[]
  readonly error?: unknown
  readonly onError?: OnError
}

/** Why something did not go ahead. With `background` it still may: the call waits, and the agent goes on. */
export type Cause =
  'deny' | 'guide' | 'limit' | 'invalid' | 'rejected' | 'expired' | 'cancelled' | 'mismatch' | 'store' | 'background'

/** How a tool call ended (at `beforeToolCall` if the tool did not start), or how a point with handlers ended. */
export interface OutcomeRecord extends DecisionBase {
  readonly type: 'outcome'
  readonly outcome: 'done' | 'blocked' | 'paused' | 'in-doubt' | 'proceed' | 'retry' | 'failed'
  /** With `done`, why the result was withheld. */
  readonly cause?: Cause
  readonly message?: string
  /** Handlers that a short-circuit left out. */
  readonly skipped: readonly string[]
  /** The final arguments of a call that ran or paused. */
  readonly input?: ToolInput
  /** `done` came from the ledger, and the tool did not run this time. */
  readonly stored?: boolean
  /** Where the arguments that the host ran the tool with differ from `input`. */
  readonly swapped?: readonly string[]
  /** The host ran the tool although the call held no claim. */
  readonly unclaimed?: true
  readonly approvalId?: string
  readonly answers?: readonly RecordedAnswer[]
  readonly error?: unknown
}

export type DecisionRecord = VerdictRecord | OutcomeRecord

/** What an observer throws or returns changes nothing. */
export type Observer = (record: DecisionRecord) => unknown
