// Many clients over HTTP. The gateway is its own process, so an answer from a test goes through the store.
import { request } from 'node:http'
import { text } from 'node:stream/consumers'
import { describe, expect, test } from 'vitest'
import { ASK_TO_PAY, bank, fixtureCommand, httpClient, listening, TOKENS } from './http-rig.ts'
import { project, soon, textOf, YES } from './rig.ts'

const ONE_EACH = "[budget({ tools: '*', amount: () => 1, max: 1, per: 'session' })]"
const clientInfo = { name: 'raw', version: '1' }
const HELLO = { method: 'initialize', params: { protocolVersion: '2025-11-25', capabilities: {}, clientInfo } }

/** `fetch` would not send a Host of our choice. */
function post(url, token, message, headers = {}, method = 'POST') {
  const usual = { accept: 'application/json, text/event-stream', 'content-type': 'application/json' }
  const options = { method, headers: { ...usual, ...(token && { authorization: `Bearer ${token}` }), ...headers } }
  return new Promise((resolve, reject) => {
    request(url, options, async (response) => {
      resolve({ status: response.statusCode, headers: response.headers, body: await text(response) })
    })
      .on('error', reject)
      .end(typeof message === 'object' ? JSON.stringify({ jsonrpc: '2.0', id: 1, ...message }) : message)
  })
}

const sessionOf = async (url, token) => ({
  'mcp-session-id': (await post(url, token, HELLO)).headers['mcp-session-id'],
})
const ping = async (url, token, session) => (await post(url, token, { method: 'ping' }, session)).status
const statusOf = async ({ gate }, { id }) => (await gate.get(id)).status

describe.each([2025, 2026])('clients of %i', (era) => {
  test('two principals make the same call: a retry joins its own, and each yes or no is for one', async () => {
    const remote = await bank(era)
    const g = await listening(ASK_TO_PAY, remote.url, ['--bearer-env', 'SERVER_KEY'])
    const [ann, bob] = [await httpClient(era, g.url, TOKENS.ann), await httpClient(era, g.url, TOKENS.bob)]
    const timeOut = new AbortController()
    const first = ann.call('pay', { to: 'kim' }, { signal: timeOut.signal }).catch(() => 'gave up')
    const [anns] = await g.asked()
    timeOut.abort()
    expect(await first).toBe('gave up')
    const bobsResult = bob.call('pay', { to: 'kim' })
    const bobs = (await g.asked(2)).find(({ id }) => id !== anns.id)
    expect([anns.principal, bobs.principal, anns.sessionId === bobs.sessionId]).toEqual(['ann', 'bob', false])

    await g.gate.decide(anns.id, YES)
    expect(textOf(await ann.call('pay', { to: 'kim' }))).toBe('payment 1')
    expect(await statusOf(g, bobs)).toBe('pending')
    await g.gate.decide(bobs.id, { response: false, by: 'inbox' })
    expect(textOf(await bobsResult)).toMatch(/^CONFIRMATION_FAILED/)
    expect([remote.paid, await g.pending()]).toEqual([['kim'], []])
    expect(new Set(remote.seen.map(({ headers }) => headers.authorization))).toEqual(
      new Set(['Bearer the-key-of-the-gateway']),
    )
    for (const token of Object.values(TOKENS)) expect(JSON.stringify(remote.seen) + g.log()).not.toContain(token)
  })

  test('the result of an approved call outlasts a connection that drops without a word', async () => {
    const remote = await bank(2025)
    const g = await listening(ASK_TO_PAY, remote.url)
    let line = new AbortController()
    const breakable = (url, init) => fetch(url, { ...init, signal: line.signal })
    const ann = await httpClient(era, g.url, TOKENS.ann, { fetch: breakable })
    const held = Promise.withResolvers()
    remote.intercept = ({ method }) => method === 'tools/call' && held.promise
    ann.call('pay', { to: 'kim' }).catch(() => {})
    const [approval] = await g.asked()
    await g.gate.decide(approval.id, YES)
    await soon(() => expect(remote.count('tools/call')).toBe(1))
    line.abort()
    line = new AbortController()
    await ann.client.listTools()
    held.resolve()
    await soon(async () => expect(await statusOf(g, approval)).toBe('done'))
    expect([textOf(await ann.call('pay', { to: 'kim' })), remote.paid]).toEqual(['payment 1', ['kim']])
  })

  test('a form reaches a client that opens no stream of its own', async () => {
    const remote = await bank(2025)
    const g = await listening(ASK_TO_PAY, remote.url)
    const ann = await httpClient(era, g.url, TOKENS.ann, {
      elicit: () => ({ action: 'accept', content: { approve: true } }),
      fetch: async (url, init) => (init.method === 'GET' ? new Response(null, { status: 405 }) : fetch(url, init)),
    })
    expect([textOf(await ann.call('pay', { to: 'kim' })), remote.paid]).toEqual(['payment 1', ['kim']])
  })

  test("one client's command ends and another's goes on, with its notifications", async () => {
    const g = await listening('[]', fixtureCommand(project('[]').path('runs')))
    const [ann, bob] = [await httpClient(era, g.url, TOKENS.ann), await httpClient(era, g.url, TOKENS.bob)]
    const heard = []
    bob.client.fallbackNotificationHandler = async ({ method }) => void heard.push(method)
    if (era === 2026) await bob.client.listen({ toolsListChanged: true, resourceSubscriptions: ['note://1'] })
    else await bob.client.subscribeResource({ uri: 'note://1' })
    await bob.call('grow', {})
    expect(textOf(await ann.call('exit', {}))).toContain('may have taken effect')
    expect(textOf(await bob.call('late', {}))).toBe('late')
    await soon(() =>
      expect(heard.toSorted()).toEqual(['notifications/resources/updated', 'notifications/tools/list_changed']),
    )
    const again = await httpClient(era, g.url, TOKENS.ann)
    expect(textOf(await again.call('late', {}))).toMatch(/^DENIED: the server lists no tool/)
  })

  test('a signal cancels what waits, tells its client and ends the sessions with the server', async () => {
    const remote = await bank(2025)
    const g = await listening(ASK_TO_PAY, remote.url)
    const result = (await httpClient(era, g.url, TOKENS.ann)).call('pay', { to: 'kim' })
    const [approval] = await g.asked()
    expect(await g.stop()).toBe(0)
    expect(textOf(await result)).toContain('the MCP session ended')
    expect([await statusOf(g, approval), remote.sessions.size, remote.paid]).toEqual(['cancelled', 0, []])
  })
})

test("a 2026 client's count outlasts a new connection, a crash of its server and a pause", async () => {
  const g = await listening(ONE_EACH, fixtureCommand(project('[]').path('runs')))
  const callAnew = async (token, tool) => textOf(await (await httpClient(2026, g.url, token)).call(tool, {}))
  expect(await callAnew(TOKENS.ann, 'exit')).toContain('may have taken effect')
  expect(await callAnew(TOKENS.ann, 'exit')).toMatch(/^DENIED/)
  expect(await callAnew(TOKENS.bob, 'grow')).toBe('grown')

  const remote = await bank(2025)
  const brief = await listening(ONE_EACH, remote.url, ['--idle-seconds', '1'])
  const ann = await httpClient(2026, brief.url, TOKENS.ann)
  await ann.call('pay', { to: 'kim' })
  await soon(() => expect(remote.sessions.size).toBe(0))
  expect([textOf(await ann.call('pay', { to: 'lee' })), remote.paid]).toEqual([
    expect.stringMatching(/^DENIED/),
    ['kim'],
  ])
})

test('an edit reaches the server as a header too, and trust stays with its principal', async () => {
  const remote = await bank(2026)
  const g = await listening('[new HumanInTheLoop({ enableTrust: true })]', remote.url)
  const [ann, bob] = [await httpClient(2026, g.url, TOKENS.ann), await httpClient(2026, g.url, TOKENS.bob)]
  for (const answer of [{ input: { to: 'lee' } }, { response: 'trust' }]) {
    const result = ann.call('pay', { to: 'kim' })
    await g.gate.decide((await g.asked())[0].id, { ...YES, ...answer })
    await result
  }
  await ann.call('pay', { to: 'max' })
  bob.call('pay', { to: 'max' }).catch(() => {})
  expect([(await g.asked())[0].principal, remote.paid]).toEqual(['bob', ['lee', 'kim', 'max']])
  expect(remote.seen.flatMap(({ headers }) => headers['mcp-param-payee'] ?? [])).toEqual(remote.paid)
})

test('a 2026 client gets 404 for a method that the server does not know', async () => {
  const g = await listening('[]', (await bank(2026)).url)
  const { client } = await httpClient(2026, g.url, TOKENS.ann)
  await expect(client.request({ method: 'prompts/list' })).rejects.toMatchObject({ status: 404 })
})

test("a form that is filled in after its request's stream has closed counts for the retry", async () => {
  const remote = await bank(2025)
  const g = await listening(ASK_TO_PAY, remote.url)
  const forms = []
  const ann = await httpClient(2025, g.url, TOKENS.ann, { elicit: () => new Promise((fillIn) => forms.push(fillIn)) })
  const timeOut = new AbortController()
  const first = ann.call('pay', { to: 'kim' }, { signal: timeOut.signal }).catch(() => {})
  await soon(() => expect(forms).toHaveLength(1))
  timeOut.abort()
  await first
  await ann.client.listTools()
  forms[0]({ action: 'accept', content: { approve: true } })
  await g.asked(0)
  expect([textOf(await ann.call('pay', { to: 'kim' })), remote.paid, forms.length]).toEqual(['payment 1', ['kim'], 1])
})

test('only a known token, host and origin get as far as the server', async () => {
  const remote = await bank(2025)
  const site = 'https://app.example'
  const apps = ['vscode-file://vscode-app', 'chrome-extension://abcdef', 'tauri://localhost']
  const origins = [site, ...apps].flatMap((origin) => ['--allow-origin', `${origin.toUpperCase()}/`])
  const { url } = await listening('[]', remote.url, ['--allow-host', 'MCP.example', ...origins])
  const refused = [
    [401, undefined, HELLO],
    [401, `${TOKENS.ann}x`, HELLO],
    [401, undefined, HELLO, { authorization: TOKENS.ann }],
    [403, TOKENS.ann, HELLO, { host: 'other.example' }],
    [403, TOKENS.ann, HELLO, { origin: 'https://other.example' }],
    [403, TOKENS.ann, HELLO, { origin: 'http://127.0.0.1:1' }],
    [403, TOKENS.ann, HELLO, { origin: 'null' }],
    [403, TOKENS.ann, HELLO, { origin: 'chrome-extension://other' }],
    [403, TOKENS.ann, HELLO, { host: 'mcp.example:443', origin: 'http://mcp.example' }],
    [415, TOKENS.ann, HELLO, { 'content-type': 'text/plain' }],
    [413, TOKENS.ann, '', { 'content-length': 11 * 2 ** 20, connection: 'close' }],
    [400, TOKENS.ann, '{'],
    [400, TOKENS.ann, '{}'],
    [400, TOKENS.ann, '[]'],
    [400, TOKENS.ann, { method: 'tools/call', params: { name: 'pay' } }],
    [405, TOKENS.ann, HELLO, {}, 'PUT'],
  ]
  for (const [status, ...sent] of refused) expect([(await post(url, ...sent)).status, sent]).toEqual([status, sent])
  expect(remote.seen).toEqual([])
  expect((await post(url, TOKENS.ann, HELLO, { host: 'mcp.example' })).status).toBe(200)
  const proxied = { host: 'mcp.example:443', origin: 'https://mcp.example' }
  expect((await post(url, TOKENS.ann, HELLO, proxied)).status).toBe(200)
  for (const origin of [site, ...apps]) {
    const allowed = await post(url, TOKENS.ann, HELLO, { origin })
    expect([allowed.status, allowed.headers['access-control-allow-origin']]).toEqual([200, origin])
  }
  expect((await post(url, undefined, '', { origin: site }, 'OPTIONS')).status).toBe(204)
})

test("another token can neither use, listen to nor end a principal's session", async () => {
  const remote = await bank(2025)
  const { url } = await listening('[]', remote.url)
  const session = await sessionOf(url, TOKENS.ann)
  const pay = { method: 'tools/call', params: { name: 'pay', arguments: { to: 'bob' } } }
  for (const [message, method] of [
    [pay, 'POST'],
    ['', 'GET'],
    ['', 'DELETE'],
  ])
    expect((await post(url, TOKENS.bob, message, session, method)).status).toBe(404)
  expect([await ping(url, TOKENS.ann, session), remote.paid]).toEqual([200, []])
  await post(url, TOKENS.ann, '', session, 'DELETE')
  expect(await ping(url, TOKENS.ann, session)).toBe(404)
  await soon(() => expect(remote.sessions.size).toBe(0))
})

test('at the limit an idle session gives way, one in use does not, and other principals do not notice', async () => {
  const remote = await bank(2025)
  const g = await listening(ASK_TO_PAY, remote.url, ['--max-sessions', '1'])
  const idle = await sessionOf(g.url, TOKENS.ann)
  const ann = await httpClient(2025, g.url, TOKENS.ann)
  expect(await ping(g.url, TOKENS.ann, idle)).toBe(404)
  ann.call('pay', { to: 'kim' }).catch(() => {})
  await g.asked()
  expect([(await post(g.url, TOKENS.ann, HELLO)).status, (await post(g.url, TOKENS.bob, HELLO)).status]).toEqual([
    429, 200,
  ])
  await soon(() => expect(remote.sessions.size).toBe(2))
})

test('a session whose client has gone is closed with its questions, and one that waits is kept', async () => {
  const remote = await bank(2025)
  const g = await listening(ASK_TO_PAY, remote.url, ['--idle-seconds', '2'])
  const bobsResult = (await httpClient(2025, g.url, TOKENS.bob)).call('pay', { to: 'lee' })
  const ann = await httpClient(2025, g.url, TOKENS.ann)
  ann.call('pay', { to: 'kim' }).catch(() => {})
  await g.asked(2)
  await ann.client.close()
  const [bobs] = await g.asked(1)
  await g.gate.decide(bobs.id, YES)
  expect([textOf(await bobsResult), remote.paid]).toEqual(['payment 1', ['lee']])
})

test.each([2025, 2026])('a client of %i is told that the server is down, and served once it is up', async (era) => {
  const remote = await bank(2025)
  const g = await listening('[]', remote.url, ['--no-auth', '--principal', 'me'])
  await remote.stop()
  await expect(httpClient(era, g.url)).rejects.toThrow(/could not reach its server|502/)
  await soon(() => expect(g.log()).toContain('ECONNREFUSED'))
  await remote.start()
  expect(textOf(await (await httpClient(era, g.url)).call('balance', {}))).toBe('plenty')
})
