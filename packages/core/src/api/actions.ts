import type { Approval } from './approval.ts'
import type { ApprovalTerms } from './terms.ts'
import { refusingWithoutGate } from './ungated.ts'
import type { Awaitable, Json } from './values.ts'

export interface Proceed {
  readonly type: 'proceed'
  readonly reason?: string
  /**
   * At `beforeToolCall`: record the call although nobody is asked, so that presenting it twice runs it once. A run that
   * was opened before its invocation had any record reads the ledger only if the call is blocked, asks or has `once`,
   * so return it on every pass. It costs two writes, and a third for an invocation's first record.
   */
  readonly once?: boolean
}

export interface Deny {
  readonly type: 'deny'
  readonly reason: string
}

export interface Guide {
  readonly type: 'guide'
  readonly feedback: string
}

export interface ConfirmOptions extends ApprovalTerms {
  /** The terms of further rules, for a handler that asks on behalf of several. Each counts as another handler's would. */
  readonly also?: readonly ApprovalTerms[]
  /**
   * Judges the answer in place of the default (`true`, `y` or `yes`). Only `true` approves. It is called on resume. The
   * answer `false` always rejects. A Confirm with `approvers` may not set it, and has a hidden one that refuses every
   * answer outside a gate.
   */
  readonly evaluate?: (response: Json) => Awaitable<boolean>
  /** An answer that the handler already has. It serves this Confirm alone, and nothing pauses. */
  readonly response?: Json
  /**
   * Gets the answer without pausing. `signal` aborts once the answer is no longer wanted. The answer is recorded under
   * the handler's name, and `timeoutMs` does not apply. If this throws, the call is cancelled and `onError` applies.
   */
  readonly ask?: (prompt: string, approval: Approval, options: { signal: AbortSignal }) => Awaitable<Json>
  /** Lets `t` or `trust` (or what `evaluate` here accepts) approve the call and make `event.trusted()` true. */
  readonly trust?: { readonly ttlMs?: number; readonly evaluate?: (response: Json) => Awaitable<boolean> }
}

export interface Confirm extends ConfirmOptions {
  readonly type: 'confirm'
  readonly prompt: string
}

export interface Transform<Event> {
  readonly type: 'transform'
  /**
   * Edits the event in place. What it returns is awaited and then ignored. It is applied once for each call, unless it
   * uses session or invocation state: then it is applied whenever the handler judges again, and blocks the call if it
   * would now change the arguments.
   */
  apply(event: Event): unknown
}

export type Action<Event = never> = Proceed | Deny | Guide | Confirm | Transform<Event>

const PROCEED: Proceed = Object.freeze({ type: 'proceed' })

export function proceed(options?: { reason?: string; once?: boolean }): Proceed {
  if (!options) return PROCEED
  const { reason, once } = options
  return { type: 'proceed', ...(reason !== undefined && { reason }), ...(once !== undefined && { once }) }
}

export function deny(reason: string): Deny {
  return { type: 'deny', reason }
}

export function guide(feedback: string): Guide {
  return { type: 'guide', feedback }
}

export function confirm(prompt: string, options?: ConfirmOptions): Confirm {
  return refusingWithoutGate({ ...options, type: 'confirm', prompt })
}

export function transform<Event>(apply: (event: Event) => unknown): Transform<Event> {
  return { type: 'transform', apply }
}

export const InterventionActions = { proceed, deny, guide, confirm, transform } as const
