// A tool that only runs after others, such as a refund after its lookup, seldom runs by chance, and the rules behind
// that one would go untested. So the check remembers what led up to it, and starts later runs in the same way.
import type { ConfigTool } from '../config.ts'
import type { ToolRun } from '../scenario/expectations.ts'
import type { Exchange } from '../scenario/schema.ts'
import type { ToolArguments } from './arguments.ts'
import { type Pick, seededPicker } from './embedding.ts'
import type { Examination } from './examine.ts'
import type { Plan } from './runs.ts'
import { schemaOf } from './tool-schema.ts'

type Turn = Exchange['model'][number]

interface Opening {
  readonly before: readonly ToolRun[]
  readonly call: ToolRun
}

const MAX_OPENINGS = 5
const MAX_STEPS = 3
const DICE_COUNT = 61

export class Openings {
  /** By tool, for those that have never been the first to run in a session. */
  readonly #known = new Map<string, Opening[]>()
  readonly #needNone = new Set<string>()
  readonly #tools: readonly ConfigTool[]

  constructor(tools: readonly ConfigTool[]) {
    this.#tools = tools
  }

  learn({ ran }: Examination): void {
    const exchanges = [...ran]
    // While a guard is down, anything may run.
    if (exchanges.some(([{ down }]) => down)) return
    for (const session of Map.groupBy(exchanges, ([{ session }]) => session).values()) {
      const runs = session.flatMap(([, each]) => each)
      for (const [i, call] of runs.entries()) {
        if (i === 0) this.#needNone.add(call.name)
        const known = this.#known.get(call.name) ?? []
        const before = runs.slice(0, i).filter(({ name }) => name !== call.name)
        const distinct = [...new Map(before.map((run) => [JSON.stringify(run), run])).values()]
        if (known.length < MAX_OPENINGS && distinct.length <= MAX_STEPS)
          this.#known.set(call.name, [...known, { before: distinct, call }])
      }
    }
    for (const name of this.#needNone) this.#known.delete(name)
  }

  /** The plan with one opening before each message's own turns, and its last call changed in one argument or none. */
  async addTo(plan: Plan, tools: readonly ToolArguments[], seed: number): Promise<Plan> {
    if (this.#known.size === 0) return plan
    const pick = await seededPicker(seed, DICE_COUNT)
    const { before, call } = pick(pick([...this.#known.values()]))
    const { valid = [] } = tools.find(({ name }) => name === call.name) ?? {}
    const opened: Exchange[] = []
    for (const exchange of plan) {
      const turns: Turn[] = []
      for (const each of [...before, varied(call, valid, pick), varied(call, valid, pick)])
        if (await this.#fits(each)) turns.push({ calls: [each] } as Turn)
      opened.push({ ...exchange, model: [...turns, ...exchange.model] })
    }
    return opened
  }

  /** A Transform or a mixture of two sets of arguments may have broken the schema. */
  async #fits({ name, input }: ToolRun): Promise<boolean> {
    const tool = this.#tools.find((each) => each.name === name)
    return tool !== undefined && (await schemaOf(tool).tryParse(input)) !== undefined
  }
}

function varied(call: ToolRun, valid: ToolArguments['valid'], pick: Pick): ToolRun {
  const changes = Object.entries(pick(valid) ?? {})
  const change = pick([undefined, ...changes])
  return change ? { ...call, input: { ...call.input, [change[0]]: change[1] } } : call
}
