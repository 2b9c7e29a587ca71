// Arguments named in a guard's options, as `amount` or `payment.amount`.
import type { ToolSpec } from '@reins/core'
import { isRecord, type Rule, TEXT } from '../options.ts'

/** `items[].id` and `items[*].id` are other ways to write `items.id`. */
const stepsOf = (path: string): string[] =>
  path
    .trim()
    .replace(/\[\*?\]/g, '')
    .split('.')

/** In lower case, with a dot after each step, so that a key which holds a dot can stand for two. */
const looseSteps = (path: string): string => `${stepsOf(path).join('.').toLowerCase()}.`

const isPath = (value: unknown): boolean =>
  TEXT[0](value) && stepsOf(value as string).every((step) => step !== '' && !/[[\]*]|^(\d+|\$)$/.test(step))

export const PATH: Rule = [isPath, 'an argument, such as "order" or "payment.account", without indexes or wildcards']
export const PATHS: Rule = [
  (value) => [value].flat().length > 0 && [value].flat().every(isPath),
  `${PATH[1]}, or an array of them`,
]

/** The one value at a path through objects. */
export function argumentAt(input: unknown, path: string): unknown {
  const own = (value: unknown, key: string): unknown =>
    isRecord(value) && Object.hasOwn(value, key) ? value[key] : undefined
  return own(input, path) ?? stepsOf(path).reduce(own, input)
}

export interface Leaf {
  readonly path: string
  readonly value: unknown
  /** It is a key of the object at `path`. */
  readonly isKey?: boolean
}

/**
 * Every plain value and key at or under a path, through each element of a list and in any letter case. A plain value that
 * stands where an object was expected is given too, since the tool may unpack it.
 */
export function leavesAt(input: unknown, path: string): Leaf[] {
  function walk(value: unknown, rest: string, at: string): Leaf[] {
    if (Array.isArray(value)) return value.flatMap((item, index) => walk(item, rest, `${at}[${index}]`))
    if (!isRecord(value) || value instanceof Date) return [{ path: at, value }]
    return Object.entries(value).flatMap(([key, item]) => {
      const step = `${key.toLowerCase()}.`
      const inner = at ? `${at}.${key}` : key
      if (rest === '') return [{ path: at, value: key, isKey: true }, ...walk(item, '', inner)]
      return rest.startsWith(step) ? walk(item, rest.slice(step.length), inner) : []
    })
  }
  return walk(input, looseSteps(path), '')
}

/** False only if the tool's schema lists its keys, and the path is not among them. */
export function mayHave({ inputSchema }: ToolSpec, path: string): boolean {
  function walk(schema: unknown, rest: string): boolean {
    if (rest === '' || !isRecord(schema)) return true
    if (schema.items) return walk(schema.items, rest)
    const known = Object.entries(isRecord(schema.properties) ? schema.properties : {})
    const leads = ([key, inner]: [string, unknown]): boolean =>
      rest.startsWith(`${key.toLowerCase()}.`) && walk(inner, rest.slice(key.length + 1))
    return known.length === 0 || known.some(leads)
  }
  return walk(inputSchema, looseSteps(path))
}
