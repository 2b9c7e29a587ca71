import type { Comparison } from './compare.ts'
import type { Counts } from './tally.ts'
import type { Timeline } from './timeline.ts'

/** Plain JSON. The optional parts are there if the option of the same name was given. */
export interface ReplayReport extends Counts {
  readonly against?: Comparison
  readonly timelines?: readonly Timeline[]
}
