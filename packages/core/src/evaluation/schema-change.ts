// Checks a change to arguments that the schema has already coerced. A schema need not accept its own output, so the
// change is made to what the schema was given, and that is checked.
import type { ToolInput } from '../api/values.ts'
import { asDate, datePaths, mapDates } from '../dates.ts'
import { differences, own, same, valueAt, withValueAt } from '../differences.ts'
import { isPlain } from '../json.ts'
import type { Checked, SchemaCheck } from './schema.ts'

interface Change {
  /** What the schema was given. */
  readonly given: ToolInput
  /** What it made of that, and what a Transform or a person then made of it. */
  readonly before: ToolInput
  readonly after: ToolInput
}

type CheckedChange = Checked & { readonly given: ToolInput }

/** The ways in which a schema that gives a Date may expect to be given it. */
const DATE_FORMS: readonly ((date: Date) => unknown)[] = [
  (date) => date.toJSON(),
  (date) => date.toJSON()?.split('T')[0],
  (date) => date.getTime(),
  (date) => date.getTime() / 1000,
]

/** A person's edit is JSON, so it holds a Date as text. */
const inKindOf = (other: unknown, value: unknown): unknown => (other instanceof Date ? asDate(value) : value)

/** `given`, with the changes that lead from `before` to `after`. */
export function withChanges(given: unknown, before: unknown, after: unknown): unknown {
  if (same(before, after)) return given
  if (isPlain(given) && isPlain(before) && isPlain(after)) {
    const keys = new Set([...Object.keys(after), ...Object.keys(given)])
    const entries = [...keys].map((key) => [key, withChanges(own(given, key), own(before, key), own(after, key))])
    return Object.fromEntries(entries.filter(([, value]) => value !== undefined))
  }
  if (Array.isArray(given) && Array.isArray(before) && Array.isArray(after) && given.length === before.length) {
    return after.map((item, i) => {
      // Items may have come, gone or moved, and each that stayed is known by its value.
      const from = same(before[i], item) ? i : before.findIndex((earlier) => same(earlier, item))
      if (from >= 0) return given[from]
      return before.length === after.length ? withChanges(given[i], before[i], item) : item
    })
  }
  return inKindOf(given, after)
}

/** Gives the schema's reading of the changed arguments, and what it was given for that. */
export async function checkChange(
  schema: SchemaCheck,
  { given, before, after }: Change,
  changed = withChanges(given, before, after) as ToolInput,
): Promise<CheckedChange> {
  const checked = await schema(changed)
  if (checked.refusal !== undefined) return { ...checked, given: changed }

  // A default that is made anew each time, such as a random id, keeps the value that it had.
  let { input } = checked
  const filledIn = differences(after, input).filter(
    (path) => valueAt(changed, path) === undefined && valueAt(after, path) !== undefined,
  )
  const unchanged = filledIn.length > 0 ? await schema(given) : undefined
  for (const path of unchanged && unchanged.refusal === undefined ? differences(before, unchanged.input) : []) {
    if (!filledIn.some((other) => same(other, path))) continue
    input = withValueAt(input, path, inKindOf(valueAt(input, path), valueAt(after, path))) as ToolInput
  }
  return { input, given: changed }
}

/** A schema that makes Dates need not take one, so those of a Transform are put in a form that it reads as the same. */
async function checkWithDates(schema: SchemaCheck, change: Change): Promise<CheckedChange> {
  const asTheyAre = await checkChange(schema, change)
  const dates = asTheyAre.refusal === undefined ? [] : datePaths(asTheyAre.given)
  for (const form of dates.length > 0 ? DATE_FORMS : []) {
    const checked = await checkChange(schema, change, mapDates(asTheyAre.given, form))
    if (checked.refusal !== undefined) continue
    if (dates.every((path) => same(valueAt(checked.input, path), valueAt(asTheyAre.given, path)))) return checked
  }
  return asTheyAre
}

/**
 * A Transform's new values are already in the units that the tool takes. A conversion, such as euros to cents, must not
 * be applied to them, while a correction, such as trimming, must. Only a conversion changes its own result again.
 */
export async function checkTransform(schema: SchemaCheck, change: Change): Promise<CheckedChange> {
  const checked = await checkWithDates(schema, change)
  if (checked.refusal !== undefined) return checked
  let { input } = checked
  for (const path of differences(change.after, checked.input)) {
    const [wanted, read] = [valueAt(change.after, path), valueAt(checked.input, path)]
    const isNew = same(wanted, valueAt(checked.given, path)) && !same(wanted, valueAt(change.before, path))
    if (!isNew || typeof wanted !== typeof read || typeof wanted === 'object') continue
    const again = await schema(withValueAt(checked.given, path, read) as ToolInput)
    const converts = again.refusal !== undefined || !same(valueAt(again.input, path), read)
    if (converts) input = withValueAt(input, path, wanted) as ToolInput
  }
  return { input, given: checked.given }
}
