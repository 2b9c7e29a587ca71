// What each side is told that the other can do. Only what survives the gateway is offered.
import {
  CLIENT_CAPABILITIES_META_KEY,
  type ClientCapabilities,
  type Implementation,
  isInitializeRequest,
  isSpecType,
  type Result,
  type ServerCapabilities,
  type Tool,
} from '@modelcontextprotocol/server'

/** A client, as its first message describes it. */
export interface Hello {
  /** It speaks the 2026 protocol. */
  readonly modern: boolean
  readonly clientInfo?: Implementation
  readonly capabilities: ClientCapabilities
}

/**
 * A task hands out a tool's result apart from the call, where it could not be judged.
 * A stream of events is known by its request's id, which differs on the two sides.
 */
const UNSERVED = ['tasks', 'io.modelcontextprotocol/tasks', 'io.modelcontextprotocol/events']

/** Whether a message may be passed on unjudged. A lenient server might take another spelling for `tools/call`. */
export const isRelayed = (method: string): boolean => !/tools\W*call|^\W*(notifications\W*)?tasks\b/i.test(method)

export function helloFrom(message: unknown): Hello {
  if (isInitializeRequest(message)) return { ...message.params, modern: false }
  const { params } = (message ?? {}) as { params?: { _meta?: Record<string, unknown> } }
  const declared = params?._meta?.[CLIENT_CAPABILITIES_META_KEY]
  return { modern: true, capabilities: isSpecType.ClientCapabilities(declared) ? (declared as ClientCapabilities) : {} }
}

function served(capabilities: ClientCapabilities | ServerCapabilities): Partial<ServerCapabilities> {
  const groups = (['experimental', 'extensions'] as const).flatMap((group) => {
    const kept = Object.entries(capabilities[group] ?? {}).filter(([id]) => !UNSERVED.includes(id))
    return kept.length > 0 ? [[group, Object.fromEntries(kept)]] : []
  })
  return Object.fromEntries(groups)
}

/** A 2026 client takes no requests, so the server is offered none of the features that need them. */
export function offeredToServer({ modern, capabilities }: Hello): ClientCapabilities {
  const { roots, sampling, elicitation } = capabilities
  return { ...(!modern && { roots, sampling, elicitation }), ...served(capabilities) }
}

export function offeredToClient(capabilities: ServerCapabilities = {}): ServerCapabilities {
  const { tasks: _tasks, experimental: _experimental, extensions: _extensions, ...rest } = capabilities
  return { ...rest, ...served(capabilities) }
}

/** The tools on one page of `tools/list`. One broken entry must not cost the client the server's other tools. */
export const toolsIn = ({ tools }: { tools?: unknown }): Tool[] =>
  Array.isArray(tools) ? tools.filter((entry) => typeof entry?.name === 'string') : []

/** A server's list may hold anything, even `null`. */
export const needsTask = (tool: Tool | null): boolean => tool?.execution?.taskSupport === 'required'

function withoutTaskSupport(tool: Tool | null): Tool | null {
  if (tool?.execution?.taskSupport !== 'optional') return tool
  const { execution, ...rest } = tool
  const { taskSupport: _taskSupport, ...others } = execution
  return Object.keys(others).length > 0 ? { ...rest, execution: others } : rest
}

/** One page of `tools/list`, in which no tool invites a task. */
export function toolsOfferedToClient(page: Result, onHidden: (name: string) => void): Result {
  if (!Array.isArray(page.tools)) return page
  const tools: Tool[] = page.tools
  for (const { name } of tools.filter(needsTask)) onHidden(name)
  return { ...page, tools: tools.filter((tool) => !needsTask(tool)).map(withoutTaskSupport) }
}
