import type { Judged } from './play.ts'
import type { Verdict } from './step.ts'
import { cut, type Place } from './tally.ts'

/** A verdict, and the handlers that it is owed to. */
interface Side {
  readonly verdict: Verdict
  readonly reasons: readonly { readonly handler: string; readonly text: string }[]
}

interface Change extends Place {
  readonly message: number
  readonly tool: string
  /** The recorded arguments as JSON, cut short. */
  readonly input: string
  readonly from: Side
  readonly to: Side
}

/** How another config differs on the same calls. */
export interface Comparison {
  changeCount: number
  /** Counts of every change, by tool and pair of verdicts. */
  readonly shifts: { readonly tool: string; readonly from: Verdict; readonly to: Verdict; calls: number }[]
  /** The first 1,000. */
  readonly changes: Change[]
  /** How often the other config's handlers failed. */
  handlerErrors: number
}

const MAX_CHANGES = 1000

const isCall = ({ step }: Judged): boolean => step.point === 'beforeToolCall'

function side({ step: { verdict, findings } }: Judged): Side {
  const reasons = findings.filter(({ action }) => action !== 'transform')
  return { verdict, reasons: reasons.map(({ handler, text }) => ({ handler, text: cut(text) })) }
}

export class Comparer {
  readonly comparison: Comparison = { changeCount: 0, shifts: [], changes: [], handlerErrors: 0 }
  readonly #shifts = new Map<string, Comparison['shifts'][number]>()

  /** Takes one conversation as each config judged it, and gives the other verdict of each call that differs. */
  add(place: Place, ours: readonly Judged[], theirs: readonly Judged[]): Map<Judged, Verdict> {
    const { comparison } = this
    for (const { step } of theirs) {
      comparison.handlerErrors += step.findings.filter(({ action }) => action === 'error').length
    }
    const others = theirs.filter(isCall)
    const changed = new Map<Judged, Verdict>()
    for (const [index, judged] of ours.filter(isCall).entries()) {
      const other = others[index] as Judged
      const { step, turn, toolUse } = judged
      if (!toolUse || step.verdict === other.step.verdict) continue
      changed.set(judged, other.step.verdict)
      this.#count(toolUse.name, step.verdict, other.step.verdict)
      if (++comparison.changeCount > MAX_CHANGES) continue
      const call = { message: turn.number, tool: toolUse.name, input: cut(JSON.stringify(toolUse.input)) }
      comparison.changes.push({ ...place, ...call, from: side(judged), to: side(other) })
    }
    return changed
  }

  #count(tool: string, from: Verdict, to: Verdict): void {
    const key = `${from} ${to} ${tool}`
    let shift = this.#shifts.get(key)
    if (!shift) {
      shift = { tool, from, to, calls: 0 }
      this.#shifts.set(key, shift)
      this.comparison.shifts.push(shift)
    }
    shift.calls++
  }
}
