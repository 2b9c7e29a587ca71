import type { Json } from '@reins/core'
import type { ConfigTool } from '../config.ts'
import type { ToolRun } from '../scenario/expectations.ts'
import type { Exchange } from '../scenario/schema.ts'
import type { ScriptedResult } from '../scenario/stand-ins.ts'
import { messageOf } from '../terminal.ts'

/** The config's own tools. Each runs once for a set of arguments, so that plays of one run can be compared. */
export class RealTools {
  readonly tools: readonly ConfigTool[]
  readonly #results = new Map<string, Promise<{ returns?: Json; throws?: string }>>()

  constructor(tools: readonly ConfigTool[]) {
    this.tools = tools.map((tool) => ({
      ...tool,
      run: async (input, context) => {
        const key = JSON.stringify([tool.name, input])
        const run = async () => ({
          returns: JSON.parse(JSON.stringify(tool.run ? await tool.run(input, context) : 'ok') ?? 'null'),
        })
        const running =
          this.#results.get(key) ?? run().catch((error) => ({ throws: messageOf(error).trim() || 'Error' }))
        this.#results.set(key, running)
        const result = await running
        if ('throws' in result) throw new Error(result.throws)
        return structuredClone(result.returns)
      },
    }))
  }

  /** The exchange's `results`, with what the tools gave in these runs, so that a saved finding needs no real tool. */
  async pin({ results = {} }: Exchange, runs: readonly ToolRun[]): Promise<Exchange['results']> {
    const real = new Map<string, ScriptedResult[]>()
    for (const { name, input } of runs) {
      const result = (await this.#results.get(JSON.stringify([name, input]))) as ScriptedResult | undefined
      if (result) real.set(name, [...(real.get(name) ?? []), result])
    }
    return { ...Object.fromEntries(real), ...results }
  }
}
