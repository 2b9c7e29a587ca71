// Which session an HTTP request belongs to, and how long sessions live. Each has its own server and its own calls.
import { randomUUID } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import { isInitializeRequest, isLegacyRequest } from '@modelcontextprotocol/server'
import { helloFrom } from '../capabilities.ts'
import type { HeldCall } from '../gated-call.ts'
import type { Settings } from '../link.ts'
import { log, logError, messageOf } from '../log.ts'
import { LostCalls } from '../lost-calls.ts'
import { nameOf } from '../upstream.ts'
import { type Endpoint, open2025, open2026 } from './endpoint.ts'
import { refusal } from './refusal.ts'

export interface SessionLimits {
  /** For each principal, so that none can crowd out another. */
  readonly maxSessions: number
  readonly idleMs: number
}

interface Session {
  readonly id: string
  /** What handlers, the inbox and the log know it by. */
  readonly sessionId: string
  readonly principal: string | undefined
  readonly endpoint: Promise<Endpoint>
  readonly closed: AbortController
  held(): HeldCall[]
  /** How many of its responses are still open. */
  responses: number
  idleTimer?: NodeJS.Timeout
}

/** Stands for the session id that a 2026 client does not have. No header can hold it. */
const NO_ID = '\n'
const POLL_MS = 200

const isRunning = (session: Session): boolean => session.held().some(({ state }) => state === 'running')

export class Sessions {
  /** Each principal's sessions by their id, the least recently used first. */
  readonly #byPrincipal = new Map<string | undefined, Map<string, Session>>()
  /** A 2026 client's counts must outlast a pause and a crash of the server, or it could wait for either. */
  readonly #lastingIds = new Map<string | undefined, string>()
  readonly #lostCalls = new Map<string | undefined, LostCalls>()
  readonly #closing = new Set<Promise<void>>()
  readonly #settings: Settings
  readonly #limits: SessionLimits
  #stopped = false

  constructor(settings: Settings, limits: SessionLimits) {
    this.#settings = settings
    this.#limits = limits
  }

  /** `request.signal` must abort when its response ends, for whatever reason. */
  async serve(principal: string | undefined, request: Request, body: unknown): Promise<Response> {
    const isLegacy = await isLegacyRequest(request, body)
    if (this.#stopped) return refusal(503, 'The gateway is stopping.')
    if (request.signal.aborted) return refusal(400, 'The connection closed.')
    const id = isLegacy ? request.headers.get('mcp-session-id') : NO_ID
    const known = id === null ? undefined : this.#of(principal).get(id)
    if (known) return this.#serveIn(known, request, body)
    const isHandshake = isInitializeRequest(body)
    if (isLegacy && !isHandshake) {
      // Another principal's session gets the same answer as none.
      if (id !== null) return refusal(404, 'Session not found. Start a new one with `initialize`.')
      return refusal(400, 'Send `initialize` first, and then the Mcp-Session-Id header that it returns.')
    }
    if (!this.#makeRoom(principal))
      return refusal(
        429,
        `This principal has ${this.#limits.maxSessions} sessions in use. End one, or raise --max-sessions.`,
      )
    const session = this.#open(principal, isLegacy ? randomUUID() : NO_ID, body)
    if (!isLegacy) return this.#serveIn(session, request, body)
    // A client that leaves before the handshake's reply never learns the session's id.
    const abandon = (): void => this.#close(session)
    request.signal.addEventListener('abort', abandon)
    const response = await this.#serveIn(session, request, body)
    request.signal.removeEventListener('abort', abandon)
    if (!response.ok) abandon()
    return response
  }

  async closeAll(): Promise<void> {
    this.#stopped = true
    for (const sessions of this.#byPrincipal.values()) for (const session of sessions.values()) this.#close(session)
    await Promise.all(this.#closing)
  }

  #of(principal: string | undefined): Map<string, Session> {
    const sessions = this.#byPrincipal.get(principal) ?? new Map<string, Session>()
    this.#byPrincipal.set(principal, sessions)
    return sessions
  }

  /** Few clients end their sessions, so at the limit the one idle longest gives way, if possible one with no calls. */
  #makeRoom(principal: string | undefined): boolean {
    const sessions = this.#of(principal)
    if (sessions.size < this.#limits.maxSessions) return true
    const idle = [...sessions.values()].filter((session) => session.responses === 0 && !isRunning(session))
    const spare = idle.find((session) => session.held().length === 0) ?? idle[0]
    if (spare) this.#giveUp(spare, 'to stay within --max-sessions')
    return spare !== undefined
  }

  /** It differs from the MCP session's id, since whoever reads the inbox sees it. */
  #reinsSessionId(principal: string | undefined, id: string): string {
    const fresh = `mcp-${randomUUID()}`
    if (id !== NO_ID) return fresh
    const lasting = this.#lastingIds.get(principal) ?? fresh
    this.#lastingIds.set(principal, lasting)
    return lasting
  }

  #open(principal: string | undefined, id: string, firstMessage: unknown): Session {
    const { session: shared, upstream } = this.#settings
    const sessionId = this.#reinsSessionId(principal, id)
    const lostCalls = this.#lostCalls.get(principal) ?? new LostCalls()
    this.#lostCalls.set(principal, lostCalls)
    const settings = { ...this.#settings, lostCalls, session: { ...shared, sessionId, principal } }
    const hello = { ...helloFrom(firstMessage), modern: id === NO_ID }
    const closed = new AbortController()
    const onEnd = (why?: string): void => {
      if (closed.signal.aborted) return
      if (why === undefined) return void this.#closeOnceDone(session)
      log(`${nameOf(upstream)}, in session ${sessionId}: ${why}`)
      this.#close(session)
    }
    const lifetime = { signal: closed.signal, onEnd }
    const endpoint = hello.modern ? open2026(settings, hello, lifetime) : open2025(settings, hello, id, lifetime)
    endpoint.then(
      ({ held }) => {
        session.held = held
      },
      (error: unknown) => onEnd(messageOf(error)),
    )
    const session: Session = { id, sessionId, principal, endpoint, closed, held: () => [], responses: 0 }
    this.#of(principal).set(id, session)
    return session
  }

  async #serveIn(session: Session, request: Request, body: unknown): Promise<Response> {
    const sessions = this.#of(session.principal)
    clearTimeout(session.idleTimer)
    session.responses++
    request.signal.addEventListener('abort', () => {
      if (--session.responses > 0 || sessions.get(session.id) !== session) return
      this.#closeWhenIdle(session)
      sessions.delete(session.id)
      sessions.set(session.id, session)
    })
    const endpoint = await session.endpoint.catch(() => undefined)
    if (!endpoint) return refusal(502, "The gateway could not reach its server. The gateway's log says why.")
    return request.signal.aborted ? refusal(400, 'The connection closed.') : endpoint.serve(request, body)
  }

  #closeWhenIdle(session: Session): void {
    session.idleTimer = setTimeout(() => {
      if (isRunning(session)) this.#closeWhenIdle(session)
      else this.#giveUp(session, 'after --idle-seconds')
    }, this.#limits.idleMs)
  }

  /** An approved call runs to its end, even if its client has ended the session. */
  async #closeOnceDone(session: Session): Promise<void> {
    while (isRunning(session) && !session.closed.signal.aborted) await sleep(POLL_MS)
    this.#giveUp(session, 'by its client')
  }

  #giveUp(session: Session, why: string): void {
    const calls = session.held().map(({ name, state }) => `${name} (${state})`)
    if (calls.length > 0 && !session.closed.signal.aborted)
      log(`session ${session.sessionId} is closed ${why}, and with it: ${calls.join(', ')}.`)
    this.#close(session)
  }

  #close(session: Session): void {
    const sessions = this.#of(session.principal)
    if (sessions.get(session.id) !== session) return
    sessions.delete(session.id)
    clearTimeout(session.idleTimer)
    session.closed.abort()
    const closing: Promise<void> = session.endpoint
      .then(
        (endpoint) => endpoint.close().catch(logError),
        () => {},
      )
      .finally(() => this.#closing.delete(closing))
    this.#closing.add(closing)
  }
}
