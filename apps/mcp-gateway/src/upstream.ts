import {
  Client,
  type ClientCapabilities,
  type Implementation,
  ProtocolError,
  ProtocolErrorCode,
} from '@modelcontextprotocol/client'
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio'

export interface ServerCommand {
  readonly command: string
  readonly args: string[]
}

/** Starts the server. `prepare` sets the client's handlers before the server can send anything. */
export async function startServer(
  { command, args }: ServerCommand,
  identity: Implementation,
  capabilities: ClientCapabilities,
  prepare: (client: Client) => void,
): Promise<Client> {
  const connect = async (mode: 'legacy' | 'auto'): Promise<Client> => {
    const client = new Client(identity, { capabilities, versionNegotiation: { mode } })
    prepare(client)
    await client.connect(new StdioClientTransport({ command, args, env: process.env as Record<string, string> }))
    return client
  }
  try {
    // The 2025 handshake goes first, since probing for 2026 starts some servers twice and stalls others.
    return await connect('legacy')
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT')
      throw new Error("no such command. Give its absolute path, since a client's PATH may differ from your shell's.")
    if (!(error instanceof ProtocolError) || error.code !== ProtocolErrorCode.UnsupportedProtocolVersion) throw error
  }
  const client = await connect('auto')
  const { tools, prompts, resources } = client.getServerCapabilities() ?? {}
  await client.listen({
    toolsListChanged: tools?.listChanged,
    promptsListChanged: prompts?.listChanged,
    resourcesListChanged: resources?.listChanged,
  })
  return client
}
