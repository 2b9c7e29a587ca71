// The words and keys that say that a number is a phone number.
import { labelled, matchAt } from './finder.ts'

const GAP = String.raw`(?:[ _-]?(?:home|work|[1-9]))?[\s:#="'_.-]*`
const NUMBER = 'no|nr|num|number|nummer'

/** Enough for a number that is possible in one of the chosen countries. */
export const namedAsPhone = labelled(
  'phone|telephone|tel|mobile|cell|fax|whatsapp|sms|(?:my|his|her) number|(?:call|text|reach)(?: me| us)?(?: at| on)?',
  GAP,
)

/** These can hardly stand before any other long number. */
const surelyNamed = labelled(
  [
    '(?:tele|cell|mobile)?phone|tel|mobile|mob|fax|whatsapp|landline|msisdn|(?:my|his|her|contact|cell)[ _-]?number',
    '(?:call|text|reach|ring|phone|contact) (?:me|us|him|her|them)(?: back)?(?: at| on)?',
    't[eé]l[eé](?:phone|fono?|fone|foon)|tél|tlf|m[oó]vil|mobil|celular|cellulare|handy',
  ].join('|'),
  String.raw`(?: ?\((?:home|work|mobile|cell|office)\))?${GAP}(?:>|(?:\*\*|\||\?)\s*)?`,
  NUMBER,
)
/** These also stand before counts and ids, so the number must be written like a phone number. */
const perhapsNamed = labelled(
  'call|dial|cell|sms|(?:call|text|answering|reached|messages?) (?:at|on|to)|(?:desk|office|home|work|direct)(?=:)',
  GAP,
  NUMBER,
)
/** As in a signature: `612 34 56 78 (mobile)`. A label with a colon belongs to the next number. */
const LABEL_AFTER =
  /(?: ?x\d{1,5})?[ \t(-]{1,3}(?:phone|tel|mobile|cell|fax|office|home|work)\)?(?=[ \t]{0,4}(?:[\r\n,;|\\]|$))/iy
const UNIT = / ?(?:[%$€£¥₹]|,\d\d(?!\d)|(?:USD|EUR|GBP|JPY|INR|IDR|KRW|users|units|times|bytes|ms)\b)/y

/** With a leading zero or bracket, or in groups that are not the thousands of an amount or a span of years. */
function looksDialled(written: string): boolean {
  if (/^[0(+]/.test(written)) return true
  return /\D/.test(written) && !/^\d{1,2}(?:[ .]\d{3})+$|000$|^(?:19|20)\d\d\D+(?:19|20)\d\d$/.test(written)
}

/** Whether a label makes these 7 or more digits a phone number, whatever its country. */
export function labelledInAnyCountry(text: string, start: number, written: string, key: string): boolean {
  const end = start + written.length
  if (written.replace(/\D/g, '').length > 15 || matchAt(UNIT, text, end)) return false
  if (surelyNamed(text, start, key)) return true
  return looksDialled(written) && (matchAt(LABEL_AFTER, text, end) !== undefined || perhapsNamed(text, start, key))
}
