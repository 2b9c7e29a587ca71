// The annotations with which a @confirm policy says who must approve.
import { type ApprovalTerms, type ConfirmOptions, checkTerms, type People } from '@reins/core'
import { refuse } from './options.ts'
import { type Annotations, checkTermNames, statesTerm, type TermName } from './term-names.ts'

/** Reads an annotation's text, and gives `undefined` if it is malformed. The words finish "it must be ...". */
type Reader<T> = readonly [read: (text: string) => T | undefined, expected: string]

const NAMES: Reader<string[]> = [
  (text) => {
    const names = text.split(',').map((name) => name.trim())
    return names.every((name) => /^[^;[\]"]+$/.test(name)) ? names : undefined
  },
  'names with commas between them, as in "finance, legal"',
]

const COUNT: Reader<number> = [
  (text) => (/^[1-9]\d{0,5}$/.test(text) ? Number(text) : undefined),
  'a whole number of at least 1, as in "2"',
]

const FLAG: Reader<boolean> = [
  (text) => (['', 'true', 'false'].includes(text) ? text !== 'false' : undefined),
  '"true", "false" or without text',
]

/** Cedar's own way of writing a duration. */
const DURATION_PARTS = /^(?:(\d+)d)?(?:(\d+)h)?(?:(\d+)m)?(?:(\d+)s)?(?:(\d+)ms)?$/
const UNITS_MS = [86_400_000, 3_600_000, 60_000, 1000, 1]

const DURATION: Reader<number> = [
  (text) => {
    const parts = DURATION_PARTS.exec(text)
    const ms = UNITS_MS.reduce((sum, unitMs, i) => sum + unitMs * Number(parts?.[i + 1] ?? 0), 0)
    return ms > 0 && Number.isSafeInteger(ms) ? ms : undefined
  },
  'a duration in d, h, m, s and ms, as in "24h" or "1h30m"',
]

/** Without the keys that are `undefined`, or nothing if that is all of them. */
function given<T extends object>(fields: T): T | undefined {
  const entries = Object.entries(fields).filter(([, value]) => value !== undefined)
  return entries.length > 0 ? (Object.fromEntries(entries) as T) : undefined
}

/** What a policy's annotations ask for, if anything. `place` names the policy in a refusal. */
export function readAnnotatedTerms(annotations: Annotations, place: () => string): ApprovalTerms | undefined {
  checkTermNames(annotations, place)
  if (!annotations.confirm) return undefined

  function read<T>(name: TermName, [parse, expected]: Reader<T>): T | undefined {
    if (!statesTerm(annotations, name)) return undefined
    const text = annotations[name] ?? ''
    return parse(text.trim()) ?? refuse(`${place()}: @${name}(${JSON.stringify(text)}) must be ${expected}.`)
  }

  const afterMs = read('escalateAfter', DURATION)
  const escalateTo = given<People>({ roles: read('escalateRoles', NAMES), ids: read('escalateIds', NAMES) })
  if (!afterMs !== !escalateTo) refuse(`${place()}: @escalateAfter goes together with @escalateRoles or @escalateIds.`)
  const terms = given<ApprovalTerms>({
    approvers: given({
      roles: read('approverRoles', NAMES),
      ids: read('approverIds', NAMES),
      count: read('approverCount', COUNT),
      requester: read('requesterMayApprove', FLAG),
    }),
    ttlMs: read('approvalTtl', DURATION),
    escalate: afterMs && escalateTo ? { afterMs, approvers: escalateTo } : undefined,
    background: read('background', FLAG),
  })
  if (terms) checkTerms(`CedarAuthorization: ${place()}`, terms)
  return terms
}

/** Every policy's terms must be met. One that has none still counts, since it does not ask for the background. */
export function jointTerms(all: readonly (ApprovalTerms | undefined)[]): ConfirmOptions {
  const [first, ...also] = new Map(all.map((terms = {}) => [JSON.stringify(terms), terms])).values()
  return also.length > 0 ? { ...first, also } : { ...first }
}
