import { BETWEEN_GROUPS, labelled, matchAt, namedAsId, type Span, START } from './finder.ts'

const STARTS = new RegExp(String.raw`${START}(?:[2-6]\d{3}|1800)`, 'g')

/** How cards are printed, longest first. */
const SHAPES = [[4, 4, 4, 4, 3], [4, 4, 4, 4], [4, 4, 4, 3], [4, 6, 5], [4, 6, 4], [4, 4, 4], ['12,19']].map(
  (groups) => new RegExp(`${groups.map((size) => `\\d{${size}}`).join(BETWEEN_GROUPS)}(?![A-Za-z\\d])`, 'y'),
)
const NEXT_GROUP = /[ -]\d{4}(?!\d)/y

/** Prefix and length: Visa; Mastercard and Mir; Amex; Diners; JCB; Discover, UnionPay and Maestro. */
const ISSUED =
  /^(?:4\d{12}(?:\d{3}){0,2}|(?:5[1-5]|2[2-7])\d{14}|3[47]\d{13}|3[0689]\d{12,14}|35\d{14,17}|(?:6\d|5[06-8])\d{14,17})$/
/** Maestro with 12 digits and JCB with 15. Many ids are as long, so only their exact prefixes count. */
const ISSUED_SHORT = /^(?:(?:5018|5020|5038|5893|6304|6759|676[1-3])\d{8}|(?:1800|2131)\d{11})$/
/** The whole range of Maestro, which is too wide to go by without a label. */
const MAESTRO = /^(?:5[06-8]|6\d)\d{10,13}$/
const namedAsCard = labelled('card|cc|maestro', String.raw`[\s:#="'_.?-]*`, 'no|num|number')

function passesLuhn(digits: string): boolean {
  let sum = 0
  for (let i = 0; i < digits.length; i++) {
    const value = Number(digits[i]) * ((digits.length - i) % 2 === 0 ? 2 : 1)
    sum += value > 9 ? value - 9 : value
  }
  return sum % 10 === 0
}

export function* findCards(text: string, key: string): Iterable<Span> {
  for (const { index } of text.matchAll(STARTS)) {
    for (const shape of SHAPES) {
      const written = matchAt(shape, text, index)
      const digits = written?.replace(/%20|\D/g, '') ?? ''
      const isIssued = ISSUED.test(digits) || ISSUED_SHORT.test(digits)
      if (!written || !(isIssued || MAESTRO.test(digits)) || !passesLuhn(digits)) continue
      if (!isIssued && !namedAsCard(text, index, key)) continue
      // Three groups that a fourth follows are part of some other number.
      if (digits.length === 12 && written !== digits && matchAt(NEXT_GROUP, text, index + written.length)) continue
      // One long number in ten passes the checksum by chance.
      const fraction = /\d\.$/.test(text.slice(Math.max(0, index - 2), index))
      if (written === digits && (fraction || namedAsId(text, index, key))) continue
      yield [index, index + written.length]
      break
    }
  }
}
