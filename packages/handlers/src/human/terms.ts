// The options with which a handler says who must approve, by when, and whether the agent waits.
import {
  type ApprovalTerms,
  type Approvers,
  type Awaitable,
  type BeforeToolCallEvent,
  type ConfirmOptions,
  checkTerms,
  type Json,
  type ToolInput,
} from '@reins/core'
import { BOOLEAN, isFunction, isRecord, type Rule, refuse } from '../options.ts'

export interface TermsOptions<Input = ToolInput> extends Pick<ApprovalTerms, 'ttlMs' | 'escalate' | 'background'> {
  /** Who must approve. A function is asked again before the call runs, and so sees any edit. */
  readonly approvers?: Approvers | ((event: BeforeToolCallEvent<Input>) => Awaitable<Approvers>)
  /** Shown to the approver. */
  readonly details?: Json | ((event: BeforeToolCallEvent<Input>) => Awaitable<Json | undefined>)
}

function isJsonOrFunction(value: unknown): boolean {
  try {
    return isFunction(value) || (JSON.stringify(value) !== undefined && !(value instanceof Promise))
  } catch {
    return false
  }
}

/** `readTerms` looks inside them. */
export const TERMS: Readonly<Record<keyof TermsOptions, Rule>> = {
  approvers: [
    (value) => isRecord(value) || isFunction(value),
    'an object such as { roles: ["finance"] }, or a function',
  ],
  ttlMs: [(value) => typeof value === 'number', 'a positive number of milliseconds'],
  escalate: [isRecord, '{ afterMs, approvers }'],
  background: BOOLEAN,
  details: [isJsonOrFunction, 'JSON or a function'],
}

export type TermsOfCall<Input = ToolInput> = (event: BeforeToolCallEvent<Input>) => Promise<ApprovalTerms>

/** Refuses at set-up what the gate would refuse at the first call. `beside` is the rest of the handler's Confirm. */
export function readTerms<Input>(
  owner: string,
  options: TermsOptions<Input>,
  beside: ConfirmOptions,
): TermsOfCall<Input> {
  const { approvers, details, ttlMs, escalate, background } = options
  const fixed = { ttlMs, escalate, background }
  checkTerms(owner, { ...beside, ...fixed, approvers: typeof approvers === 'function' ? {} : approvers })
  return async (event) => {
    const people = typeof approvers === 'function' ? await approvers(event) : approvers
    // No rule would mean that anyone may approve, the requester too.
    if (approvers && !people)
      refuse(owner, 'the approvers function returned nothing. It must return { roles, ids, count }')
    const shown = typeof details === 'function' ? await details(event) : details
    const terms = Object.entries({ ...fixed, approvers: people, details: shown })
    return Object.fromEntries(terms.filter(([, value]) => value !== undefined))
  }
}
