// Serves many clients over streamable HTTP. A request passes the checks in this order, and no header of it goes further.
import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { setTimeout as sleep } from 'node:timers/promises'
import { getRequestListener, type HttpBindings } from '@hono/node-server'
import { isJsonContentType, isSpecType, readRequestBody, validateHostHeader } from '@modelcontextprotocol/server'
import { type Context, Hono } from 'hono'
import { cors } from 'hono/cors'
import { GRACE_MS, type Settings } from '../link.ts'
import { log, logError } from '../log.ts'
import { isLoopback } from '../loopback.ts'
import type { ListenOptions } from './options.ts'
import { refusal } from './refusal.ts'
import { Sessions } from './sessions.ts'

type Env = { Bindings: HttpBindings }

const PATH = '/mcp'
const MAX_BODY_MIB = 10
const LAST_REPLIES_MS = 1000

/** A proxy may write the scheme's usual port in `Host`, which an origin leaves out. */
function isOwnOrigin(origin: string, host: string | undefined): boolean {
  const url = URL.parse(origin)
  if (url?.protocol !== 'http:' && url?.protocol !== 'https:') return false
  return URL.parse(`${url.protocol}//${host}`)?.host === url.host
}

const isListed = (origin: string, { origins }: ListenOptions): boolean => origins.includes(origin.toLowerCase())

/** Another site can point its own name at this address, or have a browser post to it. */
function foreignSite(c: Context, options: ListenOptions): Response | undefined {
  const { host, origin } = c.req.header()
  if (!validateHostHeader(host, options.hostnames).ok)
    return refusal(403, 'The gateway does not answer to this host name. Add it with --allow-host.')
  if (origin === undefined || isListed(origin, options) || isOwnOrigin(origin, host)) return undefined
  return refusal(403, 'The gateway takes no requests from this origin. Add it with --allow-origin.')
}

async function toSession(c: Context<Env>, sessions: Sessions, principal: string | undefined): Promise<Response> {
  const ended = new AbortController()
  c.env.outgoing.once('close', () => ended.abort())
  const { url, method, headers } = c.req.raw
  const request = new Request(url, { method, headers, signal: ended.signal })
  if (method !== 'POST') return sessions.serve(principal, request, undefined)
  if (!isJsonContentType(headers.get('content-type'))) return refusal(415, 'Send "Content-Type: application/json".')
  const read = await readRequestBody(c.req.raw, MAX_BODY_MIB * 2 ** 20)
  if (read.tooLarge) return refusal(413, `A request may hold at most ${MAX_BODY_MIB} MiB.`)
  let body: unknown
  try {
    body = JSON.parse(read.text)
  } catch {
    return refusal(400, 'The body is not JSON.')
  }
  // Refused here, so that it starts no server.
  const messages = [body].flat()
  if (messages.length === 0 || !messages.every(isSpecType.JSONRPCMessage))
    return refusal(400, 'The body is not a JSON-RPC message.')
  return sessions.serve(principal, request, body)
}

function application(settings: Settings, options: ListenOptions, sessions: Sessions): Hono<Env> {
  const { authenticate, origins } = options
  const app = new Hono<Env>()
  app.use(async (c, next) => foreignSite(c, options) ?? next())
  if (origins.length > 0)
    app.use(
      cors({ origin: (origin) => (isListed(origin, options) ? origin : null), exposeHeaders: ['mcp-session-id'] }),
    )
  app.all(PATH, (c) => {
    const principal = authenticate ? authenticate(c.req.header('authorization')) : settings.session.principal
    if (authenticate && principal === undefined)
      return refusal(401, 'Send a valid token, as "Authorization: Bearer TOKEN".', { 'www-authenticate': 'Bearer' })
    if (!['GET', 'POST', 'DELETE'].includes(c.env.incoming.method ?? ''))
      return refusal(405, 'Method not allowed.', { allow: 'GET, POST, DELETE' })
    return toSession(c, sessions, principal)
  })
  app.notFound(() => refusal(404, `The gateway is at ${PATH}.`))
  app.onError((error) => {
    logError(error)
    return refusal(500, 'The gateway failed. Its log says why.')
  })
  return app
}

/** Resolves once `stopped` has, and every session is closed. */
export async function listen(settings: Settings, options: ListenOptions, stopped: Promise<void>): Promise<void> {
  const sessions = new Sessions(settings, options)
  const app = application(settings, options, sessions)
  const server = createServer(getRequestListener(app.fetch, { overrideGlobalObjects: false }))
  await once(server.listen(options.port, options.host), 'listening').catch((cause: Error) => {
    throw new Error(`Cannot listen (${cause.message}). Check --listen and --host. Port 0 picks a free one.`)
  })
  log(`listening at http://${options.urlHost}:${(server.address() as AddressInfo).port}${PATH}`)
  if (!isLoopback(options.host))
    log('This is plain HTTP beyond loopback. Put a proxy with TLS in front, and name it with --allow-host.')
  await stopped
  const closed = once(server.close(), 'close')
  // A store that hangs must not keep the gateway from stopping.
  await Promise.race([sessions.closeAll(), sleep(2 * GRACE_MS)])
  server.closeIdleConnections()
  await Promise.race([closed, sleep(LAST_REPLIES_MS)])
}
