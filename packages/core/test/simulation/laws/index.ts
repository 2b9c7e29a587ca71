// Each law reads the history of a schedule and yields a sentence for each time that it was broken.
import type { World } from '../world.ts'
import * as progress from './progress.ts'
import * as runs from './runs.ts'
import * as truth from './truth.ts'

const LAWS: Record<string, (world: World) => Iterable<string>> = { ...runs, ...truth, ...progress }

export interface Violation {
  readonly law: string
  readonly detail: string
}

/** The first violation of each law. */
export function brokenLaws(world: World): Violation[] {
  const violations: Violation[] = []
  for (const [law, check] of Object.entries(LAWS)) {
    const [detail] = check(world)
    if (detail !== undefined) violations.push({ law, detail })
  }
  return violations
}
