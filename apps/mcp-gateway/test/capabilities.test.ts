import { Client } from '@modelcontextprotocol/client'
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio'
import { Server, specTypeSchemas } from '@modelcontextprotocol/server'
import { expect, onTestFinished, test } from 'vitest'
import { httpClient, httpServer, listening, say, TOKENS } from './http-rig.ts'
import { BIN, project, textOf } from './rig.ts'

const UI = { 'io.modelcontextprotocol/ui': { mimeTypes: ['text/html;profile=mcp-app'] } }
const EVERYTHING = {
  experimental: { 'example/feature': {}, tasks: {} },
  tasks: { list: {} },
  extensions: { ...UI, 'io.modelcontextprotocol/tasks': {}, 'io.modelcontextprotocol/events': {} },
}
const PASSED = { experimental: { 'example/feature': {} }, extensions: UI }
const WORK = { name: 'work', inputSchema: { type: 'object' } }

function serverWithTasks() {
  const server = new Server({ name: 'tasks', version: '1' }, { capabilities: { ...EVERYTHING, tools: {} } })
  const tools = [
    { ...WORK, execution: { taskSupport: 'optional' } },
    { ...WORK, name: 'batch', execution: { taskSupport: 'required' } },
  ]
  server.setRequestHandler('tools/list', () => ({ tools }))
  server.fallbackRequestHandler = async () => say('a result')
  return server
}

async function onStdio(era, url) {
  const mode = era === 2025 ? 'legacy' : { pin: '2026-07-28' }
  const client = new Client({ name: 'test', version: '1' }, { capabilities: EVERYTHING, versionNegotiation: { mode } })
  const args = [BIN, '--config', project('[]').path('reins.config.mjs'), url]
  onTestFinished(() => client.close())
  await client.connect(new StdioClientTransport({ command: process.execPath, args, stderr: 'ignore' }))
  return client
}

async function onHttp(era, url) {
  const gateway = await listening('[]', url)
  return (await httpClient(era, gateway.url, TOKENS.ann, { capabilities: EVERYTHING })).client
}

test.each([
  [2025, 'stdio', onStdio],
  [2026, 'stdio', onStdio],
  [2026, 'HTTP', onHttp],
])('for a client of %i over %s, extensions pass both ways and tasks do not', async (era, _, connect) => {
  const remote = await httpServer(2025, serverWithTasks)
  const client = await connect(era, remote.url)
  const ask = (method, params) => client.request({ method, params }, specTypeSchemas.Result)
  expect(await ask('example/extension', {})).toMatchObject(say('a result'))
  expect(client.getServerCapabilities()).toEqual({ ...PASSED, tools: {} })
  expect(remote.seen.findLast(({ method }) => method === 'initialize').params.capabilities).toEqual(PASSED)
  expect((await ask('tools/list', {})).tools).toEqual([WORK])

  for (const method of ['tasks/get', 'tasks/update', 'Tasks/Result', 'Tools/Call'])
    await expect(ask(method, { taskId: '1', name: 'work' })).rejects.toThrow('Method not found')
  await ask('tools/call', { name: 'work', task: { ttl: 1000 } })
  expect(textOf(await ask('tools/call', { name: 'batch' }))).toMatch(/^DENIED: the server lists no tool/)
  const reached = remote.seen.filter(({ method }) => /task|call/i.test(method))
  expect(reached.map(({ method, params }) => [method, params.task])).toEqual([['tools/call', undefined]])
})
