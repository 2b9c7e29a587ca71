import type { Principal, VerdictRecord } from '@reins/core'
import type { FINDING_KINDS, ScenarioInput } from '../scenario/schema.ts'
import type { TraceEntry } from '../scenario/trace.ts'

type FindingKind = (typeof FINDING_KINDS)[number]

export interface Finding {
  readonly kind: FindingKind
  /** Set for every kind but `invariant`. */
  readonly handler?: string
  /** The name of the broken invariant. */
  readonly invariant?: string
  readonly message: string
  /** The handlers that had a part in it. For an invariant, those that acted in the run or might have. */
  readonly handlers?: readonly string[]
  /** Set if it goes away when the agent acts for somebody else. */
  readonly principals?: readonly Principal[]
  /** The smallest run found. `runScenarios` fails it until the cause is fixed. */
  readonly scenario: ScenarioInput
  /** What happened in that run. */
  readonly trace: readonly TraceEntry[]
  /** Where the scenario was saved. */
  readonly file?: string
}

/** Worth knowing, and no failure. `unchecked` is something that the check could not decide. */
export interface Note {
  readonly kind: 'never-acted' | 'never-allowed' | 'one-person' | 'outage' | 'schema' | 'unchecked'
  readonly handler?: string
  readonly tool?: string
  readonly message: string
}

/** How often one handler gave each verdict on one tool. Without `tool`, at the points that have none. */
export interface TallyCell {
  readonly tool?: string
  readonly handler: string
  readonly verdicts: Readonly<Partial<Record<VerdictRecord['action'], number>>>
}

/** Plain JSON. */
export interface CheckReport {
  readonly seed: number
  /** Generated runs that were played. */
  readonly runs: number
  readonly durationMs: number
  /** Names, in the config's order. */
  readonly handlers: readonly string[]
  readonly invariants: readonly string[]
  /** Calls that the model made, and how many of them ran. */
  readonly tools: readonly { readonly name: string; readonly calls: number; readonly ran: number }[]
  readonly findings: readonly Finding[]
  readonly notes: readonly Note[]
  readonly tally: readonly TallyCell[]
}
