import type { Point } from '@reins/core'
import type { TallyCell } from '../check/report.ts'
import { Grid } from '../report/grid.ts'
import type { Agent } from './agenda.ts'
import type { Judged } from './play.ts'
import type { Finding, Verdict } from './step.ts'

export interface Place {
  readonly file: string
  readonly line: number
  /** The conversation's `id`, or its place in an array of conversations. */
  readonly conversation?: string
}

interface Example extends Place, Omit<Finding, 'handler'> {
  readonly message: number
  /** Set if the message is a sub-agent's. */
  readonly agentPath?: readonly string[]
  readonly tool?: string
  /** The recorded arguments as JSON, cut short. */
  readonly input?: string
}

type ToolRow = { readonly tool: string; calls: number } & Record<Verdict, number>

type HandlerRow = Record<Finding['action'], number> & {
  readonly handler: string
  readonly point: Point
  /** The first few of each action. */
  readonly examples: Example[]
}

export interface Counts {
  /** A call that could not be judged is in `toolCalls` and under no verdict. */
  readonly summary: Record<'conversations' | 'toolCalls' | Exclude<Verdict, 'error'>, number>
  /** The most called first. */
  readonly tools: readonly ToolRow[]
  /** A row for each point that a handler defines, in the handlers' order. */
  readonly handlers: readonly HandlerRow[]
  /** The same actions by tool and handler. */
  readonly tally: readonly TallyCell[]
  readonly handlerErrors: number
  /** The first 1,000 places in the logs that could not be read. */
  readonly problems: readonly (Place & { readonly problem: string })[]
  readonly problemCount: number
}

const MAX_EXAMPLES = 3
const MAX_PROBLEMS = 1000
const MAX_TEXT = 300

export const cut = (text: string, length = MAX_TEXT): string =>
  text.length > length ? `${text.slice(0, length).toWellFormed()}…` : text

export const subAgentOf = ({ path }: Agent): { agentPath?: readonly string[] } =>
  path.length ? { agentPath: path } : {}

/** Counts and a bounded number of examples: its size does not depend on the length of the logs. */
export class Tally {
  readonly summary = { conversations: 0, toolCalls: 0, proceed: 0, deny: 0, guide: 0, confirm: 0 }
  readonly problems: Counts['problems'][number][] = []
  problemCount = 0
  readonly #tools = new Map<string, ToolRow>()
  readonly #grid = new Grid()
  readonly #handlers: HandlerRow[]

  constructor(hooks: readonly { handler: string; point: Point }[]) {
    const zeros = { deny: 0, guide: 0, confirm: 0, transform: 0, error: 0 }
    this.#handlers = hooks.map((hook) => ({ ...hook, ...zeros, examples: [] }))
  }

  #call(tool: string, verdict: Verdict): void {
    let row = this.#tools.get(tool)
    if (!row) {
      row = { tool, calls: 0, proceed: 0, deny: 0, guide: 0, confirm: 0, error: 0 }
      this.#tools.set(tool, row)
    }
    row.calls++
    row[verdict]++
    this.summary.toolCalls++
    if (verdict !== 'error') this.summary[verdict]++
  }

  add({ step, turn: { number: message }, call: recorded, agent }: Judged, place: Place): void {
    const toolUse = recorded?.toolUse
    if (toolUse && step.point === 'beforeToolCall') this.#call(toolUse.name, step.verdict)
    if (step.unjudged !== undefined) {
      const what = toolUse ? `the call to ${toolUse.name}` : step.point
      this.problem(place, `message ${message}: ${what} was not judged: ${step.unjudged}`)
      return
    }
    for (const { handler, action, text } of step.findings) {
      this.#grid.count(toolUse?.name, handler, action)
      const row = this.#handlers.find((row) => row.handler === handler && row.point === step.point)
      if (!row || ++row[action] > MAX_EXAMPLES) continue
      const call = toolUse && { tool: toolUse.name, input: cut(JSON.stringify(toolUse.input)) }
      row.examples.push({ ...place, message, ...subAgentOf(agent), action, text: cut(text), ...call })
    }
  }

  problem(place: Place, problem: string): void {
    if (++this.problemCount <= MAX_PROBLEMS) this.problems.push({ ...place, problem: cut(problem) })
  }

  counts(): Counts {
    return {
      summary: this.summary,
      tools: [...this.#tools.values()].sort((a, b) => b.calls - a.calls),
      handlers: this.#handlers,
      tally: this.#grid.cells,
      handlerErrors: this.#handlers.reduce((sum, row) => sum + row.error, 0),
      problems: this.problems,
      problemCount: this.problemCount,
    }
  }
}
