// What a request must pass before it reaches a route.
import type { Context, MiddlewareHandler } from 'hono'
import { bodyLimit } from 'hono/body-limit'
import type { ContentfulStatusCode } from 'hono/utils/http-status'
import { sameName } from '../shared/describe.ts'
import type { Me } from '../shared/overview.ts'
import { hostnameOf, isRoles, type Person, type Settings } from './options.ts'

export interface Env {
  Variables: { me: Me }
}

const MAX_BODY_BYTES = 1024 * 1024

const HEADERS = {
  'content-security-policy':
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none'; " +
    "form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'",
  'cache-control': 'no-store',
  'cross-origin-opener-policy': 'same-origin',
  'cross-origin-resource-policy': 'same-origin',
  'referrer-policy': 'no-referrer',
  'x-content-type-options': 'nosniff',
}

export const refuse = (c: Context, status: ContentfulStatusCode, code: string, message: string): Response =>
  c.json({ error: { code, message } }, status)

const hostOf = (c: Context): string => c.req.header('host') ?? new URL(c.req.url).host

export const strictHeaders: MiddlewareHandler = async (c, next) => {
  await next()
  for (const [name, value] of Object.entries(HEADERS)) c.header(name, value)
}

/** Another site can point its own name at this address, and would then count as the same origin. */
export function knownHost({ hosts }: Settings): MiddlewareHandler {
  const message = 'The inbox does not answer to this host name. Add it with --allow-host or the `hosts` option.'
  return async (c, next) => (hosts.has(hostnameOf(hostOf(c)) ?? '') ? next() : refuse(c, 403, 'foreign_host', message))
}

/** Browsers send Sec-Fetch-Site only to HTTPS and loopback. Unlike Origin, it holds when a proxy rewrites Host. */
export const sameOrigin: MiddlewareHandler = async (c, next) => {
  const site = c.req.header('sec-fetch-site')
  const origin = c.req.header('origin')
  const own = site ? ['same-origin', 'none'].includes(site) : !origin || URL.parse(origin)?.host === hostOf(c)
  return own ? next() : refuse(c, 403, 'cross_site', 'The inbox takes no requests from other sites.')
}

function withRights({ by, roles }: Person, { auditor, reconcile, revoke }: Settings['roles']): Me {
  const holds = (wanted: readonly string[]): boolean =>
    wanted.some((role) => roles?.some((held) => sameName(held, role)))
  const lacks = (wanted?: readonly string[]): string | undefined =>
    !wanted || holds(wanted) ? undefined : wanted.join(' or ')
  return { by, roles, auditor: holds(auditor ?? []), lacks: { reconcile: lacks(reconcile), revoke: lacks(revoke) } }
}

export function allowedTo(action: keyof Me['lacks']): MiddlewareHandler<Env> {
  return async (c, next) => {
    const role = c.get('me').lacks[action]
    return role === undefined
      ? next()
      : refuse(c, 403, 'not_allowed', `Only people with the role ${role} may ${action}.`)
  }
}

export function signedIn(settings: Settings): MiddlewareHandler<Env> {
  const { authenticate, usesTokens } = settings
  return async (c, next) => {
    const found = await authenticate(c.req.raw)
    const { by, roles }: Partial<Person> = typeof found === 'string' ? { by: found } : (found ?? {})
    if (typeof by === 'string' && by.trim()) {
      if (!isRoles(roles)) throw new Error("`authenticate` must give `roles` as a list of names, such as ['finance'].")
      c.set('me', withRights({ by, roles }, settings.roles))
      return next()
    }
    if (!usesTokens) return refuse(c, 401, 'signed_out', 'Sign in to the application, then reload this page.')
    c.header('www-authenticate', 'Bearer')
    return refuse(c, 401, 'needs_token', 'Send a valid token, as "Authorization: Bearer TOKEN".')
  }
}

const limit = bodyLimit({
  maxSize: MAX_BODY_BYTES,
  onError: (c) => refuse(c, 413, 'limit_exceeded', 'A request may hold at most 1 MiB.'),
})

/** No form can send this type, and no script on another site can without a preflight, which is never granted. */
export const smallJson: MiddlewareHandler = async (c, next) =>
  /^application\/json\s*(;|$)/i.test(c.req.header('content-type') ?? '')
    ? limit(c, next)
    : refuse(c, 415, 'invalid_input', 'Send JSON, with "Content-Type: application/json".')
