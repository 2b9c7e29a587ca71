// Bounded copies of a value, and its forms as JSON.
import { ReinsError } from './api/errors.ts'
import type { Json } from './api/values.ts'

const MAX_BYTES = 4 * 1024 * 1024
export const MAX_DEPTH = 64

export type Path = readonly (string | number)[]

export function isPlain(value: unknown): value is Record<string, unknown> {
  if (typeof value !== 'object' || value === null) return false
  const prototype: unknown = Object.getPrototypeOf(value)
  // The second test admits plain objects from another realm.
  return prototype === Object.prototype || prototype === null || Object.getPrototypeOf(prototype) === null
}

const isScalar = (value: unknown): boolean =>
  value === null || typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value)

function refuseChange(): never {
  throw new TypeError('This Date is frozen. Change the arguments in a Transform.')
}

/** Freezing does not stop a Date's setters, so these hide them. */
const NO_SETTERS: PropertyDescriptorMap = Object.fromEntries(
  Object.getOwnPropertyNames(Date.prototype)
    .filter((name) => name.startsWith('set'))
    .map((name) => [name, { value: refuseChange }]),
)

/** One bounded deep copy. `loose` and `frozen` let values that are not JSON through; `json` refuses them. */
class Copier {
  /** If this is set, `json` writes a Date as its text, and adds its path here. */
  dates?: Path[]
  #bytesLeft = MAX_BYTES
  readonly #path: (string | number)[] = []
  readonly #mode: 'loose' | 'frozen' | 'json'
  readonly #what: string

  constructor(mode: 'loose' | 'frozen' | 'json', what: string) {
    this.#mode = mode
    this.#what = what
  }

  copy(value: unknown): unknown {
    this.#spend(value)
    if (isScalar(value)) return value
    if (!Array.isArray(value) && !isPlain(value)) {
      if (value instanceof Date && (this.#mode !== 'json' || this.dates)) return this.#date(value)
      if (this.#mode !== 'json') return value
      const kind =
        typeof value === 'object' ? value?.constructor?.name : typeof value === 'number' ? value : typeof value
      throw new ReinsError('not_json', `${this.#what} must be JSON, but ${pathText(this.#path)} is ${kind}`)
    }
    if (this.#path.length >= MAX_DEPTH) {
      throw new ReinsError('limit_exceeded', `${this.#what} may be at most ${MAX_DEPTH} levels deep`)
    }
    const copy = Array.isArray(value) ? Array.from(value, (item, i) => this.#at(i, item)) : this.#object(value)
    return this.#mode === 'frozen' ? Object.freeze(copy) : copy
  }

  #date(date: Date): Date | string {
    if (this.#mode === 'loose') return new Date(date)
    if (this.#mode === 'frozen') return Object.freeze(Object.defineProperties(new Date(date), NO_SETTERS))
    if (Number.isNaN(date.getTime())) {
      throw new ReinsError('not_json', `${this.#what} must be JSON, but ${pathText(this.#path)} is an invalid Date`)
    }
    const text = new Date(date).toISOString()
    this.#spend(text)
    this.dates?.push([...this.#path])
    return text
  }

  #object(value: Record<string, unknown>): object {
    const copy: Record<string, unknown> = {}
    for (const key of Object.keys(value)) {
      const item = value[key]
      if (item === undefined && this.#mode === 'json') continue
      this.#spend(key)
      if (key !== '__proto__') copy[key] = this.#at(key, item)
      else
        Object.defineProperty(copy, key, {
          value: this.#at(key, item),
          enumerable: true,
          writable: true,
          configurable: true,
        })
    }
    return copy
  }

  #at(key: string | number, value: unknown): unknown {
    this.#path.push(key)
    const copy = this.copy(value)
    this.#path.pop()
    return copy
  }

  #spend(value: unknown): void {
    if (typeof value !== 'string') this.#bytesLeft -= typeof value === 'number' ? String(value).length + 1 : 3
    else if (value.length < 256 || value.length > this.#bytesLeft) this.#bytesLeft -= value.length + 3
    else this.#bytesLeft -= new TextEncoder().encode(value).length + 3
    if (this.#bytesLeft < 0) throw new ReinsError('limit_exceeded', `${this.#what} may be at most 4 MiB`)
  }
}

export function copyArguments<T>(input: T, frozen = false): T {
  return new Copier(frozen ? 'frozen' : 'loose', 'Tool arguments').copy(input) as T
}

/** A copy that storing will not alter. Properties that are `undefined` count as absent. */
export function copyJson<T = Json>(value: unknown, what: string): T {
  return new Copier('json', what).copy(value) as T
}

/** Like `copyJson`, but a Date becomes its ISO text. `withDates` undoes that. */
export function copyDatedJson<T>(value: T, what: string): { json: T; dates: Path[] | undefined } {
  const copier = new Copier('json', what)
  copier.dates = []
  const json = copier.copy(value) as T
  return { json, dates: copier.dates.length > 0 ? copier.dates : undefined }
}

const isBytes = (value: unknown): value is ArrayBufferView | ArrayBuffer =>
  ArrayBuffer.isView(value) || value instanceof ArrayBuffer

/** What a value becomes on its way to a model or a store. Bytes are slow to write as JSON, so `onBytes` decides. */
export function serialised(
  value: unknown,
  onBytes = (bytes: ArrayBufferView | ArrayBuffer): unknown => bytes,
): unknown {
  const convert = (item: unknown, key: string): unknown => {
    if (isBytes(item)) return onBytes(item)
    const { toJSON } = (item ?? {}) as { toJSON?: unknown }
    const plain: unknown = typeof toJSON === 'function' ? toJSON.call(item, key) : item
    if (typeof plain === 'bigint') return String(plain)
    if (typeof plain === 'number') return Number.isFinite(plain) ? plain : null
    if (typeof plain === 'function' || typeof plain === 'symbol') return undefined
    if (typeof plain !== 'object' || plain === null) return plain
    if (plain instanceof String || plain instanceof Number || plain instanceof Boolean) return plain.valueOf()
    if (Array.isArray(plain)) return Array.from(plain, (inner, i) => convert(inner, String(i)) ?? null)
    const entries = Object.entries(plain).map(([name, inner]) => [name, convert(inner, name)])
    return Object.fromEntries(entries.filter(([, inner]) => inner !== undefined))
  }
  try {
    return convert(value, '')
  } catch (error) {
    if (error instanceof ReinsError) throw error
    throw new ReinsError('not_json', 'A value refers to itself, or is nested too deeply to be JSON.')
  }
}

/** A value as JSON text, if it can be written so. */
export function snapshot(value: unknown): string | undefined {
  try {
    return JSON.stringify(value)
  } catch {
    return undefined
  }
}

/** JSON with sorted keys. It has no size limit, since a call that is too large to store still needs an identity. */
export function canonical(value: unknown, depth = 0): string {
  if (depth > MAX_DEPTH * 8)
    throw new ReinsError('limit_exceeded', `Tool arguments may be at most ${MAX_DEPTH} levels deep`)
  if (Array.isArray(value)) return `[${value.map((item) => canonical(item, depth + 1)).join(',')}]`
  if (!isPlain(value))
    return JSON.stringify(typeof value === 'object' || typeof value === 'bigint' ? serialised(value) : value) ?? 'null'
  const keys = Object.keys(value).filter((key) => value[key] !== undefined)
  return `{${keys
    .sort()
    .map((key) => `${JSON.stringify(key)}:${canonical(value[key], depth + 1)}`)
    .join(',')}}`
}

export function pathText(path: Path): string {
  return path.map((key, i) => (typeof key === 'number' ? `[${key}]` : i ? `.${key}` : key)).join('') || 'the value'
}
