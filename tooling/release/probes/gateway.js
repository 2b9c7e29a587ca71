// Given the gateway's command, this is its client and prints what two calls come to. Otherwise it is the server behind it.
import { Client } from '@modelcontextprotocol/client'
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio'
import { McpServer } from '@modelcontextprotocol/server'
import { StdioServerTransport } from '@modelcontextprotocol/server/stdio'

const TOOLS = ['read_note', 'delete_note']
const info = { name: 'probe', version: '1' }
const [self, command] = process.argv.slice(1)

if (command) {
  const client = new Client(info)
  const args = ['--config', 'gateway.config.ts', '--', process.execPath, self]
  await client.connect(new StdioClientTransport({ command, args }))
  const results = await Promise.all(TOOLS.map((name) => client.callTool({ name, arguments: {} })))
  console.log(JSON.stringify(results.map(({ content }) => content[0].text)))
  await client.close()
} else {
  const server = new McpServer(info)
  for (const name of TOOLS) server.registerTool(name, {}, () => ({ content: [{ type: 'text', text: `${name} ran` }] }))
  await server.connect(new StdioServerTransport())
}
