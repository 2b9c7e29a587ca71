// A server's URL and headers, from the command line and the environment. No message here may quote a secret.
import { log } from '../log.ts'
import { isLoopback } from '../loopback.ts'

export interface RemoteServer {
  readonly url: URL
  readonly headers: Readonly<Record<string, string>>
}

export interface HeaderFlags {
  readonly bearerEnv?: string
  /** Each is `HEADER=VARIABLE`. */
  readonly headerEnv?: readonly string[]
}

const PROTOCOL_HEADER = /^(mcp-.*|accept|connection|content-(length|type)|host|last-event-id|transfer-encoding)$/

export const isUrl = (text: string): boolean => /^https?:\/\//i.test(text)

function fromEnvironment(variable: string, flag: string): string {
  // Someone who gave the secret in place of its variable must not find it in a log.
  const named = /^[A-Z][A-Z\d]*(_[A-Z\d]+)+$|^[A-Z]{1,15}$/.test(variable) ? variable : 'that it names'
  const value = process.env[variable]?.trim()
  if (!value) throw new Error(`${flag}: the environment variable ${named} is not set, or is empty.`)
  if (/[^\x20-\x7e]/.test(value))
    throw new Error(`${flag}: the environment variable ${named} must hold one line of ASCII text.`)
  return value
}

function readHeader(pair: string): [string, string] {
  const [, name = '', variable = ''] = /^([^=]*)=(\w+)$/.exec(pair.trim()) ?? []
  try {
    // Importing node:http would load Node's whole fetch library at every start, also for a server over stdio.
    new Headers().has(name)
  } catch {
    throw new Error("--header-env takes a header's name and a variable's name, such as X-Api-Key=SERVER_KEY.")
  }
  if (PROTOCOL_HEADER.test(name.toLowerCase())) throw new Error(`--header-env: the protocol sets ${name} itself.`)
  return [name.toLowerCase(), fromEnvironment(variable, `--header-env ${name}`)]
}

export function readRemoteServer(address: string, { bearerEnv, headerEnv = [] }: HeaderFlags): RemoteServer {
  const url = URL.parse(address)
  if (!url) throw new Error("The server's URL is not valid. Give one such as https://mcp.example.com/mcp.")
  if (url.username || url.password)
    throw new Error("The server's URL holds a user or a password. Give credentials with --bearer-env or --header-env.")
  const pairs = headerEnv.map(readHeader)
  if (bearerEnv !== undefined) {
    const token = fromEnvironment(bearerEnv, '--bearer-env').replace(/^Bearer +/i, '')
    pairs.push(['authorization', `Bearer ${token}`])
  }
  const twice = pairs.find(([name], index) => pairs.findIndex(([other]) => other === name) < index)
  if (twice) throw new Error(`The header ${twice[0]} is given twice.`)
  if (pairs.length > 0 && url.protocol === 'http:' && !isLoopback(url.hostname))
    log(`${url.origin} is plain HTTP beyond loopback, so the network can read its headers.`)
  return { url, headers: Object.fromEntries(pairs) }
}
