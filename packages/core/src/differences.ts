// Where two values differ, and reading and changing a value by those paths.
import { isPlain, MAX_DEPTH, type Path, pathText } from './json.ts'

export const own = (value: Record<string, unknown>, key: string): unknown =>
  Object.hasOwn(value, key) ? value[key] : undefined

/** Walks two values together. `found` hears of each path at which they differ, and gives true to end the walk. */
function differ(before: unknown, after: unknown, path: Path, found: (path: Path) => boolean): boolean {
  if (before === after || Object.is(before, after)) return false
  if (path.length > MAX_DEPTH) return found(path)
  const at = (key: string | number, was: unknown, is: unknown): boolean =>
    was !== is && differ(was, is, [...path, key], found)
  if (Array.isArray(before) && Array.isArray(after) && before.length === after.length) {
    return before.findIndex((item, i) => at(i, item, after[i])) >= 0
  }
  if (isPlain(before) && isPlain(after)) {
    return (
      Object.keys(before).some((key) => at(key, before[key], own(after, key))) ||
      Object.keys(after).some((key) => !Object.hasOwn(before, key) && at(key, undefined, after[key]))
    )
  }
  return !(before instanceof Date && after instanceof Date && Object.is(+before, +after)) && found(path)
}

export function differences(before: unknown, after: unknown): Path[] {
  const paths: Path[] = []
  differ(before, after, [], (path) => {
    paths.push(path)
    return false
  })
  return paths
}

export const changedPaths = (before: unknown, after: unknown): string[] => differences(before, after).map(pathText)

export function valueAt(root: unknown, path: Path): unknown {
  let value = root
  for (const key of path) {
    value = typeof value === 'object' && value !== null ? own(value as Record<string, unknown>, String(key)) : undefined
  }
  return value
}

export const same = (a: unknown, b: unknown): boolean => !differ(a, b, [], () => true)

/** `root` with one value replaced, or removed if that is `undefined`. */
export function withValueAt(root: unknown, [key, ...rest]: Path, value: unknown): unknown {
  if (key === undefined) return value
  const inner = withValueAt(valueAt(root, [key]), rest, value)
  if (Array.isArray(root)) return root.with(key as number, inner)
  const changed: Record<string, unknown> = { ...(root as object), [key]: inner }
  if (inner === undefined) delete changed[key]
  return changed
}

/** The changes that lead from one value to another. An entry without a value removes its key. */
export type Patch = readonly (readonly [path: Path, value?: unknown])[]

export function patchBetween(before: unknown, after: unknown): Patch {
  return differences(before, after).map((path) => {
    const value = valueAt(after, path)
    return value === undefined ? [path] : [path, value]
  })
}

export const patched = <T>(root: T, patch: Patch = []): T =>
  patch.reduce((changed, [path, value]) => withValueAt(changed, path, value) as T, root)
