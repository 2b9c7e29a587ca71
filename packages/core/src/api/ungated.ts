// Strands' own `interventions` accept a Confirm but know nothing of its approvers, so they would take anyone's yes. They
// do call `evaluate`, which such a Confirm may not have. It therefore gets a hidden one that says no, which a gate takes off.
import type { ApprovalTerms } from './terms.ts'

type Asking = ApprovalTerms & { readonly also?: readonly ApprovalTerms[]; readonly evaluate?: unknown }

/** Shared by every copy of core, since a handler and its gate may import different ones. */
const REFUSES = Symbol.for('reins.refusesWithoutGate')

function refuse(): boolean {
  const problem = 'An answer was not accepted, because only a Reins gate can enforce approvers.'
  console.warn(`ReinsWarning: ${problem} Move the handler from Strands' \`interventions\` to createGate({ handlers }).`)
  return false
}
Object.assign(refuse, { [REFUSES]: true })

export function refusingWithoutGate<Confirm extends Asking>(action: Confirm): Confirm {
  const hasApprovers = [action, action.also].flat().some((terms) => terms?.approvers !== undefined)
  if (!hasApprovers || action.evaluate !== undefined) return action
  return Object.defineProperty(action, 'evaluate', { value: refuse, enumerable: false, writable: false })
}

export function underGate<Confirm extends Asking>(action: Confirm): Confirm {
  return REFUSES in Object(action.evaluate) ? { ...action, evaluate: undefined } : action
}
