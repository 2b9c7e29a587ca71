// Cedar ignores an annotation that nobody reads, so a slip in one of these names would let anyone approve.
// The names are long so that they do not collide with annotations that a policy file has for other purposes.
import { warn } from '../warning.ts'
import { refuse } from './options.ts'

/** An annotation without text has `null`. */
export type Annotations = Readonly<Record<string, string | null | undefined>>

/** Each name, and what people are likely to write for it, in lower case and without `_`. */
const GUESSES = {
  approverRoles: /^(ap+rovers?|(ap+rov(ers?|al))?roles?|approvergroups?)$/,
  approverIds: /^(ids|ap+rov(ers?|al)ids|approvers?(id|users?|names?))$/,
  approverCount: /^(count|quorum|(min|required)?approvals|(min|required)approvers|ap+rov(ers?|als?)count)$/,
  requesterMayApprove: /^(requester|requester(can)?approves?|(allow)?selfapprov(e|al))$/,
  approvalTtl: /^((approval)?ttl(ms)?|expires(in|after))$/,
  escalateAfter: /^escalat(e|(e|ion)after(ms)?)$/,
  escalateRoles: /^escalat(eto|(e|eto|ion)roles?)$/,
  escalateIds: /^escalat(e|eto|ion)ids?$/,
  background: /^(run)?inbackground$/,
}

export type TermName = keyof typeof GUESSES

const NAMES = Object.keys(GUESSES) as TermName[]

/** Reins' other annotations, and those that are plainly notes. */
const NO_TERM = /^(id|confirm|guide|description|doc|comment|advice|reason|author|owner|version|note\w*)$/i

const loose = (name: string): string => name.replaceAll('_', '').toLowerCase()

/** Whether at most `slips` letters that are added, dropped or changed turn one into the other. */
function isWithin(slips: number, a: string, b: string): boolean {
  if (slips < 0) return false
  if (!a || !b) return a.length + b.length <= slips
  const [restOfA, restOfB] = [a.slice(1), b.slice(1)]
  if (a[0] === b[0]) return isWithin(slips, restOfA, restOfB)
  return isWithin(slips - 1, restOfA, b) || isWithin(slips - 1, a, restOfB) || isWithin(slips - 1, restOfA, restOfB)
}

/** With other text than a flag's, `@background` is a note on the policy's history. */
export function statesTerm(annotations: Annotations, key: string): boolean {
  const isProse = key === 'background' && /\S\s+\S/.test(annotations[key] ?? '')
  return Object.hasOwn(GUESSES, key) && Object.hasOwn(annotations, key) && !isProse
}

/** A policy that states no term may be older than terms are, and must go on loading. So it gets only warnings. */
export function checkTermNames(annotations: Annotations, place: () => string): void {
  const stated = NAMES.find((name) => statesTerm(annotations, name))
  if (stated && !annotations.confirm) {
    refuse(`${place()}: @${stated} belongs on a forbid with @confirm. Here nobody would be asked.`)
  }
  for (const key of Object.keys(annotations)) {
    if (NO_TERM.test(key) || Object.hasOwn(GUESSES, key)) continue
    const typed = loose(key)
    const near = (slips: number) => NAMES.find((name) => isWithin(slips, typed, loose(name)))
    const meant = near(1) ?? NAMES.find((name) => GUESSES[name].test(typed)) ?? near(2)
    const unread = `${place()}: Reins does not read @${key}.`
    const ifNote = `@note_${key} if it is only a note`
    const caution = (advice: string): void => warn('REINS_UNKNOWN_ANNOTATION', `${unread} ${advice}`)

    if (!annotations.confirm) {
      const isAboutApprovers = meant?.startsWith('approver') && typed.includes('prov')
      if (isAboutApprovers) caution(`To have someone approve, write a forbid with @confirm and @${meant}.`)
    } else if (!meant) caution(`Write ${ifNote}. The terms of an approval are @${NAMES.join(', @')}.`)
    else if (stated) refuse(`${unread} Write @${meant}, or ${ifNote}.`)
    else caution(`Anyone may approve this call, the requester too. Write @${meant}, or ${ifNote}.`)
  }
}
