// Stands between the client on standard input and the server that it starts. All but `tools/call` is passed on.
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises'
import type { Client } from '@modelcontextprotocol/client'
import {
  type Implementation,
  type InitializeRequestParams,
  isInitializeRequest,
  ProtocolError,
  ProtocolErrorCode,
  type Request,
  Server,
  type SubscriptionFilter,
} from '@modelcontextprotocol/server'
import { StdioServerTransport, serveStdio } from '@modelcontextprotocol/server/stdio'
import { type CallSettings, Calls } from './calls.ts'
import { log, messageOf } from './log.ts'
import { type Origin, relay, send } from './relay.ts'
import type { Wire } from './stdio.ts'
import { type ServerCommand, startServer } from './upstream.ts'

interface Settings extends CallSettings, ServerCommand {
  readonly version: string
}

interface Link {
  readonly server: Client
  readonly front: Server
  close(): Promise<void>
}

/** How long the last records may take to reach the store. */
const GRACE_MS = 5000
const ASKS = { roots: 'roots/list', sampling: 'sampling/createMessage', elicitation: 'elicitation/create' } as const

const logError = (error: unknown): void => log(messageOf(error))

/** `hello` is a 2025 client's handshake. A 2026 client takes no requests, so the server is offered none of its features. */
async function link(
  settings: Settings,
  hello: InitializeRequestParams | undefined,
  onServerExit: () => void,
): Promise<Link> {
  const ready = Promise.withResolvers<Server>()
  const own = { name: 'reins-mcp', version: settings.version }
  const { roots, sampling, elicitation } = hello?.capabilities ?? {}
  let calls: Calls | undefined
  const server = await startServer(settings, hello?.clientInfo ?? own, { roots, sampling, elicitation }, (client) => {
    const ask = async (request: Request, { mcpReq }: { mcpReq: Origin }) => relay(await ready.promise, request, mcpReq)
    client.fallbackRequestHandler = ask
    // A 2026 server asks inside a result, for which the SDK does not use the fallback.
    for (const [feature, method] of Object.entries(ASKS))
      if (hello?.capabilities[feature as keyof typeof ASKS]) client.setRequestHandler(method, ask as never)
    client.fallbackNotificationHandler = async ({ method, params }) => {
      if (method === 'notifications/tools/list_changed') calls?.catalog.forget()
      await (await ready.promise).notification({ method, params })
    }
  })
  // A task would run a tool outside any request, where its result could not be judged.
  const { tasks: _tasks, ...capabilities } = server.getServerCapabilities() ?? {}
  const identity: Implementation = server.getServerVersion() ?? own
  const front = new Server(identity, { capabilities, instructions: server.getInstructions() })
  const gated = new Calls(settings, server, front, !hello)
  calls = gated
  if (capabilities.tools)
    front.setRequestHandler('tools/call', ({ params }, { mcpReq }) => gated.handle(params, mcpReq))
  front.removeRequestHandler('logging/setLevel')
  front.fallbackRequestHandler = async (request, { mcpReq }) => {
    if (/tools\W*call/i.test(request.method))
      throw new ProtocolError(ProtocolErrorCode.MethodNotFound, 'Method not found')
    return relay(server, request, mcpReq)
  }
  front.fallbackNotificationHandler = async ({ method, params }) => {
    if (method.startsWith('notifications/')) await server.notification({ method, params })
  }
  if (hello) front.oninitialized = () => ready.resolve(front)
  else ready.resolve(front)
  server.onerror = logError
  server.onclose = onServerExit
  const close = async (): Promise<void> => {
    server.onclose = undefined
    await Promise.all([Promise.race([gated.withdraw(), sleep(GRACE_MS)]), server.close()])
  }
  return { server, front, close }
}

/** A 2026 client names the resources that it follows when it listens, and a 2025 server must be asked for each. */
function subscribe(server: Client, params: Record<string, unknown> | undefined): void {
  const uris = (params?.notifications as SubscriptionFilter | undefined)?.resourceSubscriptions
  for (const uri of Array.isArray(uris) ? uris : [])
    send(server, { method: 'resources/subscribe', params: { uri } }, {}).catch(logError)
}

/** Resolves to the exit code once the client leaves or the server ends. */
export async function serve(settings: Settings, { input, output }: Wire): Promise<number> {
  const ended = Promise.withResolvers<number>()
  const fail = (why: string): void => {
    log(`${settings.command}: ${why}`)
    ended.resolve(1)
  }
  let hello: InitializeRequestParams | undefined
  let linked: Promise<Link> | undefined
  const unlink = async (): Promise<void> => (await linked?.catch(() => undefined))?.close()
  const transport = new StdioServerTransport(input, output)
  serveStdio(
    async ({ era }) => {
      // A client may probe for 2026 and then settle on 2025.
      linked = unlink().then(() =>
        link(settings, era === 'legacy' ? (hello ?? ANONYMOUS) : undefined, () => fail('the server ended.')),
      )
      linked.catch((error: unknown) => fail(`could not be started as an MCP server: ${messageOf(error)}`))
      return (await linked).front
    },
    { transport, onerror: logError },
  )
  const { onmessage, onclose } = transport
  transport.onmessage = (message) => {
    if (isInitializeRequest(message)) hello ??= message.params
    onmessage?.(message)
    // The SDK starts the link for a first message a moment after it takes it.
    if ('method' in message && message.method === 'subscriptions/listen') {
      setImmediate(() => linked?.then(({ server }) => subscribe(server, message.params), logError))
    }
  }
  transport.onclose = () => {
    onclose?.()
    ended.resolve(0)
  }
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => ended.resolve(0))
  const code = await ended.promise
  await unlink()
  // The last replies are still on their way out.
  await nextTurn()
  await Promise.race([new Promise((resolve) => output.write('', resolve)), sleep(GRACE_MS)])
  return code
}

const ANONYMOUS: InitializeRequestParams = {
  protocolVersion: '',
  capabilities: {},
  clientInfo: { name: 'unknown', version: '0' },
}
