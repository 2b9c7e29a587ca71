// Checks a Confirm's terms. A rule with a slip in it would let the wrong people approve, so nothing is passed over.
import type { ConfirmOptions } from '../api/actions.ts'
import { ReinsError } from '../api/errors.ts'
import type { ApprovalTerms, Approvers, People } from '../api/terms.ts'
import { underGate } from '../api/ungated.ts'
import { isPlain } from '../json.ts'

/** The form in which the names of people and roles are compared. */
export const comparable = (name: string): string => name.trim().normalize().toLowerCase()

export const isNameList = (value: unknown): value is string[] =>
  Array.isArray(value) && Array.from(value).every((name) => typeof name === 'string' && name.trim() !== '')

const isDuration = (ms: unknown): boolean => Number.isFinite(ms) && Number(ms) > 0

function shapeFlaw(what: string, value: unknown, keys: readonly string[]): string | undefined {
  if (!isPlain(value)) return `${what} must be an object with ${keys.join(', ')}`
  const stray = Object.keys(value).find((key) => !keys.includes(key))
  return stray === undefined ? undefined : `${what} has ${keys.join(', ')}, but no ${JSON.stringify(stray)}`
}

function peopleFlaw(what: string, people: People): string | undefined {
  // A list that came out `undefined`, as from a failed look-up, must not come to mean anyone.
  const given = (['roles', 'ids'] as const).filter((key) => key in people)
  const bad = given.find((key) => people[key] !== undefined && !isNameList(people[key]))
  if (bad) return `${what}.${bad} must be a list of names, each as text that is not blank`
  const namesNobody = given.length > 0 && given.every((key) => !people[key]?.length)
  return namesNobody ? `${what} names nobody. To let anyone answer, leave out roles and ids` : undefined
}

function approversFlaw(approvers: Approvers): string | undefined {
  const flaw =
    shapeFlaw('approvers', approvers, ['roles', 'ids', 'count', 'requester']) ?? peopleFlaw('approvers', approvers)
  if (flaw) return flaw
  const { count = 1, requester = false } = approvers
  if (!Number.isInteger(count) || count < 1) return 'approvers.count must be a whole number of at least 1'
  return typeof requester === 'boolean' ? undefined : 'approvers.requester must be true or false'
}

function escalationFlaw({ escalate }: ConfirmOptions): string | undefined {
  if (escalate === undefined) return undefined
  return (
    shapeFlaw('escalate', escalate, ['afterMs', 'approvers']) ??
    (isDuration(escalate.afterMs) ? undefined : 'escalate.afterMs must be a positive number of milliseconds') ??
    shapeFlaw('escalate.approvers', escalate.approvers, ['roles', 'ids']) ??
    peopleFlaw('escalate.approvers', escalate.approvers)
  )
}

function tooFewPeople({ approvers, escalate }: ConfirmOptions): string | undefined {
  const groups = [approvers, escalate?.approvers].filter((people) => people !== undefined)
  if (!approvers || groups.some(({ roles, ids }) => roles?.length || !ids)) return undefined
  const named = new Set(groups.flatMap(({ ids = [] }) => ids.map(comparable))).size
  return named < (approvers.count ?? 1)
    ? `approvers.count is ${approvers.count}, but only ${named} can answer`
    : undefined
}

function clash(options: ConfirmOptions): string | undefined {
  const given = (keys: readonly (keyof ConfirmOptions)[]) => keys.find((key) => options[key] !== undefined)
  const beside = options.approvers && given(['ask', 'response', 'evaluate', 'trust'])
  if (beside) return `approvers cannot be used with ${beside}, which would answer in their place`
  const atOnce = options.background && given(['ask', 'response'])
  return atOnce ? `background cannot be used with ${atOnce}, which answers at once` : undefined
}

const TERMS = ['approvers', 'ttlMs', 'escalate', 'background', 'details'] as const

/** The terms alone, without a Confirm's other options. */
export function termsIn(options: ConfirmOptions): ApprovalTerms & Pick<ConfirmOptions, 'also'> {
  return Object.fromEntries([...TERMS, 'also' as const].map((key) => [key, options[key]]))
}

export function termsFlaw(options: ConfirmOptions): string | undefined {
  const { also = [], ask, response, evaluate, trust } = options
  if (!Array.isArray(also)) return 'also must be a list of terms'
  const further = also.map(
    (terms) => shapeFlaw('also', terms, TERMS) ?? ownFlaw({ ...terms, ask, response, evaluate, trust }),
  )
  return ownFlaw(options) ?? further.find((flaw) => flaw !== undefined)
}

/** With a letter lost, doubled or swapped, as in `aprovers`, `approvres` and `Approver`. */
const LIKE_APPROVERS = /^a[pro]{2,6}v(?:[eo]?r+s*|res)$/i

/** A key that was meant for the rule. A Confirm that states no terms may carry a `count` or `ids` of its own. */
function misplacedKey(options: ConfirmOptions): string | undefined {
  const statesTerms = TERMS.some((term) => options[term] !== undefined)
  const partOfRule = statesTerms ? /^(roles|ids|count|requester)$/i : /^roles$/i
  return Object.keys(options).find((key) => key !== 'approvers' && (LIKE_APPROVERS.test(key) || partOfRule.test(key)))
}

function ownFlaw(options: ConfirmOptions): string | undefined {
  const { approvers, ttlMs, background = false } = options
  const misspelt = misplacedKey(options)
  if (misspelt) return `there is no option ${misspelt}. Write approvers: { roles, ids, count }`
  if (ttlMs !== undefined && !isDuration(ttlMs)) return 'ttlMs must be a positive number of milliseconds'
  if (typeof background !== 'boolean') return 'background must be true or false'
  return (
    (approvers === undefined ? undefined : approversFlaw(approvers)) ??
    escalationFlaw(options) ??
    tooFewPeople(options) ??
    clash(options)
  )
}

/** @internal With it Reins' own handlers refuse at set-up the terms that the gate would refuse at the first call. */
export function checkTerms(handler: string, options: ConfirmOptions): void {
  const flaw = termsFlaw(underGate(options))
  if (flaw) throw new ReinsError('invalid_config', `${handler}: ${flaw}.`)
}
