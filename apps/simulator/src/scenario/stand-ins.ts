import type { Config, ConfigTool } from '../config.ts'
import type { Reply } from '../model/script.ts'
import type { ToolRun } from './expectations.ts'
import { type LoadedScenario, refusal } from './load.ts'
import { type Exchange, exchangesOf, type Path, type Scenario } from './schema.ts'

/** Takes the next turn whose conditions hold. Those passed over are gone, and a model with none left says "Done." */
export function playTurns(turns: Exchange['model']): (told: string) => Reply {
  let position = 0
  let played = 0
  return (told) => {
    for (let turn = turns[position]; turn; turn = turns[++position], played = 0) {
      const { when, unless, times = 1, ...reply } = turn
      if (played < times && (!when || told.includes(when)) && !(unless && told.includes(unless))) {
        played++
        return reply
      }
    }
    return { text: 'Done.' }
  }
}

export type ScriptedResult = Scenario['results'][string][number]

/** The config's tools, or those the scenario names if it has none. `start` notes a run, and gives its result if any. */
export function standInTools(
  config: Config,
  loaded: LoadedScenario,
  start: (run: ToolRun) => ScriptedResult | undefined,
  real?: boolean,
): ConfigTool[] {
  return declaredTools(config, loaded).map((tool) => ({
    name: tool.name,
    description: tool.description || tool.name,
    inputSchema: withType(tool.inputSchema),
    run(input, context) {
      const result = start({ name: tool.name, input: JSON.parse(JSON.stringify(input)) })
      if (result?.throws !== undefined) throw new Error(result.throws)
      if (result) return structuredClone(result.returns)
      return real && tool.run ? tool.run(input, context) : 'ok'
    },
  }))
}

/** A config's schema may leave out its type, which some frameworks would send to the model as it is. */
function withType(schema: object = {}): object {
  return 'type' in schema || '~standard' in schema ? schema : { type: 'object', ...schema }
}

function declaredTools(
  { tools }: Config,
  { scenario, locate }: LoadedScenario,
): readonly (Partial<ConfigTool> & { name: string })[] {
  const named = new Map<string, Path>()
  for (const { exchange, path } of exchangesOf(scenario)) {
    for (const [i, { calls = [] }] of exchange.model.entries()) {
      for (const [j, { name, unknownTool }] of calls.entries()) {
        if (!unknownTool && !named.has(name)) named.set(name, [...path, 'model', i, 'calls', j, 'name'])
      }
    }
  }
  const known = tools ?? [...named.keys()].map((name) => ({ name }))
  // A generated run holds results for tools that it may never call.
  if (!tools && scenario.check) return known
  for (const { exchange, path } of exchangesOf(scenario)) {
    for (const name of Object.keys(exchange.results ?? {}))
      if (!named.has(name)) named.set(name, [...path, 'results', name])
  }
  // A misspelt tool never runs, which would look like a handler doing its job.
  for (const [name, path] of named) {
    if (known.some((tool) => tool.name === name)) continue
    const hint =
      path.at(-2) === 'results' ? '' : '. For a tool that the model invents, add unknownTool: true to the call'
    const names = known.map((tool) => tool.name).join(', ') || 'none'
    throw refusal(locate(path), `there is no tool ${JSON.stringify(name)}. The tools are: ${names}${hint}`)
  }
  return known
}
