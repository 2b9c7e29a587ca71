import { isDeepStrictEqual } from 'node:util'
import type { Point } from '@reins/core'
import type { Judged } from './play.ts'
import type { Finding, Verdict } from './step.ts'
import { type Counts, cut, type Place, subAgentOf } from './tally.ts'

/** A verdict, and the handlers that it is owed to. */
interface Side<Kind> {
  readonly verdict: Kind
  readonly reasons: readonly { readonly handler: string; readonly text: string }[]
}

/** `transform`: the event goes ahead, changed. */
type Effect = Verdict | 'transform'

interface Difference<Kind> extends Place {
  readonly point: Point
  readonly message: number
  /** Set if the message is a sub-agent's. */
  readonly agentPath?: readonly string[]
  /** The handlers, of either config, that acted differently. */
  readonly handlers: readonly string[]
  readonly from: Side<Kind>
  readonly to: Side<Kind>
}

interface Shift<Kind> {
  readonly point: Point
  readonly from: Kind
  readonly to: Kind
  readonly handlers: string[]
}

/** `input` is the recorded arguments as JSON, cut short. */
type OfCall = { readonly tool: string; readonly input: string }

/** How another config differs on the same events. */
export interface Comparison {
  /** What the two configs are called. */
  readonly names: { readonly config: string; readonly against: string }
  /** The calls that would get another verdict. */
  changeCount: number
  /** Counts of every such change, by tool and pair of verdicts. */
  readonly shifts: (Shift<Verdict> & { readonly tool: string; calls: number })[]
  /** The first 1,000. */
  readonly changes: (Difference<Verdict> & OfCall)[]
  /** The same for every other change: a verdict at one of the other four points, or what a Transform makes. */
  otherChangeCount: number
  readonly otherShifts: (Shift<Effect> & { readonly tool?: string; events: number })[]
  readonly otherChanges: (Difference<Effect> & Partial<OfCall>)[]
  /** What the other config's handlers did, with examples. */
  handlers: Counts['handlers']
  /** How often they failed. */
  handlerErrors: number
}

export const DEFAULT_NAMES = { config: 'this config', against: 'the other config' }

const MAX_CHANGES = 1000

// A config with no handler at a point lets everything there proceed.
const verdictOf = (judged: Judged | undefined): Verdict => judged?.step.verdict ?? 'proceed'

/** What goes ahead, or is shown to an approver. An edit of something that is stopped makes no difference. */
const editOf = (judged: Judged | undefined): unknown =>
  judged?.step.ended || verdictOf(judged) === 'guide' ? undefined : judged?.edit

const effectOf = (judged: Judged | undefined): Effect =>
  verdictOf(judged) === 'proceed' && editOf(judged) !== undefined ? 'transform' : verdictOf(judged)

function side<Kind>(verdict: Kind, findings: readonly Finding[]): Side<Kind> {
  const reasons = findings.map(({ handler, action, text }) => {
    return { handler, text: cut(action === 'transform' ? `changes ${text || 'it'}` : text) }
  })
  return { verdict, reasons }
}

/** Of the handlers that the verdicts are owed to, those that the other config lacks or that act otherwise there. */
function handlersBehind(all: readonly Finding[], sides: readonly (Judged | undefined)[]): string[] {
  const isOnBothSides = ({ handler, action }: Finding): boolean =>
    sides.every((judged) => judged?.step.said.some((other) => other.handler === handler && other.action === action))
  const differing = all.filter((finding) => !isOnBothSides(finding))
  // The same handlers may take the same actions, and edit differently or fail under another `onError`.
  return [...new Set((differing.length ? differing : all).map(({ handler }) => handler))]
}

export class Comparer {
  readonly comparison: Comparison
  readonly #shifts = new Map<string, Shift<Effect>>()

  constructor(names: Comparison['names']) {
    const others = { otherChangeCount: 0, otherShifts: [], otherChanges: [] }
    this.comparison = { names, changeCount: 0, shifts: [], changes: [], ...others, handlers: [], handlerErrors: 0 }
  }

  /** Takes one event as each config judged it, and gives the other config's verdict if that differs. */
  add(place: Place, ours: Judged | undefined, theirs: Judged | undefined): Verdict | undefined {
    const judged = ours ?? theirs
    const [from, to] = [verdictOf(ours), verdictOf(theirs)]
    if (!judged || (from === to && isDeepStrictEqual(editOf(ours), editOf(theirs)))) return undefined
    const { comparison } = this
    const { point, turn, agent, call } = judged
    const [before = [], after = []] = [ours, theirs].map((each) =>
      each?.step.findings.filter(({ action }) => {
        const isEdit = action === 'transform'
        return from === to ? isEdit : !isEdit || (point !== 'beforeToolCall' && editOf(each) !== undefined)
      }),
    )
    const handlers = handlersBehind([...before, ...after], [ours, theirs])
    const event = { ...place, point, message: turn.number, ...subAgentOf(agent), handlers }
    const ofCall = call && { tool: call.toolUse.name, input: cut(JSON.stringify(call.toolUse.input)) }
    if (ofCall && point === 'beforeToolCall' && from !== to) {
      this.#shift(comparison.shifts, { point, tool: ofCall.tool, from, to, handlers: [], calls: 0 }, handlers).calls++
      if (++comparison.changeCount <= MAX_CHANGES) {
        comparison.changes.push({ ...event, ...ofCall, from: side(from, before), to: side(to, after) })
      }
    } else {
      const shift = { point, tool: ofCall?.tool, from: effectOf(ours), to: effectOf(theirs), handlers: [], events: 0 }
      this.#shift(comparison.otherShifts, shift, handlers).events++
      if (++comparison.otherChangeCount <= MAX_CHANGES) {
        comparison.otherChanges.push({ ...event, ...ofCall, from: side(shift.from, before), to: side(shift.to, after) })
      }
    }
    return from === to ? undefined : to
  }

  /** The row of `rows` that is like `blank`, which is added if there is none. */
  #shift<Row extends Shift<Effect>>(rows: Row[], blank: Row, handlers: readonly string[]): Row {
    const key = JSON.stringify(blank)
    const row = (this.#shifts.get(key) as Row | undefined) ?? blank
    if (row === blank) rows.push(row)
    this.#shifts.set(key, row)
    row.handlers.push(...handlers.filter((handler) => !row.handlers.includes(handler)))
    return row
  }
}
