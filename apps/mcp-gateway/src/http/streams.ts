// The streams of a 2025 client's session. The SDK drops a message that has no stream of its own, and goes on with a
// request whose connection is gone, so a form could be lost, or an approved call's result.
import {
  isJSONRPCRequest,
  isJSONRPCResponse,
  isSpecType,
  type JSONRPCMessage,
  type RequestId,
  type TransportSendOptions,
  WebStandardStreamableHTTPServerTransport,
} from '@modelcontextprotocol/server'
import { logError } from '../log.ts'

/** Messages kept while the client has no stream open. */
const MAX_BACKLOG = 100

/** The reason with which a request's signal aborts if the client did not cancel it. */
export const CONNECTION_CLOSED = 'The connection closed.'

export class Streams extends WebStandardStreamableHTTPServerTransport {
  /** The requests that wait for a reply on an open stream, oldest first. */
  readonly #open = new Map<RequestId | undefined, AbortSignal>()
  /** Of the stream that the client opened with GET. */
  #listening: AbortSignal | undefined
  #backlog: JSONRPCMessage[] = []

  constructor(sessionId: string) {
    super({ sessionIdGenerator: () => sessionId })
    // A server that connects to this calls it before its own.
    this.onmessage = (message, extra) => {
      if (isJSONRPCRequest(message) && extra?.request) this.#opened(message.id, extra.request.signal)
      else if (isSpecType.CancelledNotification(message)) this.#cancelled(message.params.requestId)
    }
  }

  /** `request.signal` must abort when its response ends, for whatever reason. */
  async serve(request: Request, parsedBody: unknown): Promise<Response> {
    const response = await this.handleRequest(request, { parsedBody })
    if (request.method === 'GET' && response.ok) {
      this.#listening = request.signal
      this.#sendBacklog()
    }
    return response
  }

  #opened(requestId: RequestId, signal: AbortSignal): void {
    this.#open.set(requestId, signal)
    this.#sendBacklog()
    signal.addEventListener('abort', () => {
      if (this.#open.get(requestId) !== signal) return
      const params = { requestId, reason: CONNECTION_CLOSED }
      this.onmessage?.({ jsonrpc: '2.0', method: 'notifications/cancelled', params })
    })
  }

  /** A cancelled request gets no reply, and its stream would keep the session from ever being idle. */
  #cancelled(requestId: RequestId | undefined): void {
    if (requestId !== undefined && this.#open.delete(requestId)) this.closeSSEStream(requestId)
  }

  #sendBacklog(): void {
    for (const message of this.#backlog.splice(0)) this.send(message).catch(logError)
  }

  override async send(message: JSONRPCMessage, options?: TransportSendOptions): Promise<void> {
    if (isJSONRPCResponse(message)) {
      this.#open.delete(message.id)
      return super.send(message, options)
    }
    if (this.#open.has(options?.relatedRequestId)) return super.send(message, options)
    if (message.method === 'notifications/progress') return
    const newest = [...this.#open.keys()].at(-1)
    const isListening = this.#listening?.aborted === false
    // These mostly come from a call under way, and on its stream they arrive before its result.
    const isFromCall = isJSONRPCRequest(message) || message.method === 'notifications/message'
    if (newest !== undefined && (isFromCall || !isListening)) return super.send(message, { relatedRequestId: newest })
    if (isListening) return super.send(message)
    this.#backlog = [...this.#backlog, message].slice(-MAX_BACKLOG)
  }
}
