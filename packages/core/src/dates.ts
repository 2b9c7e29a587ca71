// A Date among a tool's arguments is stored, shown and hashed as its ISO text. Its path says where to make it again.
import { valueAt } from './differences.ts'
import { isPlain, type Path } from './json.ts'

/** `value` with each Date replaced. It must already be known to be of bounded depth. */
export function mapDates<T>(value: T, replace: (date: Date, path: Path) => unknown, path: Path = []): T {
  if (value instanceof Date) return replace(value, path) as T
  if (Array.isArray(value)) return value.map((item, i) => mapDates(item, replace, [...path, i])) as T
  if (!isPlain(value)) return value
  const entries = Object.entries(value).map(([key, item]) => [key, mapDates(item, replace, [...path, key])])
  return Object.fromEntries(entries)
}

export function datePaths(value: unknown): Path[] {
  const paths: Path[] = []
  mapDates(value, (_, path) => paths.push(path))
  return paths
}

/** The Date that is stored as exactly this text, or else the value itself. */
export function asDate(value: unknown): unknown {
  const date = typeof value === 'string' ? new Date(value) : undefined
  return date?.toJSON() === value ? date : value
}

/** Stored JSON, with its Dates back in their places. */
export function withDates<T>(json: T, dates: readonly Path[] | undefined): T {
  if (!dates?.length) return json
  const copy = structuredClone(json)
  for (const path of dates) {
    const text = valueAt(copy, path)
    // Release 1 keeps these paths when it applies an edit, so one may no longer lead to a date.
    if (typeof text === 'string')
      Reflect.set(valueAt(copy, path.slice(0, -1)) as object, path.at(-1) ?? '', asDate(text))
  }
  return copy
}
