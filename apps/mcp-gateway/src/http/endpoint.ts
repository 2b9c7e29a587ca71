// What answers one session's HTTP requests, for each generation of the protocol.
import {
  createMcpHandler,
  isJSONRPCErrorResponse,
  isJSONRPCRequest,
  isJsonContentType,
  type Notification,
  ProtocolErrorCode,
  type ServerNotifier,
} from '@modelcontextprotocol/server'
import type { Hello } from '../capabilities.ts'
import type { HeldCall } from '../gated-call.ts'
import { openLink, type Settings } from '../link.ts'
import { logError } from '../log.ts'
import { Streams } from './streams.ts'

export interface Endpoint {
  serve(request: Request, body: unknown): Promise<Response>
  held(): HeldCall[]
  close(): Promise<void>
}

interface Lifetime {
  /** Stops a server that is still starting. */
  readonly signal: AbortSignal
  /** Called when the session is over: with the reason if the server failed, and without if the client ended it. */
  onEnd(why?: string): void
}

const SERVER_ENDED = 'the server ended.'

export async function open2025(
  settings: Settings,
  hello: Hello,
  id: string,
  { signal, onEnd }: Lifetime,
): Promise<Endpoint> {
  const link = await openLink(settings, hello, { signal, onServerExit: () => onEnd(SERVER_ENDED) })
  const streams = new Streams(id)
  link.front.onclose = onEnd
  await link.front.connect(streams)
  return {
    serve: (request, body) => streams.serve(request, body),
    held: link.held,
    close: () => link.close().finally(() => streams.close()),
  }
}

function publish(notify: ServerNotifier, { method, params }: Notification): void {
  if (method === 'notifications/tools/list_changed') notify.toolsChanged()
  if (method === 'notifications/prompts/list_changed') notify.promptsChanged()
  if (method === 'notifications/resources/list_changed') notify.resourcesChanged()
  if (method === 'notifications/resources/updated') notify.resourceUpdated(String(params?.uri))
}

/** 2026 wants 404 for an unknown method. The SDK gives it only without a fallback handler, which a relay needs. */
async function withStatusForUnknownMethod(response: Response): Promise<Response> {
  if (!response.ok || !isJsonContentType(response.headers.get('content-type'))) return response
  const reply: unknown = await response.json()
  const isUnknown = isJSONRPCErrorResponse(reply) && reply.error.code === ProtocolErrorCode.MethodNotFound
  return Response.json(reply, { status: isUnknown ? 404 : response.status })
}

export async function open2026(settings: Settings, hello: Hello, { signal, onEnd }: Lifetime): Promise<Endpoint> {
  const handler = createMcpHandler(() => link.newFront(), { legacy: 'reject', onerror: logError })
  const link = await openLink(settings, hello, {
    signal,
    onServerExit: () => onEnd(SERVER_ENDED),
    onNotification: (notification) => publish(handler.notify, notification),
  })
  return {
    async serve(request, parsedBody) {
      const response = await handler.fetch(request, { parsedBody })
      const listens = isJSONRPCRequest(parsedBody) && parsedBody.method === 'subscriptions/listen'
      if (listens && response.ok) link.subscribe(parsedBody.params)
      return withStatusForUnknownMethod(response)
    },
    held: link.held,
    close: () => link.close().finally(handler.close),
  }
}
