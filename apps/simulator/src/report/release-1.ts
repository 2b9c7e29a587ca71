// A report that release 1 saved as JSON lacks the fields that were added since.
import { type Comparison, DEFAULT_NAMES } from '../replay/compare.ts'

/** Release 1 compared only the verdicts on calls. */
export function completeComparison(saved: Comparison): Comparison {
  if (saved.names) return saved
  const added = { point: 'beforeToolCall' as const, handlers: [] }
  return {
    ...saved,
    names: DEFAULT_NAMES,
    shifts: saved.shifts.map((shift) => ({ ...shift, ...added })),
    changes: saved.changes.map((change) => ({ ...change, ...added })),
    otherChangeCount: 0,
    otherShifts: [],
    otherChanges: [],
    handlers: [],
  }
}
