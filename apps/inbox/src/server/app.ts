import { ReinsError, visible } from '@reins/core'
import { Hono } from 'hono'
import { CONFLICTS } from '../approvals.ts'
import { api } from './api.ts'
import { type Env, knownHost, refuse, sameOrigin, signedIn, smallJson, strictHeaders } from './guards.ts'
import { type InboxOptions, type Person, readOptions } from './options.ts'
import { overview } from './overview.ts'
import { servePage } from './page.ts'

export interface Demo {
  /** Serves everything under /api/demo/. */
  readonly chat: (request: Request) => Promise<Response>
  /** Whom the visitor can act as. They start as the first. */
  readonly people: readonly Person[]
}

function statusOf(code: string): 400 | 403 | 404 | 409 | undefined {
  if (['invalid_input', 'not_json', 'limit_exceeded'].includes(code)) return 400
  if (code === 'not_allowed') return 403
  if (code === 'not_found') return 404
  return CONFLICTS.includes(code) ? 409 : undefined
}

export function inboxApp(options: InboxOptions, demo?: Demo): (request: Request) => Promise<Response> {
  const settings = readOptions(options)
  const { gate, basePath: base } = settings
  const app = new Hono<Env>()

  app.use(strictHeaders, knownHost(settings))
  app.use(`${base}/api/*`, sameOrigin, signedIn(settings))
  app.post(`${base}/api/*`, smallJson)
  app.route(`${base}/api`, api(gate))
  app.get(`${base}/api/overview`, overview(gate, demo?.people))
  if (demo) app.all(`${base}/api/demo/*`, (c) => demo.chat(c.req.raw))

  servePage(app, base)

  app.notFound((c) => refuse(c, 404, 'not_found', `The inbox has no such route. Its page is at ${base}/.`))
  app.onError((error, c) => {
    const code = error instanceof ReinsError ? error.code : 'failed'
    const status = statusOf(code)
    if (status) return refuse(c, status, code, error.message)
    // What a driver or `authenticate` throws may name hosts and accounts.
    console.error(`reins-inbox: ${visible(String(error))}`)
    const what = code === 'failed' ? 'The inbox failed' : 'The inbox could not use its store'
    return refuse(c, code === 'failed' ? 500 : 503, code, `${what}. The server's log has the cause.`)
  })

  return async (request) => app.fetch(request)
}
