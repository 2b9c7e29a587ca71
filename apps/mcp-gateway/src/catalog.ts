import type { Client } from '@modelcontextprotocol/client'
import { type ListToolsResult, ProtocolError, type Tool } from '@modelcontextprotocol/server'
import type { CallOptions, ToolInput } from '@reins/core'
import { argumentCheck } from './argument-check.ts'
import { needsTask, toolsIn } from './capabilities.ts'
import { log } from './log.ts'
import { send } from './relay.ts'

const MAX_PAGES = 1000
/** Retries join the first request's read, so one that never ended would hold them all. */
const PAGE_TIMEOUT_MS = 60_000
/** Some servers announce a change whenever they are asked for their tools. */
const MAX_READS = 3

type Description = CallOptions & { tool?: Tool }

/** The server's tools, read again when it says that they changed or were only valid until now, and before a call is refused. */
export class Catalog {
  readonly #server: Client
  #tools: Tool[] | undefined
  #byText = new Map<string, Tool>()
  #changes = 0
  #freshUntil = 0

  constructor(server: Client) {
    this.#server = server
  }

  forget(): void {
    this.#tools = undefined
    this.#changes++
  }

  /** What the gate needs to know about a call. Arguments that break the schema never reach a handler. */
  async describe(name: string, input: ToolInput): Promise<Description> {
    if (Date.now() >= this.#freshUntil) this.#tools = undefined
    const known = this.#tools && describeAmong(this.#tools, name, input)
    // Not every server says when it adds a tool or widens a schema.
    return known && !known.invalid ? known : describeAmong(await this.#read(), name, input)
  }

  /** A list that changed while it was read may be out of date in any page, so it is read again and never kept. */
  async #read(): Promise<Tool[]> {
    for (let reads = 1; ; reads++) {
      const changes = this.#changes
      try {
        const tools = await this.#readPages()
        if (changes === this.#changes) this.#tools = tools
        if (changes === this.#changes || reads === MAX_READS) return tools
      } catch (error) {
        // A change may have voided the cursor.
        if (changes === this.#changes || reads === MAX_READS) throw error
      }
    }
  }

  async #readPages(): Promise<Tool[]> {
    const byText = new Map<string, Tool>()
    const cursors = new Set<string | undefined>()
    let cursor: string | undefined
    let pages = 0
    let freshMs = Number.POSITIVE_INFINITY
    do {
      const { tools, nextCursor, ttlMs } = await this.#readPage(cursor)
      if (typeof ttlMs === 'number') freshMs = Math.min(freshMs, ttlMs)
      const before = byText.size
      for (const tool of toolsIn({ tools }).filter((entry) => !needsTask(entry))) {
        // A schema is compiled once for each object, so a tool that is unchanged keeps its object.
        const text = JSON.stringify(tool)
        byText.set(text, this.#byText.get(text) ?? tool)
      }
      cursors.add(cursor)
      const goesInCircles = cursors.has(nextCursor) && byText.size === before
      cursor = goesInCircles ? undefined : (nextCursor ?? undefined)
    } while (cursor !== undefined && ++pages < MAX_PAGES)
    if (cursor !== undefined)
      log(`the server's list of tools has over ${MAX_PAGES} pages. Tools on later ones are denied.`)
    this.#byText = byText
    const announcesChanges = this.#server.getServerCapabilities()?.tools?.listChanged
    this.#freshUntil = announcesChanges ? Number.POSITIVE_INFINITY : Date.now() + freshMs
    return [...byText.values()]
  }

  async #readPage(cursor: string | undefined): Promise<Partial<ListToolsResult>> {
    try {
      return await send(this.#server, { method: 'tools/list', params: { cursor } }, { timeout: PAGE_TIMEOUT_MS })
    } catch (error) {
      // An empty cursor is a cursor like any other, but some servers write it for "no more" and refuse it.
      if (cursor === '' && error instanceof ProtocolError) return {}
      throw error
    }
  }
}

function describeAmong(tools: Tool[], name: string, input: ToolInput): Description {
  const tool = tools.find((listed) => listed.name === name)
  // A server that also answers to other spellings would otherwise get past every rule that names a tool.
  if (!tool) return { tools, invalid: `DENIED: the server lists no tool named ${JSON.stringify(name)}.` }
  return { tool, tools, ...argumentCheck(tool, input) }
}
