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

/** Refuses what is plainly meant as a term and would not be read as one, and warns of what might be. */
export function checkTermNames(annotations: Annotations, place: () => string): void {
  for (const [key, text] of Object.entries(annotations)) {
    if (NO_TERM.test(key) || (annotations.confirm && Object.hasOwn(GUESSES, key))) continue
    const typed = loose(key)
    const near = (slips: number) => NAMES.find((name) => isWithin(slips, typed, loose(name)))
    const misspelt = near(1)
    const meant = misspelt ?? NAMES.find((name) => GUESSES[name].test(typed)) ?? near(2)
    const unread = (advice: string): void =>
      warn('REINS_UNKNOWN_ANNOTATION', `${place()}: Reins does not read @${key}. ${advice}`)

    if (annotations.confirm) {
      if (meant) refuse(`${place()}: @${key} would be ignored. Write @${meant}, or @note_${key} if it is only a note.`)
      unread(`Write @note_${key} if it is only a note. The terms of an approval are @${NAMES.join(', @')}.`)
    } else if (misspelt && (misspelt !== 'background' || !text || text === 'true')) {
      // With other text, `@background` is likely to be a note on the policy's history.
      refuse(`${place()}: @${key} belongs on a forbid with @confirm. Here nobody would be asked.`)
    } else if (meant?.startsWith('approver') && typed.includes('prov')) {
      unread(`To have someone approve, write a forbid with @confirm and @${meant}.`)
    }
  }
}
