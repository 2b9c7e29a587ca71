import { randomBytes } from 'node:crypto'
import { readFile } from 'node:fs/promises'
import { type Gate, ReinsError } from '@reins/core'
import type { Demo } from '../server/app.ts'
import { listen } from '../server/listen.ts'
import type { InboxOptions } from '../server/options.ts'
import { systemUser } from './person.ts'

export interface ServeFlags {
  readonly port: number
  readonly host?: string
  readonly allowHost?: string[]
  readonly by?: string
  readonly role?: string[]
  readonly token?: string
  readonly tokens?: string
  readonly auditorRole?: string[]
  readonly reconcileRole?: string[]
  readonly revokeRole?: string[]
}

async function readTokens(file: string): Promise<InboxOptions['tokens']> {
  const bytes = await readFile(file).catch((cause: Error) => {
    throw new ReinsError('invalid_config', `Cannot read --tokens: ${cause.message}`)
  })
  try {
    return JSON.parse(new TextDecoder().decode(bytes))
  } catch {
    // The parser's own message would quote a token.
    throw new ReinsError('invalid_config', `${file} must be JSON in UTF-8, of the form { "name": "token" }.`)
  }
}

const newToken = (): string => randomBytes(24).toString('base64url')

export async function serve(gate: Gate, flags: ServeFlags): Promise<void> {
  const { port, host = '127.0.0.1', allowHost: hosts, token = newToken() } = flags
  const tokens =
    flags.tokens === undefined
      ? { [flags.by ?? systemUser()]: { token, roles: flags.role } }
      : await readTokens(flags.tokens)
  const configured = flags.tokens !== undefined || flags.token !== undefined
  // A store that cannot be reached should stop the start, not the first visitor.
  await gate.list({ status: 'pending', limit: 1 })
  const ready = (url: string): void => {
    // A fragment is never sent to a server, so the token stays out of logs.
    console.log(`The inbox is at ${configured ? url : `${url}#token=${token}`}`)
    if (!['127.0.0.1', '::1', 'localhost'].includes(host)) {
      console.error('This is plain HTTP beyond loopback. Put a proxy with TLS in front, and name it with --allow-host.')
    }
  }
  const { auditorRole, reconcileRole, revokeRole } = flags
  await listen({ host, port }, { gate, tokens, hosts, auditorRole, reconcileRole, revokeRole }, ready)
}

/** Each token is one secret and a name, so that the page can change who the visitor is. */
export async function serveDemo(gate: Gate, { port }: ServeFlags, demo: Demo): Promise<void> {
  const secret = newToken()
  const tokens = Object.fromEntries(demo.people.map(({ by, roles }) => [by, { token: `${secret}.${by}`, roles }]))
  const ready = (url: string): void => console.log(`The demo is at ${url}#token=${secret}.${demo.people[0]?.by}`)
  await listen({ host: '127.0.0.1', port }, { gate, tokens, auditorRole: 'auditor' }, ready, demo)
}
