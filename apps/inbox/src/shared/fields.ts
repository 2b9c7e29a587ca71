// JSON as a flat list of named values.

export interface Field {
  /** Odd keys are quoted, so that no key can pass for a path. */
  readonly label: string
  /** As the gate spells it in `changed`, then each of its parents. */
  readonly paths: readonly string[]
  readonly value: unknown
}

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value)

export const own = (value: unknown, key: string): unknown =>
  typeof value === 'object' && value !== null && Object.hasOwn(value, key) ? Reflect.get(value, key) : undefined

export function* fieldsOf(value: unknown, label = '', paths: readonly string[] = []): Generator<Field> {
  const entries = typeof value === 'object' && value !== null ? Object.entries(value) : []
  if (entries.length === 0 && label) yield { label, paths, value }
  for (const [key, inner] of entries) {
    const step = Array.isArray(value) ? `[${key}]` : label ? `.${key}` : key
    const plain = Array.isArray(value) || /^[\p{L}\p{N}_$-]+$/u.test(key)
    yield* fieldsOf(inner, label + (plain ? step : `[${JSON.stringify(key)}]`), [(paths[0] ?? '') + step, ...paths])
  }
}

/** The fields that an edit adds, removes or alters. */
export function changesBetween(before: object, after: object): { path: string; from?: unknown; to?: unknown }[] {
  const byLabel = (value: object) => new Map([...fieldsOf(value)].map((field) => [field.label, field.value]))
  const [old, fresh] = [byLabel(before), byLabel(after)]
  return [...new Set([...old.keys(), ...fresh.keys()])]
    .map((path) => ({ path, from: old.get(path), to: fresh.get(path) }))
    .filter(({ from, to }) => JSON.stringify(from) !== JSON.stringify(to))
}
