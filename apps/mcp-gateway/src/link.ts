// Joins one session's client to a server, whatever carries their messages. All but `tools/call` is passed on.
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises'
import type { Client } from '@modelcontextprotocol/client'
import {
  type CallToolRequestParams,
  type Notification,
  ProtocolError,
  ProtocolErrorCode,
  type Request,
  Server,
  type ServerContext,
  type SubscriptionFilter,
} from '@modelcontextprotocol/server'
import { type CallSettings, Calls } from './calls.ts'
import { type Hello, isRelayed, offeredToClient, offeredToServer, toolsOfferedToClient } from './capabilities.ts'
import type { HeldCall } from './gated-call.ts'
import { log, logError } from './log.ts'
import { ModernServer } from './modern-server.ts'
import { type Origin, relay, send } from './relay.ts'
import { connectServer, isStateless2025, type Upstream } from './upstream.ts'

export interface Settings extends CallSettings {
  readonly upstream: Upstream
  readonly version: string
}

interface Owner {
  /** Stops a server that is still starting. */
  readonly signal: AbortSignal
  onServerExit(): void
  /** Takes the server's notifications in place of `front`. */
  onNotification?(notification: Notification): void
}

export interface Link {
  /** What the client talks to. */
  readonly front: Server
  /** Another, on the same server and calls. The SDK needs one for each HTTP request of a 2026 client. */
  newFront(): Server
  /** A 2026 client names the resources that it follows when it listens, and the server must be asked for each. */
  subscribe(listenParams: Record<string, unknown> | undefined): void
  held(): HeldCall[]
  /** Cancels the calls that wait and stops the server. Resolves once the open calls have their replies. */
  close(): Promise<void>
}

/** How long the last records may take to reach the store, and the last replies the client. */
export const GRACE_MS = 5000
const ASKS = { roots: 'roots/list', sampling: 'sampling/createMessage', elicitation: 'elicitation/create' } as const

export async function openLink(settings: Settings, hello: Hello, owner: Owner): Promise<Link> {
  const ready = Promise.withResolvers<Server>()
  const own = { name: 'reins-mcp', version: settings.version }
  const offered = offeredToServer(hello)
  const replies = new Set<Promise<unknown>>()
  let calls: Calls | undefined

  function passToClient(client: Client): void {
    const ask = async (request: Request, { mcpReq }: { mcpReq: Origin }) => relay(await ready.promise, request, mcpReq)
    client.fallbackRequestHandler = ask
    // A 2026 server asks inside a result, for which the SDK does not use the fallback.
    for (const [feature, method] of Object.entries(ASKS))
      if (offered[feature as keyof typeof ASKS]) client.setRequestHandler(method, ask as never)
    client.fallbackNotificationHandler = async ({ method, params }) => {
      if (method === 'notifications/tools/list_changed') calls?.catalog.forget()
      if (!isRelayed(method)) return
      if (owner.onNotification) owner.onNotification({ method, params })
      else await (await ready.promise).notification({ method, params })
    }
  }
  const server = await connectServer(settings.upstream, {
    identity: hello.clientInfo ?? own,
    capabilities: offered,
    modern: hello.modern,
    prepare: passToClient,
    signal: owner.signal,
  })
  const capabilities = offeredToClient(server.getServerCapabilities())
  const modern = server.getProtocolEra() === 'modern' ? new ModernServer(server) : undefined
  const hidden = new Set<string>()

  function logHidden(name: string): void {
    if (!hidden.has(name))
      log(`${name} is hidden from the client: it runs only as a task, which the gateway does not serve.`)
    hidden.add(name)
  }

  async function callTool(params: CallToolRequestParams, request: ServerContext['mcpReq']) {
    if (isStateless2025(server)) gated.catalog.forget()
    return gated.handle(modern?.withLogLevel(params, request.envelope) ?? params, request)
  }

  function newFront(): Server {
    const front = new Server(server.getServerVersion() ?? own, { capabilities, instructions: server.getInstructions() })
    if (capabilities.tools) {
      front.setRequestHandler('tools/call', ({ params }, { mcpReq }) => {
        const reply = callTool(params, mcpReq)
        replies.add(reply)
        return reply.finally(() => replies.delete(reply))
      })
    }
    front.removeRequestHandler('logging/setLevel')
    front.fallbackRequestHandler = async (request, { mcpReq }) => {
      if (!isRelayed(request.method)) throw new ProtocolError(ProtocolErrorCode.MethodNotFound, 'Method not found')
      const { method } = request
      const params = modern?.withLogLevel(request.params, mcpReq.envelope) ?? request.params
      const result = await (modern?.answer(request) ?? relay(server, { method, params }, mcpReq))
      return method === 'tools/list' ? toolsOfferedToClient(result, logHidden) : result
    }
    front.fallbackNotificationHandler = async ({ method, params }) => {
      if (method.startsWith('notifications/') && isRelayed(method)) await server.notification({ method, params })
    }
    return front
  }
  const front = newFront()
  const gated = new Calls(settings, server, front, hello.modern)
  calls = gated
  if (hello.modern) ready.resolve(front)
  else front.oninitialized = () => ready.resolve(front)
  server.onerror = logError
  server.onclose = owner.onServerExit

  function subscribe(listenParams: Record<string, unknown> | undefined): void {
    const uris = (listenParams?.notifications as SubscriptionFilter | undefined)?.resourceSubscriptions
    for (const uri of Array.isArray(uris) ? uris : []) {
      const request = { method: 'resources/subscribe', params: { uri } }
      const answer = modern?.answer(request) ?? send(server, request, {})
      answer.catch(logError)
    }
  }
  const held = (): HeldCall[] => gated.held()
  async function close(): Promise<void> {
    server.onclose = undefined
    const ended = gated.withdraw().then(() => Promise.allSettled(replies))
    const endedInTime = Promise.race([ended, sleep(GRACE_MS)])
    settings.lostCalls?.note(held(), endedInTime.then(held))
    await Promise.all([endedInTime, server.close()])
    // The last replies are still on their way out.
    await nextTurn()
  }
  return { front, newFront, subscribe, held, close }
}
