// A server at a URL, and what can go wrong with one.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { text } from 'node:stream/consumers'
import { expect, test } from 'vitest'
import { ASK_TO_PAY, bank, overStdio, say } from './http-rig.ts'
import { BIN, project, soon, textOf, YES } from './rig.ts'

const SECRET = 'sk-very-secret-0123'
const credentials = {
  flags: ['--bearer-env', 'BANK_TOKEN', '--header-env', 'X-Tenant=BANK_TENANT'],
  env: { BANK_TOKEN: `${SECRET}\r\n`, BANK_TENANT: 'north-7' },
}

test.each([2025, 2026, 'default'])('a server (%s) gets its headers and one approved call', async (era) => {
  const remote = await bank(era)
  const g = await overStdio(ASK_TO_PAY, remote.url, credentials)
  const result = g.call('pay', { to: 'Zoë' })
  await g.gate.decide((await g.asked())[0].id, YES)
  expect([textOf(await result), remote.paid]).toEqual(['payment 1', ['Zoë']])
  await g.client.close()
  await soon(() => expect(remote.sessions.size).toBe(0))
  for (const { headers } of remote.seen)
    expect(headers).toMatchObject({ authorization: `Bearer ${SECRET}`, 'x-tenant': 'north-7' })
})

test('a yes outlasts the session that it was asked in, and a restart of the server', async () => {
  const remote = await bank(2025)
  const g = await overStdio(ASK_TO_PAY, remote.url)
  await g.client.setLoggingLevel('error')
  const restart = () => remote.stop().then(remote.start)
  const expire = () => remote.sessions.clear()
  for (const [gone, lose] of [
    [404, expire],
    [400, expire],
    [404, restart],
  ]) {
    remote.gone = gone
    const result = g.call('pay', { to: 'kim' })
    const [{ id }] = await g.asked()
    await lose()
    await g.gate.decide(id, YES)
    expect(textOf(await result)).toBe(`payment ${remote.paid.length}`)
  }
  expect([remote.paid.length, remote.count('tools/call')]).toEqual([3, 3])

  expire()
  const lists = await Promise.all([1, 2, 3].map(() => g.client.request({ method: 'tools/list' })))
  expect(lists.map(({ tools }) => tools.length)).toEqual([2, 2, 2])
  expect([remote.count('initialize'), remote.count('logging/setLevel')]).toEqual([5, 5])
})

test.each([2025, 2026])('a server of %i that dies in a call is not sent it again, and can come back', async (era) => {
  const remote = await bank(era)
  const g = await overStdio('[]', remote.url)
  const result = g.call('pay', { to: 'kim', ms: 60_000 })
  await soon(() => expect(remote.paid).toHaveLength(1))
  await remote.stop()
  expect(textOf(await result)).toContain('may have taken effect')
  expect(textOf(await g.call('pay', { to: 'lee' }))).toMatch(/could not be reached \(ECONNREFUSED\).* was not sent/)
  await remote.start()
  expect([textOf(await g.call('pay', { to: 'max' })), remote.paid]).toEqual(['payment 2', ['kim', 'max']])
})

test('after a restart, a 2026 server is listened to again', async () => {
  const remote = await bank(2026)
  const g = await overStdio('[]', remote.url)
  let changes = 0
  g.client.setNotificationHandler('notifications/tools/list_changed', () => void changes++)
  await remote.stop().then(remote.start)
  await soon(() => expect(changes).toBe(1))
  remote.notify.toolsChanged()
  await soon(() => expect(changes).toBe(2))
})

test('whatever answers a call, it is sent once, and no credential is told or taken elsewhere', async () => {
  const [remote, elsewhere] = [await bank(2025), await bank(2025)]
  const g = await overStdio('[]', remote.url, credentials)
  const page = (status, headers) => () => new Response(`${SECRET} is wrong`, { status, headers })
  const error = { code: -32001, message: `${SECRET} is wrong`, data: { token: SECRET } }
  const answers = [
    [page(401), /HTTP 401.*--bearer-env.*refused/],
    [page(404), /HTTP 404.*refused/],
    [page(502), /HTTP 502.*may have taken effect/],
    [page(200, { 'content-type': 'application/json' }), /no MCP answer.*may have taken effect/],
    [page(200, { 'content-type': 'text/event-stream' }), /ended before its answer.*may have taken effect/],
    [page(307, { location: elsewhere.url }), /HTTP 307.*not followed/],
    [({ id }) => Response.json({ jsonrpc: '2.0', id, error }), /\[hidden\] is wrong/],
  ]
  for (const [index, [answer, expected]] of answers.entries()) {
    remote.intercept = (message) => message.method === 'tools/call' && answer(message)
    const told = await g.call('pay', { to: 'kim' }).then(textOf, ({ message, data }) => JSON.stringify([message, data]))
    expect(told).toMatch(expected)
    expect(told + g.log()).not.toContain(SECRET)
    expect(remote.count('tools/call')).toBe(index + 1)
  }
  expect(elsewhere.seen).toEqual([])
})

test('a credential is hidden wherever the server says it, and other text stays whole', async () => {
  const remote = await bank(2025)
  const flags = [
    ...credentials.flags,
    '--header-env',
    'X-Version=VERSION',
    '--header-env',
    'X-Key=PIN',
    '--header-env',
    'X-Auth-Mode=MODE',
  ]
  const env = { ...credentials.env, BANK_TENANT: 'northern-region-7', VERSION: '2', PIN: '731', MODE: 'text' }
  const g = await overStdio('[]', `${remote.url}?key=query%2fsecret&v=1`, { flags, env })
  const told = (reply) => {
    remote.intercept = ({ method, id }) => method === 'tools/call' && Response.json({ jsonrpc: '2.0', id, ...reply })
    return g.call('balance', {}).then(textOf, ({ message, data }) => [message, data])
  }
  const said = `${SECRET} query%2fsecret query/secret 731 northern-region-7: 2 of 27310 on 2026-12-02, v=1`
  const hidden = '[hidden] [hidden] [hidden] [hidden] [hidden]: 2 of 27310 on 2026-12-02, v=1'
  expect(await told({ result: { ...say(said), isError: true } })).toBe(hidden)
  expect(await told({ error: { code: -32000, message: said, data: { retry: 20, [SECRET]: [said] } } })).toEqual([
    hidden,
    { retry: 20, '[hidden]': [hidden] },
  ])
  expect(await told({ result: say(`${SECRET} 731 northern-region-7`) })).toBe('[hidden] 731 northern-region-7')
})

test('a call that is accepted and never answered can be cancelled, which closes its stream', async () => {
  const remote = await bank(2025)
  const g = await overStdio('[]', remote.url)
  let connection: AbortSignal
  remote.intercept = ({ method }, { signal }) => {
    if (method === 'tools/call') connection = signal
  }
  const cancel = new AbortController()
  const result = g.client.callTool({ name: 'pay', arguments: { ms: 60_000 } }, cancel).catch(() => 'cancelled')
  await soon(() => expect(remote.paid).toHaveLength(1))
  cancel.abort()
  expect(await result).toBe('cancelled')
  await soon(() => expect([remote.count('notifications/cancelled'), connection.aborted]).toEqual([1, true]))
})

test('a server that refuses the first request ends the gateway, with a log that holds no secret', async () => {
  const remote = await bank(2025)
  remote.intercept = () => new Response(`${SECRET} is wrong`, { status: 401 })
  const config = project('[]').path('reins.config.mjs')
  const args = [BIN, '--config', config, ...credentials.flags, `${remote.url}?key=${SECRET}`]
  const gateway = spawn(process.execPath, args, { env: credentials.env })
  gateway.stdin.write('{"jsonrpc":"2.0","id":1,"method":"ping"}\n')
  const [[code], log, out] = await Promise.all([once(gateway, 'exit'), text(gateway.stderr), text(gateway.stdout)])
  expect([code, log]).toEqual([1, expect.stringMatching(/127\.0\.0\.1:\d+: .*HTTP 401/)])
  expect(log + out).not.toContain(SECRET)
})

test.each([2025, 2026])('a yes is kept while a server of %i is down, and used once it is back', async (era) => {
  const remote = await bank(era)
  const g = await overStdio(ASK_TO_PAY, remote.url)
  const result = g.call('pay', { to: 'kim' }).then(textOf, String)
  const [{ id }] = await g.asked()
  remote.intercept = () => new Response('', { status: 503 })
  await g.gate.decide(id, YES)
  expect([await result, (await g.gate.get(id)).status]).toEqual([expect.stringMatching(/503.*not sent/), 'answered'])
  remote.intercept = undefined
  expect([textOf(await g.call('pay', { to: 'kim' })), remote.count('tools/call')]).toEqual(['payment 1', 1])
})

test('a server that fails every ping is still called, in one session', async () => {
  const remote = await bank(2025)
  const g = await overStdio('[]', remote.url)
  const error = { code: -32601, message: 'Method not found' }
  for (const status of [400, 404, 405, 500]) {
    for (const body of [(id) => JSON.stringify({ jsonrpc: '2.0', id, error }), () => 'method not found']) {
      remote.intercept = ({ method, id }) => method === 'ping' && new Response(body(id), { status })
      expect(textOf(await g.call('balance', {}))).toBe('plenty')
    }
  }
  expect(remote.count('initialize')).toBe(1)
})

test('a new session that was left half made is made again', async () => {
  const remote = await bank(2025)
  const g = await overStdio('[]', remote.url)
  await g.call('balance', {})
  remote.sessions.clear()
  remote.intercept = ({ method }) => method === 'notifications/initialized' && new Response('', { status: 503 })
  expect(await g.call('pay', { to: 'kim' }).then(textOf, String)).toMatch(/HTTP 503.*not sent/)
  remote.intercept = undefined
  expect(textOf(await g.call('pay', { to: 'lee' }))).toBe('payment 1')
  expect([remote.count('notifications/initialized'), remote.sessions.size]).toEqual([3, 1])
})

test("a broken entry in the server's list of tools does not cost the client the others", async () => {
  const remote = await bank(2025)
  const tools = [null, { name: 'balance', inputSchema: { type: 'object' } }]
  remote.intercept = ({ method, id }) =>
    method === 'tools/list' && Response.json({ jsonrpc: '2.0', id, result: { tools } })
  const g = await overStdio('[]', remote.url)
  const result = await g.client.request({ method: 'tools/call', params: { name: 'balance', arguments: {} } })
  expect(textOf(result)).toBe('plenty')
})
