// Connects to the server behind the gateway: a command that it starts, or a URL.
import { setTimeout as sleep } from 'node:timers/promises'
import {
  Client,
  type ClientCapabilities,
  type Implementation,
  type McpSubscription,
  ProtocolError,
  ProtocolErrorCode,
  type Transport,
} from '@modelcontextprotocol/client'
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio'
import { logError, messageOf } from './log.ts'
import type { RemoteServer } from './remote/address.ts'
import { RemoteTransport } from './remote/transport.ts'

export type Upstream = { readonly command: string; readonly args: string[] } | RemoteServer

const LISTEN_AGAIN_MS = 1000

/** Some services put a key in the path or the query, so a URL is named by its origin. */
export const nameOf = (upstream: Upstream): string => ('url' in upstream ? upstream.url.origin : upstream.command)

/** Rejects, in words for the model, if a call could not be sent now. Await it before a yes is spent on one. */
export async function checkReachable({ transport }: Client): Promise<void> {
  if (transport instanceof RemoteTransport) await transport.check()
}

function transportTo(upstream: Upstream): Transport {
  if ('url' in upstream) return new RemoteTransport(upstream)
  return new StdioClientTransport({ ...upstream, env: process.env as Record<string, string> })
}

/** A 2026 server tells of changes only on request, and over HTTP that stream ends whenever the server restarts. */
async function followChanges(client: Client): Promise<void> {
  const { tools, prompts, resources } = client.getServerCapabilities() ?? {}
  const filter = {
    toolsListChanged: tools?.listChanged,
    promptsListChanged: prompts?.listChanged,
    resourcesListChanged: resources?.listChanged,
  }
  async function keepUp(first: McpSubscription): Promise<void> {
    await first.closed
    while (client.transport) {
      await sleep(LISTEN_AGAIN_MS)
      const subscription = await client.listen(filter).catch(() => undefined)
      if (!subscription) continue
      await client.fallbackNotificationHandler?.({ method: 'notifications/tools/list_changed' }).catch(logError)
      await subscription.closed
    }
  }
  if (Object.values(filter).some(Boolean)) void keepUp(await client.listen(filter))
}

/** `prepare` sets the client's handlers before the server can send anything. */
export async function connectServer(
  upstream: Upstream,
  identity: Implementation,
  capabilities: ClientCapabilities,
  prepare: (client: Client) => void,
): Promise<Client> {
  async function connect(mode: 'legacy' | 'auto'): Promise<Client> {
    const client = new Client(identity, { capabilities, versionNegotiation: { mode } })
    prepare(client)
    try {
      await client.connect(transportTo(upstream))
      if (client.getProtocolEra() === 'modern') await followChanges(client)
      return client
    } catch (error) {
      await client.close()
      throw error
    }
  }
  try {
    // The 2025 handshake goes first, since probing for 2026 starts some servers twice and stalls others.
    return await connect('legacy').catch((error: unknown) => {
      if (!(error instanceof ProtocolError) || error.code !== ProtocolErrorCode.UnsupportedProtocolVersion) throw error
      return connect('auto')
    })
  } catch (error) {
    if ('url' in upstream) throw new Error(`could not be used as an MCP server: ${messageOf(error)}`)
    const why =
      (error as NodeJS.ErrnoException).code === 'ENOENT'
        ? "no such command. Give its absolute path, since a client's PATH may differ from your shell's."
        : messageOf(error)
    throw new Error(`could not be started as an MCP server: ${why}`)
  }
}
