// Turns JavaScript values into the part of a Cedar context that the policies read.
import type { CedarValueJson } from '@cedar-policy/cedar-wasm/nodejs'
import { checkJson, checkText, isRecord, MAX_DEPTH, Unfit } from './json.ts'
import { HOW_TO_COMPARE, type Read } from './reads.ts'

const ESCAPES = ['__entity', '__extn', '__expr']

/** A Cedar decimal is a 64-bit count of ten-thousandths. */
const MOST_UNITS = 2n ** 63n - 1n

const isAbsent = (value: unknown): boolean => value === null || value === undefined

/** Only in a `trusted` value does an escape make an entity or an extension value. */
export function project(value: unknown, read: Read, trusted: boolean): CedarValueJson {
  if (read.plain && Number.isSafeInteger(value)) return representative(value as number, read)
  if (read.plain || read.decimal || (trusted && isEscape(value))) return convert(value, read, trusted, 0)
  if (!isRecord(value)) return standIn(value)
  const fields: Record<string, CedarValueJson> = Object.create(null)
  for (const [name, inner] of read.fields) {
    if (!Object.hasOwn(value, name) || isAbsent(value[name])) continue
    fields[checkKey(name, read)] = project(value[name], inner, trusted)
  }
  return fields
}

/**
 * If the policies only compare a whole number with literals, all numbers between two neighbouring literals get the same
 * answer. One of them stands for the rest, so that the engine's answer to it can be remembered.
 */
function representative(value: number, { thresholds }: Read): number {
  let below = Number.NEGATIVE_INFINITY
  let above = Number.POSITIVE_INFINITY
  for (const threshold of thresholds) {
    if (threshold === undefined || threshold === value) return value
    if (threshold < value) below = Math.max(below, threshold)
    else above = Math.min(above, threshold)
  }
  return Number.isFinite(below) ? below + 1 : above - 1
}

/** For a value that is only tested with `has`. Its type shows in Cedar's error if a record was expected. */
function standIn(value: unknown): CedarValueJson {
  if (Array.isArray(value)) return []
  if (typeof value === 'number') return 0
  return typeof value === 'boolean' ? value : ''
}

function isEscape(value: unknown): boolean {
  return isRecord(value) && ESCAPES.some((key) => Object.hasOwn(value, key))
}

function checkKey(key: string, { path }: Read): string {
  if (ESCAPES.includes(key)) throw new Unfit(`${path} holds the key ${key}, which Cedar would not take as data`)
  return checkText(key, path)
}

function convert(value: unknown, read: Read, trusted: boolean, depth: number): CedarValueJson {
  if (typeof value === 'string') return checkText(value, read.path)
  if (typeof value === 'boolean') return value
  if (typeof value === 'number' || typeof value === 'bigint') return convertNumber(Number(value), read)
  if (value instanceof Date && !Number.isNaN(value.getTime())) return value.toISOString()
  if (depth > MAX_DEPTH) throw new Unfit(`${read.path} is more than ${MAX_DEPTH} levels deep`)
  const inner = (item: unknown): CedarValueJson => convert(item, read, trusted, depth + 1)
  if (Array.isArray(value)) return value.filter((item) => !isAbsent(item)).map(inner)
  if (!isRecord(value)) throw new Unfit(`${read.path} holds a value that is not JSON`)
  if (trusted && isEscape(value)) {
    checkJson(value, read.path, depth)
    return value as CedarValueJson
  }
  const present = Object.entries(value).filter(([, item]) => !isAbsent(item))
  return Object.fromEntries(present.map(([key, item]) => [checkKey(key, read), inner(item)]))
}

function convertNumber(value: number, read: Read): CedarValueJson {
  if (!(Math.abs(value) <= Number.MAX_SAFE_INTEGER)) throw new Unfit(`${read.path} is not a number below 2^53`)
  if (Number.isInteger(value) && !read.decimal) return value
  // Below a millionth JavaScript prints an exponent. Any such number lies between the same two decimals.
  const size = Math.abs(value)
  const [whole = '', fraction = ''] = String(size > 0 && size < 1e-6 ? 1e-6 : size).split('.')
  let units = BigInt(whole + fraction.slice(0, 4).padEnd(4, '0'))
  if (fraction.length > 4) units = neighbour(units, value < 0 ? -1n : 1n, read)
  if (units > MOST_UNITS) throw new Unfit(`${read.path} is too large for a Cedar decimal`)
  const digits = String(units).padStart(5, '0')
  return { __extn: { fn: 'decimal', arg: `${value < 0 ? '-' : ''}${digits.slice(0, -4)}.${digits.slice(-4)}` } }
}

/**
 * The number lies strictly between `units` and the next decimal. Whichever of the two is not itself a limit is on the
 * same side of every limit as the number, so each comparison comes out as it would without rounding.
 */
function neighbour(units: bigint, sign: bigint, { path, decimal, limits }: Read): bigint {
  const tooFine = `${path} has more than four decimal places`
  if (!decimal) throw new Unfit(`${tooFine}. ${HOW_TO_COMPARE}`)
  const taken = [...limits].map(unitsOf)
  const free = [units, units + 1n].find((candidate) => !taken.includes(candidate * sign))
  if (free === undefined || limits.has(undefined)) {
    throw new Unfit(`${tooFine}, and rounding it could change the decision. Send at most four`)
  }
  return free
}

function unitsOf(literal: string | undefined): bigint | undefined {
  const [, whole, fraction] = /^(-?\d+)\.(\d{1,4})$/.exec(literal ?? '') ?? []
  return fraction === undefined ? undefined : BigInt(whole + fraction.padEnd(4, '0'))
}
