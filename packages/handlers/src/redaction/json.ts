// Takes a scrub through JSON: values, keys, whole numbers, and JSON that is held in a string.
import { ReinsError } from '@reins/core'
import { matchAt } from './finder.ts'
import { secretName } from './secret-names.ts'
import type { Scrub } from './text.ts'

const MAX_DEPTH = 256
/** Each level of JSON in a string is read once more, so the levels are bounded. Deeper ones are plain text. */
const MAX_ENCODINGS = 4
const COLON = /\s*:/y
/** Some writers give every number a fraction. */
const WHOLE_NUMBER = /^\d+(?=(?:\.0+)?$)/
const NAME_KEY = /^(?:name|key)$/i
/** A key that says nothing by itself, so that `{ phone: { number } }` reads as `{ phone }`. */
const VAGUE_KEY = /^(?:id|no|number|value|home|work|primary)$/i

/** `name` is the text under the key `name` or `key` before it, as in `{ name: 'DB_PASSWORD', value }`. */
function keyUnder(parent: string, key: string, name: string): string {
  if (/^value$/i.test(key) && secretName(name)) return name
  // The id of a phone or a secret is neither.
  if (/^id$/i.test(key) && !/(?:id|no|num|number)s?$/i.test(parent)) return `${parent} id`
  return VAGUE_KEY.test(key) ? parent : key
}

/** In a list of arguments such as `['--api-key', value]`, an option is the key of the item after it. */
function keyInList(key: string, previous: unknown, item: unknown): string {
  const followsOption = typeof previous === 'string' && /^--[\w-]+$/.test(previous) && secretName(previous)
  return followsOption && typeof item === 'string' && !item.startsWith('--') ? previous : key
}

/** The brackets, numbers and strings of valid JSON. One pattern for a whole string would overflow on many escapes. */
function* tokensOf(json: string): Iterable<{ token: string; index: number; isKey: boolean }> {
  const starts = /["[\]{}]|-?\d[\d.eE+-]*/g
  const inside = /\\.|"/g
  for (let match = starts.exec(json); match; match = starts.exec(json)) {
    if (match[0] === '"') {
      inside.lastIndex = starts.lastIndex
      while (inside.exec(json)?.[0].startsWith('\\')) {
        // An escape ends no string.
      }
      starts.lastIndex = inside.lastIndex
    }
    const { index } = match
    yield { token: json.slice(index, starts.lastIndex), index, isKey: !!matchAt(COLON, json, starts.lastIndex) }
  }
}

function holdsJson(text: string): boolean {
  if (!/^\s*[[{"]/.test(text)) return false
  try {
    JSON.parse(text)
    return true
  } catch {
    return false
  }
}

/** Keeps keys apart that would come to the same: `[email]`, `[email] (2)` and so on. */
function renamer(taken: (key: string) => boolean): (key: string) => string {
  const counts = new Map<string, number>()
  return (key) => {
    for (let count = (counts.get(key) ?? 0) + 1; ; count++) {
      const name = count === 1 ? key : `${key} (${count})`
      if (taken(name)) continue
      counts.set(key, count)
      return name
    }
  }
}

/**
 * The function gives back the very value that it was given if there is nothing to redact, and never edits it.
 * `across` also sees JSON text whole, for patterns that span a key and its value.
 */
export function deepScrubber(scrub: Scrub, across: Scrub): (value: unknown) => unknown {
  function inString(text: string, key: string, encodings = 0): string {
    if (encodings >= MAX_ENCODINGS || !holdsJson(text)) return scrub(text, key)
    // Token by token, so that the layout and numbers too long for a double stay as they are.
    const rename = renamer(() => false)
    const parents: string[] = []
    let under = key
    let name = ''
    let previous: string | undefined
    let scrubbed = ''
    let done = 0
    for (const { token, index, isKey } of tokensOf(text)) {
      if (token === '{' || token === '[') parents.push(under)
      if (token === '}' || token === ']') under = parents.pop() as string
      if (token === '{' || token === '}') name = ''
      const plain: string | undefined = token.startsWith('"') ? JSON.parse(token) : WHOLE_NUMBER.exec(token)?.[0]
      const label = isKey ? '' : keyInList(under, previous, plain)
      previous = isKey ? undefined : plain
      if (plain === undefined) continue
      const clean = inString(plain, label, encodings + 1)
      if (isKey) under = keyUnder(parents.at(-1) as string, plain, name)
      else if (NAME_KEY.test(under)) name = plain
      if (clean === plain) continue
      scrubbed += text.slice(done, index) + JSON.stringify(isKey ? rename(clean) : clean)
      done = index + token.length
    }
    return across(scrubbed + text.slice(done), key)
  }

  function inObject(value: object, parent: string, depth: number): object {
    const rename = renamer((key) => Object.hasOwn(value, key))
    let changed = false
    let name = ''
    const entries = Object.entries(value).map(([key, item]) => {
      const cleanKey = inString(key, '')
      const clean = visit(item, keyUnder(parent, key, name), depth)
      if (typeof item === 'string' && NAME_KEY.test(key)) name = item
      changed ||= cleanKey !== key || !Object.is(clean, item)
      return [cleanKey === key ? key : rename(cleanKey), clean]
    })
    return changed ? Object.fromEntries(entries) : value
  }

  function visit(value: unknown, key: string, depth: number): unknown {
    if (typeof value === 'string') return inString(value, key)
    if (typeof value === 'bigint' || Number.isInteger(value)) {
      const clean = scrub(String(value), key)
      return clean === String(value) ? value : clean
    }
    if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) return value
    if (depth >= MAX_DEPTH) {
      throw new ReinsError('limit_exceeded', `A value to redact may be at most ${MAX_DEPTH} levels deep.`)
    }
    if ('toJSON' in value && typeof value.toJSON === 'function') {
      const json: unknown = value.toJSON()
      const clean = visit(json, key, depth + 1)
      return clean === json ? value : clean
    }
    if (!Array.isArray(value)) return inObject(value, key, depth + 1)
    const items = value.map((item, i) => visit(item, keyInList(key, value[i - 1], item), depth + 1))
    return items.every((item, i) => Object.is(item, value[i])) ? value : items
  }

  return (value) => visit(value, '', 0)
}
