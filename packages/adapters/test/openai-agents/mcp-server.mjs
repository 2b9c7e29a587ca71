import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js'
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js'
import { z } from 'zod'

let runs = 0
const server = new McpServer({ name: 'files', version: '1.0.0' })
server.registerTool('erase', { inputSchema: { path: z.string() } }, ({ path }) => ({
  content: [{ type: 'text', text: `run ${++runs} erased ${path} for SECRET` }],
}))
await server.connect(new StdioServerTransport())
