// Strands' own `interventions` accept a Confirm but know nothing of its terms, so they would take anyone's yes, however
// late. They do call `evaluate`. A Confirm with terms therefore has a hidden one that says no, which a gate takes off.
import type { ApprovalTerms } from './terms.ts'

type Asking = ApprovalTerms & { readonly also?: readonly ApprovalTerms[]; readonly evaluate?: unknown }

/** Shared by every copy of core, since a handler and its gate may import different ones. */
const REFUSES = Symbol.for('reins.refusesWithoutGate')

function refuse(): boolean {
  const problem = 'An answer was not accepted, because only a Reins gate can enforce approvers or ttlMs.'
  const advice = "Move the handler from Strands' `interventions` to createGate({ handlers })."
  const ifWrapped = "If it is there already and wraps another Confirm's `evaluate`, wrap `{ ...action }.evaluate`."
  console.warn(`ReinsWarning: ${problem} ${advice} ${ifWrapped}`)
  return false
}
Object.assign(refuse, { [REFUSES]: true })

export function refusingWithoutGate<Confirm extends Asking>(action: Confirm): Confirm {
  const { approvers, also, ttlMs, evaluate } = action
  const hasTerms = approvers !== undefined || ttlMs !== undefined || Boolean(also?.length)
  if (!hasTerms || evaluate !== undefined) return action
  // A handler that assigns an `evaluate` of its own gets an ordinary field.
  const set = (value: unknown) => Object.defineProperty(action, 'evaluate', { value, enumerable: true, writable: true })
  return Object.defineProperty(action, 'evaluate', { get: () => refuse, set, enumerable: false, configurable: true })
}

export function underGate<Confirm extends Asking>(action: Confirm): Confirm {
  return REFUSES in Object(action.evaluate) ? { ...action, evaluate: undefined } : action
}
