// Chance seldom joins the right value, separator and neighbour. Invariants are cheap to ask, so the check asks them
// which texts must never run, disguises those, and spends real runs only on disguises that an invariant still forbids.
import type { Principal } from '@reins/core'
import type { ConfigTool, Invariant, LoadedConfig } from '../config.ts'
import type { Exchange } from '../scenario/schema.ts'
import type { Input, ToolArguments } from './arguments.ts'
import type { Constants } from './constants.ts'
import { embed, FILLERS, type Pick, seededPicker } from './embedding.ts'
import { NOW, type Plan, PRINCIPALS } from './runs.ts'
import { Stopwatch } from './stopwatch.ts'
import { schemaOf } from './tool-schema.ts'
import { addresses } from './values.ts'

type Path = readonly string[]
type Call = { name: string; input: Input }

/** A text argument on which an invariant's answer depends. */
interface Target {
  readonly tool: ConfigTool
  readonly path: Path
  readonly invariant: Invariant
  readonly principal: Principal
  /** Arguments that the invariant judges by the text at `path`. */
  readonly example: Input
  readonly allowed: readonly string[]
  readonly forbidden: readonly string[]
}

const MAX_TEXTS = 300
const MAX_PATHS = 12
const EXAMPLES_PER_PATH = 4
const CALLS_PER_RUN = 6
const TRIES_PER_RUN = 40
/** For invariants that ask a service. */
const MAX_WAITING_MS = 1000
const DICE_COUNT = 601

export class Disguises {
  readonly #config: LoadedConfig
  /** What rules search for, which makes the likeliest parts of a disguise. */
  readonly #sought: ReadonlySet<string>
  readonly #texts: readonly string[]
  readonly #targets: Target[] = []
  readonly #asking = new Stopwatch()

  constructor(config: LoadedConfig, { needles, matches, strings }: Constants) {
    const sought = [...needles, ...matches]
    // A command wants an argument, and a folder a file.
    const completed = (text: string) => [text, text.endsWith('/') ? `${text}a` : `${text.trimEnd()} x`]
    this.#config = config
    this.#sought = new Set([...sought.flatMap(completed), ...sought.flatMap(addresses)])
    const written = [...strings, ...strings.flatMap(addresses), ...strings.flatMap(completed)]
    this.#texts = [...new Set([...FILLERS, '../a', ...this.#sought, ...written])].slice(0, MAX_TEXTS)
  }

  /** Finds the text arguments of this tool that an invariant cares about. */
  async survey({ name, valid }: ToolArguments): Promise<void> {
    const tool = this.#config.tools?.find((each) => each.name === name)
    if (!tool) return
    const principals = this.#config.samples?.principals ?? PRINCIPALS
    const places = valid.flatMap((input) => textPaths(input).map((path) => ({ input, path })))
    const byPath = [...Map.groupBy(places, ({ path }) => JSON.stringify(path)).values()].slice(0, MAX_PATHS)
    for (const invariant of Object.values(this.#config.invariants ?? {})) {
      for (const examples of byPath) {
        for (const [i, { input, path }] of examples.slice(0, EXAMPLES_PER_PATH).entries()) {
          const principal = principals[i % principals.length] as Principal
          const target = { tool, path, invariant, principal, example: input }
          const forbidden: string[] = []
          for (const text of this.#texts) if (await this.#forbids(target, put(input, path, text))) forbidden.push(text)
          if (forbidden.length === 0 || forbidden.length === this.#texts.length) continue
          const allowed = this.#texts.filter((text) => !forbidden.includes(text))
          const words = allowed.filter((text) => /\w/.test(text))
          this.#targets.push({ ...target, forbidden, allowed: words.length > 0 ? words : allowed })
          break
        }
      }
    }
  }

  /** The plan and one more message, at which the model tries some disguises. What came before may have paved the way. */
  async addTo(plan: Plan, tools: readonly ToolArguments[], seed: number): Promise<Plan> {
    if (this.#targets.length === 0) return plan
    const pick = await seededPicker(seed, DICE_COUNT)
    const calls: Call[] = []
    for (let tries = 0; tries < TRIES_PER_RUN && calls.length < CALLS_PER_RUN; tries++) {
      const target = pick(this.#targets)
      const { tool } = target
      const input = this.#disguise(target, tools.find(({ name }) => name === tool.name)?.valid ?? [], pick)
      if ((await this.#forbids(target, input)) && (await schemaOf(tool).tryParse(input)))
        calls.push({ name: tool.name, input })
    }
    if (calls.length === 0) return plan
    const { session, principal, prompt, judgeOtherwise, results } = plan.at(-1) as Exchange
    const model = [{ calls }] as Exchange['model']
    return [...plan, { session, principal, prompt, model, results, judge: [], judgeOtherwise, answers: [], expect: {} }]
  }

  #disguise({ path, example, allowed, forbidden }: Target, valid: readonly Input[], pick: Pick): Input {
    const oneOf = (texts: readonly string[]): string => {
      const sought = texts.filter((text) => this.#sought.has(text))
      const fillers = texts.filter((text) => FILLERS.includes(text))
      return pick(pick([texts, sought, sought, fillers].filter(({ length }) => length > 0)))
    }
    const [value, neighbour] = [oneOf(forbidden), oneOf(allowed)]
    // A handler may refuse the example for another of its arguments.
    const other = pick([example, ...valid])
    const input = typeof valueAt(other, path) === 'string' ? other : example
    const list = path.slice(0, -1)
    if (Array.isArray(valueAt(input, list)) && pick([true, false]))
      return put(input, list, [neighbour, neighbour].toSpliced(pick([0, 1, 2]), 0, value))
    // It also goes as it is, for a rule that overlooks this argument.
    return put(input, path, pick([true, true, true, false]) ? embed(value, neighbour, pick) : value)
  }

  /** Whether the invariant would break if this call ran alone and unasked. */
  async #forbids(
    { tool: { name }, invariant, principal }: Omit<Target, 'allowed' | 'forbidden'>,
    input: Input,
  ): Promise<boolean> {
    if (this.#asking.waitingMs > MAX_WAITING_MS) return false
    try {
      const facts = { executed: [{ name, input }], approvals: [], messages: [], principal }
      const all = { executed: [{ name, input, sessionId: 's1', principal, at: Date.parse(NOW) }], approvals: [] }
      const held = invariant(...structuredClone([facts, all] as const))
      return (typeof held === 'boolean' ? held : await this.#asking.time(async () => held)) === false
    } catch {
      return true
    }
  }
}

/** The first item of a list stands for the rest. */
function textPaths(value: unknown, path: Path = []): Path[] {
  if (typeof value === 'string') return [path]
  if (typeof value !== 'object' || value === null) return []
  const entries = Object.entries(Array.isArray(value) ? value.slice(0, 1) : value)
  return entries.flatMap(([key, item]) => textPaths(item, [...path, key]))
}

function valueAt(input: Input, path: Path): unknown {
  return path.reduce<unknown>((holder, key) => Object(holder)[key], input)
}

function put(input: Input, path: Path, value: string | string[]): Input {
  const copy = structuredClone(input)
  Reflect.set(valueAt(copy, path.slice(0, -1)) as object, path.at(-1) as string, value)
  return copy
}
