// Each law reads the history of a schedule and yields a sentence for each time that it was broken.
import type { World } from '../world.ts'
import * as progress from './progress.ts'
import * as runs from './runs.ts'
import * as truth from './truth.ts'

type Laws<Subject> = Record<string, (world: Subject) => Iterable<string>>

export const LAWS: Laws<World> = { ...runs, ...truth, ...progress }

export interface Violation {
  readonly law: string
  readonly detail: string
}

/** The first violation of each law. */
export function brokenLaws<Subject>(laws: Laws<Subject>, world: Subject): Violation[] {
  const violations: Violation[] = []
  for (const [law, check] of Object.entries(laws)) {
    const [detail] = check(world)
    if (detail !== undefined) violations.push({ law, detail })
  }
  return violations
}
