import type { Client } from '@modelcontextprotocol/client'
import type { ListToolsResult, Tool } from '@modelcontextprotocol/server'
import type { CallOptions, ToolInput } from '@reins/core'
import { argumentCheck } from './argument-check.ts'
import { log, messageOf } from './log.ts'
import { send } from './relay.ts'

const MAX_PAGES = 1000

/** The server's tools, read again when it says that they changed or when a call names one that is not among them. */
export class Catalog {
  readonly #server: Client
  readonly #checks = new WeakMap<Tool, CallOptions['validate']>()
  #tools: Tool[] | undefined
  #byText = new Map<string, Tool>()

  constructor(server: Client) {
    this.#server = server
  }

  forget(): void {
    this.#tools = undefined
  }

  /** What the gate needs to know about a call. Arguments that break the schema never reach a handler. */
  async describe(name: string, input: ToolInput): Promise<CallOptions & { tool?: Tool }> {
    const tools = this.#tools?.some((tool) => tool.name === name) ? this.#tools : await this.#read()
    const tool = tools.find((listed) => listed.name === name)
    // A server that also answers to other spellings would otherwise get past every rule that names a tool.
    if (!tool) return { tools, invalid: `DENIED: the server lists no tool named ${JSON.stringify(name)}.` }
    const validate = this.#checkOf(tool)
    try {
      await validate?.(input)
      return { tool, tools, validate, parsed: input }
    } catch (error) {
      return { tool, tools, invalid: `INVALID_ARGUMENTS: ${messageOf(error)}` }
    }
  }

  async #read(): Promise<Tool[]> {
    const tools: Tool[] = []
    let cursor: string | undefined
    for (let pages = 0; pages < MAX_PAGES && (pages === 0 || cursor); pages++) {
      const page = (await send(this.#server, { method: 'tools/list', params: { cursor } }, {})) as ListToolsResult
      tools.push(...page.tools)
      cursor = page.nextCursor
    }
    // A schema is compiled once for each object, so a tool that is unchanged keeps its object.
    const texts = tools.map((tool) => [JSON.stringify(tool), tool] as const)
    this.#byText = new Map(texts.map(([text, tool]) => [text, this.#byText.get(text) ?? tool]))
    this.#tools = [...this.#byText.values()]
    return this.#tools
  }

  #checkOf(tool: Tool): CallOptions['validate'] {
    if (this.#checks.has(tool)) return this.#checks.get(tool)
    let check: CallOptions['validate']
    try {
      check = argumentCheck(tool.inputSchema)
    } catch (error) {
      log(`the schema of ${tool.name} cannot be checked, so edits to its calls are refused: ${messageOf(error)}`)
    }
    this.#checks.set(tool, check)
    return check
  }
}
