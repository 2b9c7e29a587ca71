// Which protocol the gateway speaks to a server at a URL that knows both, and what each client keeps.
import { inputRequired, LOG_LEVEL_META_KEY, Server } from '@modelcontextprotocol/server'
import { expect, test } from 'vitest'
import { httpClient, httpServer, listening, overStdio, say, TOKENS } from './http-rig.ts'
import { soon, textOf } from './rig.ts'

const extensions = { 'io.modelcontextprotocol/ui': { mimeTypes: ['text/html'] } }
const FORM = { message: 'Name?', requestedSchema: { type: 'object', properties: { name: { type: 'string' } } } }

const TOOLS = {
  extensions: ({ envelope }) =>
    say(JSON.stringify(envelope?.['io.modelcontextprotocol/clientCapabilities'].extensions)),
  who: ({ inputResponses }) =>
    inputResponses?.who
      ? say(inputResponses.who.content.name)
      : inputRequired({ inputRequests: { who: inputRequired.elicit(FORM) } }),
  push: async ({ send }) => say((await send({ method: 'elicitation/create', params: FORM })).content.name),
  level: ({ envelope }) => say(String(envelope?.[LOG_LEVEL_META_KEY])),
}

function build(names = Object.keys(TOOLS)) {
  const capabilities = { tools: { listChanged: true }, resources: { subscribe: true }, logging: {} }
  const server = new Server({ name: 'dual', version: '1' }, { capabilities })
  const tools = names.map((name) => ({ name, inputSchema: { type: 'object' } }))
  server.setRequestHandler('tools/list', () => ({ tools }))
  server.setRequestHandler('tools/call', ({ params }, { mcpReq }) => TOOLS[params.name](mcpReq))
  return server
}

async function connect(era, kind) {
  const remote = await httpServer(kind, () => build())
  const g = await listening('[]', remote.url)
  const elicit = () => ({ action: 'accept', content: { name: 'Kim' } })
  return { remote, ...(await httpClient(era, g.url, TOKENS.ann, { capabilities: { extensions }, elicit })) }
}

test.each([
  [2026, 'default'],
  [2026, 'both'],
  [2025, 'default'],
])('a client of %i before the %s server passes its extensions and hears of changes', async (era, kind) => {
  const { remote, client, call } = await connect(era, kind)
  expect(JSON.parse(textOf(await call('extensions', {})))).toEqual(extensions)
  const heard = new Set()
  client.fallbackNotificationHandler = async ({ method }) => void heard.add(method)
  if (era === 2026) await client.listen({ toolsListChanged: true, resourceSubscriptions: ['note://1'] })
  else await client.subscribeResource({ uri: 'note://1' })
  await soon(() => {
    remote.notify.toolsChanged()
    remote.notify.resourceUpdated('note://1')
    expect([...heard].sort()).toEqual(['notifications/resources/updated', 'notifications/tools/list_changed'])
  })
})

test("a 2025 client keeps the server's questions, its log level and ping when the gateway speaks 2026", async () => {
  const { client, call } = await connect(2025, 'default')
  expect([textOf(await call('who', {})), textOf(await call('level', {}))]).toEqual(['Kim', 'debug'])
  await client.setLoggingLevel('error')
  expect([textOf(await call('level', {})), await client.ping()]).toEqual(['error', {}])
})

test('a 2025 client keeps its session with a server that gives one', async () => {
  const { remote, call } = await connect(2025, 'both')
  expect([textOf(await call('push', {})), remote.sessions.size]).toEqual(['Kim', 1])
})

test('a 2026 client reaches a 2025 server that fails the probe', async () => {
  const remote = await httpServer(2025, () => build())
  remote.intercept = ({ method }) => method === 'server/discover' && new Response('', { status: 500 })
  const { client } = await httpClient(2026, (await listening('[]', remote.url)).url, TOKENS.ann)
  expect((await client.listTools()).tools).toHaveLength(4)
})

test('a 2025 server without sessions cannot announce a change, so its tools are read for each call', async () => {
  let names = ['level']
  const remote = await httpServer('default', () => build(names))
  remote.intercept = ({ method }) => method === 'server/discover' && new Response('', { status: 400 })
  const g = await overStdio('[]', remote.url)
  expect(textOf(await g.call('level', {}))).toBe('undefined')
  names = []
  expect(textOf(await g.call('level', {}))).toMatch(/^DENIED: the server lists no tool/)
})
