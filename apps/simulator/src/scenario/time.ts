// The ways in which people type a time, as far as each has one meaning. `Date.parse` would guess at the others.
import { z } from 'zod'

const MONTHS = 'January February March April May June July August September October November December'.split(' ')
const WEEKDAYS = 'Monday Tuesday Wednesday Thursday Friday Saturday Sunday'.split(' ')

/** An editor reads the pattern from the JSON Schema, where it can have no flags. */
const anyCase = (words: string): string =>
  words.replace(/[a-z]/gi, (letter) => `[${letter.toUpperCase()}${letter.toLowerCase()}]`)
const named = (names: readonly string[]): string =>
  anyCase([...names, ...names.map((name) => name.slice(0, 3))].join('|'))

const DAY = '(0?[1-9]|[12]\\d|3[01])'
const MONTH_NAME = `(${named(MONTHS)})\\.?`
const DATE = [
  `(\\d{4})[-/.](0?[1-9]|1[0-2])[-/.]${DAY}`,
  `${DAY}[ -]${MONTH_NAME}[ -](\\d{4})`,
  `${MONTH_NAME} ${DAY},? (\\d{4})`,
].join('|')
const WEEKDAY = `(?:(?:${named(WEEKDAYS)}),? )?`
const CLOCK = `([01]?\\d|2[0-3]):([0-5]\\d)(?::([0-5]\\d)([.,]\\d+)?)?(?:\\s?(${anyCase('am|pm')}))?`
const UTC = anyCase('Z|UTC|GMT')
const ZONE = `(?:${UTC}|(?:${UTC})?([+-])([01]?\\d|2[0-3])(?::?([0-5]\\d))?)`
const LOCAL = `^\\s*${WEEKDAY}(?:${DATE})(?:[Tt]|,?\\s+(?:at )?)${CLOCK}`
const TIME = new RegExp(`${LOCAL}\\s*${ZONE}\\s*$`)

const monthOf = (name = ''): number =>
  MONTHS.findIndex((month) => month.toLowerCase().startsWith(name.toLowerCase())) + 1

/**
 * Milliseconds since 1970, or NaN for text that names no time, such as the 30th of February. A date is written as
 * `2026-01-31`, `2026/1/31`, `31 Jan 2026` or `January 31, 2026`, a time as `09:00`, `9:00:00.5` or `9:00 PM`, and a
 * zone as `Z`, `UTC`, `GMT`, `+01:00`, `-5` or `UTC+1`.
 */
export function timeOf(text: string): number {
  const [matched, ...parts] = TIME.exec(text) ?? []
  if (!matched) return Number.NaN
  const [first, second, third] = parts.slice(0, 9).filter((part) => part !== undefined)
  const [hours, minutes, seconds = 0, fraction = '', half, sign, zoneHours = 0, zoneMinutes = 0] = parts.slice(9)
  const yearFirst = parts[0] && [first, second, third]
  const dayFirst = parts[3] && [third, monthOf(second), first]
  const [year = 0, month = 0, day = 0] = (yearFirst || dayFirst || [third, monthOf(first), second]).map(Number)
  const date = new Date(0)
  date.setUTCFullYear(year, month - 1, day)
  if (date.getUTCDate() !== day || (half && Number(hours) > 12)) return Number.NaN
  const hour = half ? (Number(hours) % 12) + (half.toLowerCase() === 'pm' ? 12 : 0) : Number(hours)
  const offset = (sign === '-' ? -1 : 1) * (60 * Number(zoneHours) + Number(zoneMinutes))
  const milliseconds = Number(fraction.slice(1, 4).padEnd(3, '0'))
  return date.setUTCHours(hour, Number(minutes) - offset, Number(seconds), milliseconds)
}

function whyNot(value: unknown): string {
  if (typeof value === 'number') return 'is a bare number, which could count seconds or milliseconds'
  if (typeof value !== 'string') return 'is not text'
  if (TIME.test(value)) return 'is not a date and time that exists'
  if (/^\s*\d\d?[-/.]\d\d?[-/.]\d/.test(value)) return 'does not start with the year, so day and month could be swapped'
  if (new RegExp(`^\\s*${WEEKDAY}(?:${DATE})\\s*$`).test(value)) return 'has no time of day or zone'
  if (new RegExp(`${LOCAL}\\s*$`).test(value)) return 'has no zone, so it would differ from machine to machine'
  if (new RegExp(`${LOCAL}\\s+[A-Za-z_/]+\\s*$`).test(value))
    return 'names its zone, and only UTC or an offset has one meaning all year and everywhere'
  return 'is not a date and time that can be read'
}

const error = ({ input }: { input?: unknown }): string =>
  `${JSON.stringify(input)?.slice(0, 80)} ${whyNot(input)}. Write a time with a zone, such as 2026-01-31 09:00Z or 2026-01-31 09:00+01:00`

export const time = z
  .string({ error })
  .regex(TIME, { error, abort: true })
  .refine((text) => !Number.isNaN(timeOf(text)), { error })
