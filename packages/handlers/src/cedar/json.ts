import type { EntityUid, TypeAndId } from '@cedar-policy/cedar-wasm/nodejs'

export const MAX_DEPTH = 64

/** A value that Cedar must not be given. Its message names the place and never quotes the value. */
export class Unfit extends Error {}

/** A Map, a Date or a typed array is none: its content is not in its keys. */
export function isRecord(value: unknown): value is Record<string, unknown> {
  return Object.prototype.toString.call(value) === '[object Object]'
}

export function isUid(value: unknown): value is TypeAndId {
  return isRecord(value) && typeof value.type === 'string' && typeof value.id === 'string'
}

export const qualify = (namespace: string | undefined, type: string): string =>
  namespace ? `${namespace}::${type}` : type

export const uidOf = (uid: EntityUid): TypeAndId => ('__entity' in uid ? uid.__entity : uid)

export const uidText = ({ type, id }: TypeAndId): string => `${type}::${JSON.stringify(id)}`

/** Every entity that a policy, an entity or a request mentions in its JSON form. */
export function uidsIn(value: unknown, found: TypeAndId[] = []): TypeAndId[] {
  if (isUid(value)) found.push(value)
  if (typeof value === 'object' && value !== null) for (const item of Object.values(value)) uidsIn(item, found)
  return found
}

export function checkText(text: string, path: string): string {
  if (!text.isWellFormed()) throw new Unfit(`${path} holds half of a surrogate pair, so it is not Unicode text`)
  return text
}

/**
 * For what the application wrote in Cedar's own JSON. The engine throws on some of these values, and each throw
 * leaks part of its stack, until it fails for the whole process.
 */
export function checkJson(value: unknown, path: string, depth = 0): void {
  if (typeof value === 'string') checkText(value, path)
  else if (typeof value === 'number') {
    if (Number.isSafeInteger(value)) return
    const decimal = '{ "__extn": { "fn": "decimal", "arg": "12.5" } }'
    throw new Unfit(`${path} is not a whole number below 2^53. Write a fraction as ${decimal}`)
  } else if (Array.isArray(value) || isRecord(value)) {
    if (depth > MAX_DEPTH) throw new Unfit(`${path} is more than ${MAX_DEPTH} levels deep`)
    if ('toJSON' in value && typeof value.toJSON === 'function') throw new Unfit(`${path} is not plain JSON`)
    for (const [key, item] of Object.entries(value)) checkJson(item, `${path}.${checkText(key, path)}`, depth + 1)
  } else if (typeof value !== 'boolean' && value !== undefined && value !== null) {
    throw new Unfit(`${path} is not JSON`)
  }
}
