// What each side is told that the other can do. Only what survives the gateway is offered.
import {
  CLIENT_CAPABILITIES_META_KEY,
  type ClientCapabilities,
  type Implementation,
  isInitializeRequest,
  isSpecType,
  type ServerCapabilities,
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
const UNSERVED_EXTENSIONS = ['io.modelcontextprotocol/tasks', 'io.modelcontextprotocol/events']

/** Whether a message may be passed on unjudged. A lenient server might take another spelling for `tools/call`. */
export const isRelayed = (method: string): boolean => !/tools\W*call|^\W*(notifications\W*)?tasks\b/i.test(method)

export function helloFrom(message: unknown): Hello {
  if (isInitializeRequest(message)) return { ...message.params, modern: false }
  const { params } = (message ?? {}) as { params?: { _meta?: Record<string, unknown> } }
  const declared = params?._meta?.[CLIENT_CAPABILITIES_META_KEY]
  return { modern: true, capabilities: isSpecType.ClientCapabilities(declared) ? (declared as ClientCapabilities) : {} }
}

function served({ extensions }: ClientCapabilities | ServerCapabilities): Pick<ServerCapabilities, 'extensions'> {
  const kept = Object.entries(extensions ?? {}).filter(([id]) => !UNSERVED_EXTENSIONS.includes(id))
  return kept.length > 0 ? { extensions: Object.fromEntries(kept) } : {}
}

/** A 2026 client takes no requests, so the server is offered none of the features that need them. */
export function offeredToServer({ modern, capabilities }: Hello): ClientCapabilities {
  const { roots, sampling, elicitation, experimental } = capabilities
  return { ...(!modern && { roots, sampling, elicitation }), experimental, ...served(capabilities) }
}

export function offeredToClient(capabilities: ServerCapabilities = {}): ServerCapabilities {
  const { tasks: _tasks, extensions: _extensions, ...rest } = capabilities
  return { ...rest, ...served(capabilities) }
}
