// The flags that go with `--listen`, checked before anything starts.
import { isIPv6 } from 'node:net'
import { localhostAllowedHostnames } from '@modelcontextprotocol/server'
import { isLoopback } from '../loopback.ts'
import type { SessionLimits } from './sessions.ts'
import { type Authenticate, readTokens } from './tokens.ts'

export interface ListenFlags {
  readonly host: string
  readonly tokens?: string
  readonly auth: boolean
  readonly allowHost?: readonly string[]
  readonly allowOrigin?: readonly string[]
  readonly maxSessions: number
  readonly idleSeconds: number
}

export interface ListenOptions extends SessionLimits {
  readonly port: number
  readonly host: string
  /** How `host` is written in a URL. */
  readonly urlHost: string
  readonly hostnames: string[]
  /** In lower case. */
  readonly origins: string[]
  /** Absent with `--no-auth`. */
  readonly authenticate: Authenticate | undefined
}

function hostnameOf(name: string): string {
  const url = /[/*@?#]/.test(name) ? null : URL.parse(`http://${isIPv6(name) ? `[${name}]` : name}`)
  if (!url) throw new Error(`"${name}" is no host name. Give a bare one, such as mcp.example.com.`)
  return url.hostname
}

/** An editor's or a browser extension's origin has a scheme of its own, for which `url.origin` is "null". */
function originOf(text: string): string {
  const url = URL.parse(text)
  const origin = `${url?.protocol}//${url?.host}`
  if (!url?.host || url.href.replace(/\/$/, '') !== origin || text.includes('*'))
    throw new Error(`--allow-origin: "${text}" is no origin. Give one such as https://app.example.com.`)
  return origin.toLowerCase()
}

export async function readListenOptions(port: number, flags: ListenFlags): Promise<ListenOptions> {
  const { host, tokens, auth, allowHost = [], allowOrigin = [], maxSessions, idleSeconds } = flags
  if (auth && tokens === undefined)
    throw new Error('With --listen, give --tokens FILE. On loopback, --no-auth lets in every program on this machine.')
  const urlHost = ['0.0.0.0', '::'].includes(host) ? 'localhost' : hostnameOf(host)
  if (!auth && !isLoopback(host))
    throw new Error(`--no-auth is only for loopback. To listen on ${host}, give --tokens.`)
  return {
    port,
    host,
    urlHost,
    hostnames: [...localhostAllowedHostnames(), urlHost, ...allowHost.map(hostnameOf)],
    origins: allowOrigin.map(originOf),
    authenticate: tokens === undefined ? undefined : await readTokens(tokens),
    maxSessions,
    idleMs: idleSeconds * 1000,
  }
}
