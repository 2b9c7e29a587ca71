// The library's own search takes any valid run of digits, order ids among them. Here it only judges candidates.
import {
  type CountryCode,
  getCountryCallingCode,
  isSupportedCountry,
  type PhoneNumber,
  parsePhoneNumberFromString,
} from 'libphonenumber-js'
import { refuse } from '../options.ts'
import { type Finder, matchAt, namedAsId, START } from './finder.ts'
import { labelledInAnyCountry, namedAsPhone } from './phone-labels.ts'

const GAP = String.raw` \u00a0\u202f.\u2010-\u2013-`
const STARTS = new RegExp(String.raw`${START}(?:\+(?=\(?\d)|\((?=\+?\d)|(?<![+_]|\d[:./-])\d)`, 'g')
const RUN = new RegExp(String.raw`\(?\+?[\d()/${GAP}]{7,26}`, 'y')
/** What shows that a number goes on, as an id, a time or an amount does. An extension may follow. */
const CONTINUES = /(?!x\d|ext)[A-Za-z\d_]|[:./-]\d/y
const WORD = / [A-Za-z]/y
const NORTH_AMERICAN = new RegExp(
  String.raw`^(?:1[${GAP}]?)?(?:\([2-9]\d\d\)[${GAP}]?\d{3}[${GAP}]?|[2-9]\d\d(?:[${GAP}]| - )\d{3}(?:[${GAP}]| - ))\d{4}$`,
)
const DATE = /(?<!\d)(?:(?:19|20)\d\d([./-])[01]?\d\1[0-3]?\d|[0-3]?\d([./-])[0-3]?\d\2(?:19|20)\d\d)(?!\d)/
const DECIMAL = /^\+?(?:\d+\.\d{1,9}|\d{1,3}(?:\.\d{1,3}){3})$/

const groupsOf = (number: string): string[] => number.match(/\d+/g) ?? []
const parse = (text: string, defaultCountry?: CountryCode): PhoneNumber | undefined =>
  parsePhoneNumberFromString(text, { defaultCountry, extract: false })

/** The texts from `start` that could be a whole number, longest first. */
function candidates(text: string, start: number): string[] {
  const run = matchAt(RUN, text, start) ?? ''
  const found: string[] = []
  let digits = 0
  for (const { 0: group, index } of run.matchAll(/\d+/g)) {
    digits += group.length
    const end = index + group.length
    if (digits >= 7 && digits <= 17 && !matchAt(CONTINUES, text, start + end)) found.unshift(run.slice(0, end))
  }
  return found.filter((written) => !DECIMAL.test(written) && written.includes('(') === written.includes(')'))
}

/** A number of the right length counts even if its range is not known to be in use. */
function international(texts: readonly string[]): string | undefined {
  let possible: string | undefined
  for (const written of texts) {
    const number = parse(`+${written.replace(/\D/g, '').replace(/^00/, '')}`)
    if (number?.isValid()) return written
    if (number?.isPossible()) possible ??= written
  }
  return possible
}

/** Without a label, only the way in which it is written tells a phone number from any other. */
function writtenAsIn(country: CountryCode, written: string): boolean {
  const groups = groupsOf(written)
  if (groups.length < 2 || groups.slice(1).some((group) => group.length < 2)) return false
  const number = parse(written, country)
  if (!number?.isValid()) return false
  const usual = groupsOf(number.formatNational())
  // After a trunk prefix people group the digits as they like.
  return usual[0]?.startsWith('0') ? usual.join('') === groups.join('') : usual.join() === groups.join()
}

export function phoneFinder(owner: string, codes: readonly string[]): Finder {
  const countries = codes.map((code) => {
    const country = code.toUpperCase()
    return isSupportedCountry(country) ? country : refuse(owner, `"${code}" is not a country code such as "US" or "GB"`)
  })

  const others = countries.filter((country) => getCountryCallingCode(country) !== '1')
  const northAmerican = others.length < countries.length

  function numberAt(text: string, start: number, key: string, followsPhone: boolean): string | undefined {
    // The library is slow, so inside a list of numbers it is asked only about one that has a prefix.
    const inList = !followsPhone && /^\d(?:\D[1-9]| 00)/.test(text.slice(Math.max(0, start - 2), start + 2))
    const texts = candidates(text, start)
    const [longest] = texts
    if (!longest) return undefined
    const undated = texts.filter((written) => !DATE.test(written))
    const mayBeLabelled = !inList || text[start - 1] === '\n'
    const labelled = mayBeLabelled
      ? undated.find((written) => labelledInAnyCountry(text, start, written, key))
      : undefined
    if (longest.includes('+')) return international(texts) ?? labelled
    const named = !inList && namedAsPhone(text, start, key)
    const national = (written: string): boolean =>
      (northAmerican && NORTH_AMERICAN.test(written)) ||
      (!inList && others.some((country) => writtenAsIn(country, written))) ||
      (named && countries.some((country) => parse(written, country)?.isPossible()))
    const dialled =
      !inList && /^00[1-9]/.test(longest) && international(undated.filter((each) => named || /\D/.test(each)))
    const known = dialled || undated.find(national)
    // The first digits of a foreign number can pass for a whole one. But in "2025550143 12 times", 12 belongs to the word.
    const goesFurther =
      labelled && known && labelled.length > known.length && !matchAt(WORD, text, start + labelled.length)
    const found = goesFurther ? labelled : (known ?? labelled)
    return found && !namedAsId(text, start, key) ? found : undefined
  }

  return function* (text, key) {
    let end = 0
    for (const { index } of text.matchAll(STARTS)) {
      const found = index >= end && numberAt(text, index, key, end > 0 && index === end + 1)
      if (!found) continue
      end = index + found.length
      yield [index, end]
    }
  }
}
