import { Comparer, type Comparison, DEFAULT_NAMES } from './compare.ts'
import type { Conversation } from './conversation.ts'
import type { DryRun } from './dry-run.ts'
import type { Judged } from './play.ts'
import { Step, type Verdict } from './step.ts'
import { type Counts, type Place, Tally } from './tally.ts'
import { type Timeline, Timelines } from './timeline.ts'
import { type CallVerdict, callVerdict } from './verdicts.ts'
import { Warnings } from './warnings.ts'

/** Plain JSON. The optional parts are there if the option of the same name was given. */
export interface ReplayReport extends Counts {
  /** Why the verdicts may not be those of a live agent, such as a handler that reads the clock in a log without times. */
  readonly warnings: readonly string[]
  readonly against?: Comparison
  readonly timelines?: readonly Timeline[]
}

export interface ReportOptions {
  /** What the report calls the two configs. */
  readonly names?: Comparison['names']
  /** Keep up to 200 conversations in the report, for `formatHtml`. */
  readonly timelines?: boolean
  /** Called for each call once its conversation has been judged, and awaited. */
  readonly onVerdict?: (call: CallVerdict) => unknown
}

/** Gathers the report, a conversation at a time. */
export class Reporter {
  readonly tally: Tally
  readonly #dryRuns: readonly DryRun[]
  readonly #other: { readonly tally: Tally; readonly comparer: Comparer } | undefined
  readonly #timelines: Timelines | undefined
  readonly #warnings = new Warnings()
  readonly #onVerdict: ReportOptions['onVerdict']

  constructor(dryRuns: readonly [DryRun, ...DryRun[]], options: ReportOptions) {
    const [{ hooks }, other] = dryRuns
    const { names = DEFAULT_NAMES } = options
    this.#dryRuns = dryRuns
    this.tally = new Tally(hooks)
    this.#other = other && { tally: new Tally(other.hooks), comparer: new Comparer(names) }
    this.#timelines = options.timelines ? new Timelines(hooks) : undefined
    this.#onVerdict = options.onVerdict
  }

  /** `judged` has each config's steps, by place in the agenda. */
  async add(place: Place, conversation: Conversation, judged: readonly (Judged | undefined)[][]): Promise<void> {
    const [ours = [], theirs = []] = judged
    const steps: Judged[] = []
    const changed = new Map<Judged, Verdict>()
    this.tally.summary.conversations++
    for (const problem of conversation.problems) this.tally.problem(place, problem)
    for (let at = 0; at < Math.max(ours.length, theirs.length); at++) {
      const [own, other] = [ours[at], theirs[at]]
      if (own) this.tally.add(own, place)
      if (other) this.#other?.tally.add(other, place)
      const verdict = this.#other?.comparer.add(place, own, other)
      // Where only the other config has a handler, this one let the event proceed.
      const shown = own ?? (verdict && other && { ...other, step: new Step(other.point, true), edit: undefined })
      if (shown) steps.push(shown)
      if (shown && verdict) changed.set(shown, verdict)
      const call = own && this.#onVerdict && callVerdict(place, own, other)
      if (call) await this.#onVerdict?.(call)
    }
    const usesSharedState = this.#dryRuns.some((dryRun) => dryRun.usesSharedState)
    this.#warnings.add(place, conversation, [...steps, ...theirs.filter((each) => each !== undefined)], usesSharedState)
    this.#timelines?.add(place, conversation, steps, changed)
  }

  report(): ReplayReport {
    const { handlers = [], handlerErrors = 0 } = this.#other?.tally.counts() ?? {}
    const { toolCalls } = this.tally.summary
    return {
      ...this.tally.counts(),
      warnings: [...this.#warnings.list, ...(toolCalls ? [] : ['No tool call was found in the logs.'])],
      ...(this.#other && { against: { ...this.#other.comparer.comparison, handlers, handlerErrors } }),
      ...(this.#timelines && { timelines: this.#timelines.kept }),
    }
  }
}
