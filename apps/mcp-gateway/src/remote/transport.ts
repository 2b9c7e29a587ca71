// A connection to a streamable HTTP server that outlasts the server's sessions and restarts.
// The SDK's own leaves a request waiting for ever when its stream breaks, and never opens a second session.
import { randomUUID } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import {
  isJSONRPCErrorResponse,
  isJSONRPCRequest,
  isJSONRPCResponse,
  isSpecType,
  type JSONRPCMessage,
  type JSONRPCRequest,
  type JSONRPCResponse,
  PROTOCOL_VERSION_META_KEY,
  StreamableHTTPClientTransport,
  type Transport,
  type TransportSendOptions,
} from '@modelcontextprotocol/client'
import { toolsIn } from '../capabilities.ts'
import { log, messageOf } from '../log.ts'
import type { RemoteServer } from './address.ts'
import { cutOff, failureOf, NOT_SENT, protocolErrorIn, RemoteFailure } from './failure.ts'
import { paramHeaders, type Schema } from './param-headers.ts'
import { secretHider } from './secrets.ts'

const GOODBYE_MS = 2000
const PING_MS = 5000

/** The specification says 404 for a session that is gone, and many servers say 400. */
const maybeSessionGone = (error: unknown): boolean =>
  error instanceof RemoteFailure && (error.status === 404 || error.status === 400)

export class RemoteTransport implements Transport {
  readonly hasPerRequestStream = true
  onclose: Transport['onclose']
  onerror: Transport['onerror']
  onmessage: Transport['onmessage']
  readonly #http: StreamableHTTPClientTransport
  readonly #awaited = new Map<unknown, (response: JSONRPCResponse) => void>()
  readonly #cancellers = new Map<unknown, AbortController>()
  /** The requests that made the session what it is, to be made again in the next. */
  readonly #setUp = new Map<string, JSONRPCRequest>()
  readonly #schemas = new Map<unknown, Schema>()
  readonly #hideSecrets: (message: JSONRPCMessage) => JSONRPCMessage
  /** What a 2026 server, which has no ping, was first asked. */
  #discovery: JSONRPCRequest | undefined
  /** The session is gone, and no other has been set up to the end. */
  #lost = false
  #checking: Promise<void> | undefined
  #closing: Promise<void> | undefined

  constructor(server: RemoteServer) {
    const { url, headers } = server
    this.#hideSecrets = secretHider(server)
    this.#http = new StreamableHTTPClientTransport(url, { requestInit: { headers }, redirectPolicy: 'same-origin' })
    this.#http.onmessage = (message) => {
      if (isJSONRPCResponse(message)) this.#awaited.get(message.id)?.(message)
      else this.onmessage?.(this.#hideSecrets(message))
    }
  }

  get hasSession(): boolean {
    return this.#http.sessionId !== undefined
  }

  start(): Promise<void> {
    return this.#http.start()
  }

  setProtocolVersion(version: string): void {
    this.#http.setProtocolVersion(version)
  }

  close(): Promise<void> {
    this.#closing ??= this.#close()
    return this.#closing
  }

  async #close(): Promise<void> {
    await this.#endSession()
    await this.#http.close()
    this.onclose?.()
  }

  async #endSession(): Promise<void> {
    // A server that is down has no session left to end.
    await Promise.race([this.#http.terminateSession().catch(() => {}), sleep(GOODBYE_MS)])
  }

  /** For a request, this resolves with its answer, so that a failure at any time rejects that request. */
  async send(message: JSONRPCMessage, options?: TransportSendOptions): Promise<void> {
    if (!isJSONRPCRequest(message)) {
      // A cancelled request gets no answer, and its stream would stay open.
      if (isSpecType.CancelledNotification(message)) this.#cancellers.get(message.params.requestId)?.abort()
      return this.#post(message)
    }
    const canceller = new AbortController()
    const signal = AbortSignal.any([canceller.signal, options?.requestSignal ?? []].flat())
    this.#cancellers.set(message.id, canceller)
    try {
      const response = await this.#requestInSession(message, signal)
      if (!isJSONRPCErrorResponse(response)) this.#remember(message, response.result)
      this.onmessage?.(this.#hideSecrets(response))
    } catch (error) {
      if (!signal.aborted) throw error
    } finally {
      this.#cancellers.delete(message.id)
    }
  }

  async #post(message: JSONRPCMessage): Promise<void> {
    await this.#http.send(message).catch((error: unknown) => Promise.reject(failureOf(error)))
  }

  /**
   * A tool call is sent once, whatever comes back. A session may well expire while a person decides, so it is checked
   * before the call. Other requests are sent again once the server has refused them for their session.
   */
  async #requestInSession(request: JSONRPCRequest, signal: AbortSignal): Promise<JSONRPCResponse> {
    if (this.#lost || (this.hasSession && request.method === 'tools/call')) {
      await this.check()
      return this.#request(request, signal)
    }
    if (!this.hasSession) return this.#request(request, signal)
    try {
      return await this.#request(request, signal)
    } catch (error) {
      if (!maybeSessionGone(error)) throw error
      await this.check()
      return this.#request(request, signal)
    }
  }

  async #request(request: JSONRPCRequest, requestSignal?: AbortSignal): Promise<JSONRPCResponse> {
    const { promise, resolve, reject } = Promise.withResolvers<JSONRPCResponse>()
    const onRequestStreamEnd = (): void => reject(cutOff())
    const { name, arguments: input, _meta } = request.params ?? {}
    const isModernCall = request.method === 'tools/call' && _meta?.[PROTOCOL_VERSION_META_KEY] !== undefined
    const headers = isModernCall ? Object.fromEntries(paramHeaders(this.#schemas.get(name), input)) : {}
    this.#awaited.set(request.id, resolve)
    requestSignal?.addEventListener('abort', onRequestStreamEnd)
    this.#http.send(request, { requestSignal, onRequestStreamEnd, headers }).catch((error: unknown) => {
      const refusal = protocolErrorIn(error, this.hasSession)
      if (refusal) resolve({ ...refusal, id: request.id })
      else reject(failureOf(error))
    })
    try {
      return await promise
    } finally {
      this.#awaited.delete(request.id)
      requestSignal?.removeEventListener('abort', onRequestStreamEnd)
    }
  }

  #remember(request: JSONRPCRequest, result: Record<string, unknown>): void {
    const { method, params } = request
    if (method === 'server/discover') this.#discovery = request
    if (method === 'initialize') this.#discovery = undefined
    if (method === 'initialize' || method === 'logging/setLevel') this.#setUp.set(method, request)
    if (method === 'resources/subscribe') this.#setUp.set(`follow ${params?.uri}`, request)
    if (method === 'resources/unsubscribe') this.#setUp.delete(`follow ${params?.uri}`)
    if (method === 'tools/list')
      for (const { name, inputSchema } of toolsIn(result)) this.#schemas.set(name, inputSchema as Schema)
  }

  /** Resolves once the server answers, in a new session if it has lost the old one. Callers meanwhile share the check. */
  check(): Promise<void> {
    this.#checking ??= this.#renewUnlessKnown()
      .catch((error: RemoteFailure) => Promise.reject(new RemoteFailure(error.reason, NOT_SENT)))
      .finally(() => {
        this.#checking = undefined
      })
    return this.#checking
  }

  async #renewUnlessKnown(): Promise<void> {
    if (this.#lost) await this.#endSession()
    else if (await this.#isKnown()) return
    this.#lost = true
    await this.#renewSession()
    this.#lost = false
    // A server that restarted may have other tools.
    this.onmessage?.({ jsonrpc: '2.0', method: 'notifications/tools/list_changed' })
  }

  async #isKnown(): Promise<boolean> {
    const ask = (method: string, signal?: AbortSignal) =>
      this.#request({ jsonrpc: '2.0', method, ...this.#discovery, id: randomUUID() }, signal)
    try {
      // A ping may go down a kept connection that the server has just closed, and some working servers fail every ping.
      await ask('ping', AbortSignal.timeout(PING_MS)).catch(() => ask('tools/list'))
      return true
    } catch (error) {
      if (this.hasSession && maybeSessionGone(error)) return false
      throw error
    }
  }

  async #renewSession(): Promise<void> {
    for (const request of [...this.#setUp.values()]) {
      const answer = this.#request({ ...request, id: randomUUID() })
      if (request.method !== 'initialize') {
        await answer.catch((error: unknown) => log(`${request.method} failed in the new session: ${messageOf(error)}`))
        continue
      }
      const response = await answer
      if (isJSONRPCErrorResponse(response)) throw new RemoteFailure('The server refused a new session.', NOT_SENT)
      this.#http.setProtocolVersion(String(response.result.protocolVersion))
      await this.#post({ jsonrpc: '2.0', method: 'notifications/initialized' })
    }
  }
}
