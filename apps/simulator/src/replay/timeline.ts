import type { Point, ResultContent, ToolInput } from '@reins/core'
import { replayedResults } from '../report/replayed-results.ts'
import { resultText } from '../scenario/results-read.ts'
import type { Judgement, ResultRead, TraceEntry } from '../scenario/trace.ts'
import { textOf } from './formats/recorded.ts'
import type { Judged } from './play.ts'
import type { Verdict } from './step.ts'
import { cut, type Place } from './tally.ts'
import type { RecordedCall, Thread, Turn } from './thread.ts'

/** An outcome here is what would have happened. `against` is the other config's verdict, where it differs. */
export type Moment =
  | Exclude<TraceEntry, Judgement>
  | (Judgement & { readonly against?: Verdict })
  // What tools returned, as the model would have read it
  | { readonly type: 'results'; readonly results: readonly ResultRead[] }
  // A sub-agent's prompt
  | { readonly type: 'task'; readonly agent: string; readonly text: string }
  | { readonly type: 'gap'; readonly messages: number }

export interface Timeline extends Place {
  readonly trace: readonly Moment[]
}

type Hooks = readonly { handler: string; point: Point }[]

const MAX_TIMELINES = 200
const MAX_TURNS = 100
const MAX_CALLS = 50
const CONTEXT_TURNS = 4
const MAX_INPUT = 4000
const MAX_RESULT = 2000
const OUTCOMES = { proceed: 'done', deny: 'blocked', guide: 'blocked', confirm: 'paused', error: 'failed' } as const

const fits = (input: ToolInput): boolean => JSON.stringify(input).length <= MAX_INPUT
// Models reuse ids, so a call goes by its place.
const idOf = (turn: Turn, position: number): string => `${turn.number}.${position}`

/** Keeps a bounded number of conversations, and prefers those in which something happened. */
export class Timelines {
  readonly #eventful: Timeline[] = []
  readonly #quiet: Timeline[] = []
  readonly #hooks: Hooks

  constructor(hooks: Hooks) {
    this.#hooks = hooks
  }

  get kept(): Timeline[] {
    return [...this.#eventful, ...this.#quiet].slice(0, MAX_TIMELINES)
  }

  add(place: Place, thread: Thread, steps: readonly Judged[], changed: ReadonlyMap<Judged, Verdict>): void {
    const matters = (judged: Judged): boolean =>
      judged.step.verdict !== 'proceed' || judged.step.said.length > 0 || changed.has(judged)
    const list = steps.some(matters) ? this.#eventful : this.#quiet
    if (list.length >= MAX_TIMELINES) return
    const agents = new Map(turnsOf(thread))
    const turns = [...agents.keys()]
    const byTurn = Map.groupBy(steps, ({ turn }) => turn)
    const leadsUp = (_: Turn, at: number): boolean =>
      turns.slice(at, at + CONTEXT_TURNS).some((turn) => byTurn.get(turn)?.some(matters))
    const wanted = turns.length > MAX_TURNS && list === this.#eventful ? turns.filter(leadsUp) : turns
    const shown = new Set(wanted.slice(0, MAX_TURNS))
    const calls = new Map(turns.flatMap((turn) => turn.calls).map((call) => [call.result?.content, call]))
    const read = replayedResults(steps, new Set(this.#hooks.map(({ point }) => point)))
    const trace: Moment[] = []
    for (const turn of turns) {
      if (shown.has(turn)) {
        const judgements = (byTurn.get(turn) ?? [])
          .filter((judged) => judged.step.point === 'beforeToolCall' || matters(judged))
          .slice(0, 2 * MAX_CALLS)
          .map((judged) => ({ ...this.#judgement(judged), against: changed.get(judged) }))
        const early = judgements.filter(({ point }) => point === 'beforeModelCall')
        trace.push(
          ...returned(turn, calls, read),
          ...early,
          ...spoken(turn, agents.get(turn)),
          ...judgements.slice(early.length),
        )
      } else {
        const last = trace.at(-1)
        if (last?.type === 'gap') trace.pop()
        trace.push({ type: 'gap', messages: last?.type === 'gap' ? last.messages + 1 : 1 })
      }
    }
    list.push({ ...place, trace })
  }

  #judgement({ step, turn, call, input }: Judged): Judgement {
    const { point, said, stoppedBy, verdict } = step
    const chain = step.unjudged ? [] : this.#hooks.filter((hook) => hook.point === point).map(({ handler }) => handler)
    const reached = stoppedBy === undefined ? chain.length : chain.indexOf(stoppedBy) + 1
    const verdicts = chain.slice(0, reached).flatMap((handler): Judgement['verdicts'] => {
      const own = said.filter((finding) => finding.handler === handler)
      if (own.length === 0) return [{ point, handler, action: 'proceed', replay: false }]
      return own.map(({ action, text }) => ({ point, handler, action, text: cut(text), replay: false }))
    })
    const isCall = point === 'beforeToolCall'
    // Under `onError: 'proceed'` the verdict is `error`, and a live call would still have run.
    const outcome = OUTCOMES[verdict === 'error' && !step.ended ? 'proceed' : verdict]
    const edited = isCall && !step.ended && said.some(({ action }) => action === 'transform') && input && fits(input)
    return {
      type: 'judgement',
      point,
      tool: call && cut(call.toolUse.name),
      toolUseId: call && isCall ? idOf(turn, turn.calls.indexOf(call)) : undefined,
      verdicts,
      result: {
        outcome: outcome === 'done' && !isCall ? 'proceed' : outcome,
        message: step.unjudged,
        skipped: chain.slice(reached),
        input: edited ? input : undefined,
      },
    }
  }
}

/** Each turn with the name of its sub-agent, whose turns follow the one that started it. */
function turnsOf({ turns, subAgents }: Thread, agent?: string): [Turn, string | undefined][] {
  const startedAt = (index: number): [Turn, string | undefined][] =>
    subAgents.filter(({ after }) => after === index).flatMap(({ thread, name }) => turnsOf(thread, name))
  return [
    ...startedAt(-1),
    ...turns.flatMap((turn, index): [Turn, string | undefined][] => [[turn, agent], ...startedAt(index)]),
  ]
}

/** `calls` goes by the content of each call's result. */
function returned(
  { message }: Turn,
  calls: ReadonlyMap<unknown, RecordedCall>,
  read: ReadonlyMap<RecordedCall, ResultContent>,
): Moment[] {
  const results = message.content.slice(0, MAX_CALLS).flatMap((block): ResultRead[] => {
    const call = block.type === 'toolResult' ? calls.get(block.content) : undefined
    const result = call && read.get(call)
    if (!call || !result) return []
    const text = cut(resultText(result.content), MAX_RESULT)
    return [{ tool: cut(call.toolUse.name), text, ...(result.status === 'error' && { isError: true }) }]
  })
  return results.length ? [{ type: 'results', results }] : []
}

function spoken(turn: Turn, subAgent: string | undefined): Moment[] {
  const { role, content } = turn.message
  const text = cut(textOf(content))
  if (role === 'user' && !text) return []
  if (role === 'user') return [subAgent ? { type: 'task', agent: cut(subAgent), text } : { type: 'prompt', text }]
  const calls = turn.calls.slice(0, MAX_CALLS).map(({ toolUse: { name, input } }, position) => ({
    name: cut(name),
    id: idOf(turn, position),
    ...(fits(input) ? { input } : { rawInput: cut(JSON.stringify(input)) }),
  }))
  return [{ type: 'model', told: '', reply: { text, calls } }]
}
