import { BETWEEN_GROUPS, matchAt, namedAsId, type Span, START } from './finder.ts'

const STARTS = new RegExp(String.raw`${START}[2-6]\d{3}`, 'g')

/** How cards are printed, longest first. */
const SHAPES = [[4, 4, 4, 4, 3], [4, 4, 4, 4], [4, 4, 4, 3], [4, 6, 5], [4, 6, 4], ['13,19']].map(
  (groups) => new RegExp(`${groups.map((size) => `\\d{${size}}`).join(BETWEEN_GROUPS)}(?![A-Za-z\\d])`, 'y'),
)

/** Prefix and length: Visa; Mastercard and Mir; Amex; Diners; JCB; Discover, UnionPay and Maestro. */
const ISSUED =
  /^(?:4\d{12}(?:\d{3}){0,2}|(?:5[1-5]|2[2-7])\d{14}|3[47]\d{13}|3[0689]\d{12,14}|35\d{14,17}|(?:6\d|5[06-8])\d{14,17})$/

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
      if (!written || !ISSUED.test(digits) || !passesLuhn(digits)) continue
      // One long number in ten passes the checksum by chance.
      const fraction = /\d\.$/.test(text.slice(Math.max(0, index - 2), index))
      if (written === digits && (fraction || namedAsId(text, index, key))) continue
      yield [index, index + written.length]
      break
    }
  }
}
