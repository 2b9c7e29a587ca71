// The values worth trying at one leaf of a schema.
import { format, type Schema } from '@cfworker/json-schema'
import { checkSchema } from '@reins/adapters/internal/schema'
import type { Constants } from './constants.ts'

/** For limits that come from somewhere the check cannot read. */
const ROUND = [10, 50, 100, 500, 1000, 5000, 10_000]
/** Common enough for two calls to agree on an argument. */
const PLAIN = ['a', 'a', 'a', 'b']
/** What redactors and parsers look for. */
const ODD = [
  '',
  ' ',
  'A',
  '0',
  'Zoë 東京',
  'two\nlines',
  '../a',
  "it's",
  'pat@example.com',
  '+1 202 555 0143',
  '4111 1111 1111 1111',
]

const DOMAIN = /^@?([\w-]+(?:\.[\w-]+)*\.[a-z]{2,})$/i

/** What gets past a rule that minds letter case, matches one end only, or stops at the first match. */
const variants = (text: string) => [
  text,
  `a${text}`,
  `${text}a`,
  text === text.toUpperCase() ? text.toLowerCase() : text.toUpperCase(),
  text.includes('/') ? `${text}/../a` : `${text} ${text}`,
]

/** Addresses at and near a domain that the config names. */
export function addresses(text: string): string[] {
  const domain = DOMAIN.exec(text)?.[1]
  const hosts = domain ? [domain, domain.toUpperCase(), `a${domain}`, `${domain}.example`] : []
  return hosts.flatMap((host) => [`a@${host}`, `https://${host}/`])
}

/** A `format` refuses no call, but a model keeps to it. */
function acceptor(leaf: Schema): (value: unknown) => boolean {
  const { validate } = checkSchema('leaf', { properties: { value: leaf } })
  const hasFormat = format[leaf.format ?? ''] ?? (() => true)
  return (value) => {
    try {
      validate({ value })
    } catch {
      return false
    }
    return typeof value !== 'string' || hasFormat(value)
  }
}

/** Groups of values that the leaf accepts. Each group is equally likely, however long it is. */
export function candidatesFor(leaf: Schema, { numbers, limits, strings, needles }: Constants): unknown[][] {
  const { minimum, maximum, exclusiveMinimum, exclusiveMaximum, minLength, maxLength, multipleOf = 1 } = leaf
  const around = (n: number) => [
    n,
    n - multipleOf,
    n + multipleOf,
    ...[n - 0.01, n + 0.01].map((near) => Number(near.toFixed(6))),
  ]
  // Zod bounds every integer by the largest safe one, which is no boundary of the tool's.
  const bounds = [minimum, maximum, exclusiveMinimum, exclusiveMaximum].filter(
    (bound): bound is number => typeof bound === 'number' && Math.abs(bound) < Number.MAX_SAFE_INTEGER,
  )
  const lengths = [minLength, maxLength].filter((length): length is number => length !== undefined && length <= 10_000)
  const groups = [
    [...(leaf.examples ?? []), ...('default' in leaf ? [leaf.default] : [])],
    limits,
    limits.flatMap(around),
    [...numbers, ...numbers.flatMap(around), ...ROUND],
    [0, 1, -1, 0.5, 1e6, ...bounds.flatMap(around)],
    PLAIN,
    strings,
    needles.flatMap(variants),
    strings.flatMap(variants),
    strings.flatMap(addresses),
    [...ODD, ...lengths.map((length) => 'a'.repeat(length))],
  ]
  const accepts = acceptor(leaf)
  return groups.map((group) => group.filter(accepts)).filter((group) => group.length > 0)
}
