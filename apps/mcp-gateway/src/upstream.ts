// Connects to the server behind the gateway: a command that it starts, or a URL.
import {
  Client,
  type ClientCapabilities,
  type Implementation,
  ProtocolError,
  ProtocolErrorCode,
  type Transport,
} from '@modelcontextprotocol/client'
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio'
import { messageOf } from './log.ts'
import { followChanges } from './modern-server.ts'
import type { RemoteServer } from './remote/address.ts'
import { RemoteTransport } from './remote/transport.ts'

export type Upstream = { readonly command: string; readonly args: string[] } | RemoteServer

interface Introduction {
  readonly identity: Implementation
  readonly capabilities: ClientCapabilities
  /** The client speaks the 2026 protocol. */
  readonly modern: boolean
  /** Sets the client's handlers before the server can send anything. */
  prepare(client: Client): void
  /** Stops a server that is still starting. */
  readonly signal: AbortSignal
}

/** Some 2025 servers never answer a request that they do not know. */
const PROBE_MS = 10_000

/** Some services put a key in the path or the query, so a URL is named by its origin. */
export const nameOf = (upstream: Upstream): string => ('url' in upstream ? upstream.url.origin : upstream.command)

/** Rejects, in words for the model, if a call could not be sent now. Await it before a yes is spent on one. */
export async function checkReachable({ transport }: Client): Promise<void> {
  if (transport instanceof RemoteTransport) await transport.check()
}

/** Such a server forgets the client's capabilities at once, and has no way to tell it of a change. */
export function isStateless2025(server: Client): boolean {
  const { transport } = server
  return server.getProtocolEra() === 'legacy' && transport instanceof RemoteTransport && !transport.hasSession
}

function transportTo(upstream: Upstream): Transport {
  if ('url' in upstream) return new RemoteTransport(upstream)
  const transport = new StdioClientTransport({ ...upstream, env: process.env as Record<string, string> })
  // The SDK's second `close` returns while the first still waits to kill the process, and the gateway might exit then.
  const close = transport.close.bind(transport)
  let closing: Promise<void> | undefined
  transport.close = () => {
    closing ??= close()
    return closing
  }
  return transport
}

async function connect(upstream: Upstream, introduction: Introduction, mode: 'legacy' | 'auto'): Promise<Client> {
  const { identity, capabilities, prepare, signal } = introduction
  signal.throwIfAborted()
  const probe = 'url' in upstream ? { timeoutMs: PROBE_MS } : undefined
  const client = new Client(identity, { capabilities, versionNegotiation: { mode, probe } })
  const transport = transportTo(upstream)
  const stop = (): void => void transport.close()
  prepare(client)
  signal.addEventListener('abort', stop)
  try {
    await client.connect(transport)
    if (client.getProtocolEra() === 'modern') await followChanges(client)
    return client
  } catch (error) {
    await transport.close()
    throw error
  } finally {
    signal.removeEventListener('abort', stop)
  }
}

/** Many servers speak both protocols. At a URL, 2025 is kept only for a 2025 client to which it gives a session. */
async function negotiate(upstream: Upstream, introduction: Introduction): Promise<Client> {
  const prefer2026 = () => connect(upstream, introduction, 'auto')
  // A 2025 server may fail the probe in any way, and its own handshake gives the better error.
  const probed = 'url' in upstream && introduction.modern ? await prefer2026().catch(() => undefined) : undefined
  if (probed) return probed
  // A command is not probed first, since that starts some servers twice and stalls others.
  const server = await connect(upstream, introduction, 'legacy').catch((error: unknown) => {
    if (!(error instanceof ProtocolError) || error.code !== ProtocolErrorCode.UnsupportedProtocolVersion) throw error
    return prefer2026()
  })
  const better = isStateless2025(server) ? await prefer2026().catch(() => undefined) : undefined
  if (better) await server.close()
  return better ?? server
}

export async function connectServer(upstream: Upstream, introduction: Introduction): Promise<Client> {
  try {
    return await negotiate(upstream, introduction)
  } catch (error) {
    if ('url' in upstream) throw new Error(`could not be used as an MCP server: ${messageOf(error)}`)
    const why =
      (error as NodeJS.ErrnoException).code === 'ENOENT'
        ? "no such command. Give its absolute path, since a client's PATH may differ from your shell's."
        : messageOf(error)
    throw new Error(`could not be started as an MCP server: ${why}`)
  }
}
