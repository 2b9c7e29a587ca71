// A real server behind a loopback proxy that can stop passing its replies on.
import { once } from 'node:events'
import { connect, createServer } from 'node:net'
import { beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest'
import { available, startPostgres } from '../../../tooling/services.ts'
import { postgresStore } from '../src/postgres.ts'
import { gateOn, refund } from './refunds.ts'

/** A connection stalls for good once a request matches `stallOn`. That request still reaches the server. */
async function stallingProxy(target) {
  const url = new URL(target)
  const port = Number(url.port)
  const proxy = { stallOn: undefined, links: [], url: '' }
  const server = createServer({ allowHalfOpen: true }, (client) => {
    const upstream = connect(port, '127.0.0.1')
    const link = { client, upstream, stalled: false, dropped: false }
    proxy.links.push(link)
    client.on('data', (request) => {
      link.stalled ||= proxy.stallOn?.test(request.toString('latin1')) ?? false
      upstream.write(request)
    })
    upstream.on('data', (reply) => link.stalled || client.write(reply))
    upstream.on('error', () => client.destroy())
    for (const event of ['end', 'error']) client.on(event, () => Object.assign(link, { dropped: true }))
  }).listen(0, '127.0.0.1')
  await once(server, 'listening')
  onTestFinished(() => {
    for (const { client, upstream } of proxy.links) for (const socket of [client, upstream]) socket.destroy()
    server.close()
  })
  url.port = server.address().port
  return Object.assign(proxy, { url: url.href })
}

describe.runIf(available('postgres'))('when replies stop', () => {
  let server = {}
  beforeAll(async () => {
    server = await startPostgres()
    return server.stop
  })

  async function open(queryTimeoutMs) {
    const proxy = await stallingProxy(await server.database())
    const store = postgresStore(`${proxy.url}?query_timeout=${queryTimeoutMs}`)
    onTestFinished(() => store.close())
    return { proxy, store }
  }
  const NO_TIMEOUT = 3_600_000
  const messageOf = (work) => work.then(String, ({ message }) => message)

  test('a stalled connection is dropped after the time-out, and its write is found on the next', async () => {
    const { proxy, store } = await open(1500)
    await store.get('key')
    proxy.stallOn = /reins_insert/
    await expect(store.put('key', 'value', undefined, ['a'])).rejects.toThrow(/timeout/)
    expect(await store.list({ prefix: '', limit: 2 })).toMatchObject([{ entry: 'a', value: 'value' }])
    await vi.waitFor(() => expect(proxy.links.map(({ dropped }) => dropped)).toEqual([true, false]))
  })

  test('an abort ends the wait for a stalled claim, and nothing runs', async () => {
    const { proxy, store } = await open(NO_TIMEOUT)
    const gate = gateOn(store)
    const tool = vi.fn()
    const { approval } = await refund(gate, 1, tool)
    await gate.decide(approval.id, { response: true, by: 'approver' })
    const abort = new AbortController()
    const run = await gate.open({ sessionId: 'session-1', invocationId: 'first', signal: abort.signal })
    proxy.stallOn = /"running"/
    const resuming = messageOf(run.execute(approval.toolUse, tool))
    await vi.waitUntil(() => proxy.links.some(({ stalled }) => stalled))
    abort.abort()
    expect(await resuming).toMatch(/aborted while the store was not answering/)
    expect(tool).not.toHaveBeenCalled()
  })

  test('set-up whose reply was lost is finished by the next operation', async () => {
    const { proxy, store } = await open(1500)
    proxy.stallOn = /CREATE TABLE/
    await expect(store.get('key')).rejects.toThrow(/timeout/)
    expect(await store.put('key', 'value', undefined)).toBeDefined()
  })

  test('closing fails stalled queries and those queued behind them, and drops every connection', async () => {
    const { proxy, store } = await open(NO_TIMEOUT)
    await store.get('key')
    proxy.stallOn = /reins_get/
    // Reads of these keys share no query, so they fill the pool.
    const gets = Array.from({ length: 15 }, () => messageOf(store.get('clé')))
    gets.push(messageOf(store.get('one')), messageOf(store.get('two')))
    await vi.waitUntil(() => proxy.links.filter(({ stalled }) => stalled).length === 10, { timeout: 10_000 })
    await Promise.all([store.close(), store.close()])
    for (const message of await Promise.all(gets)) expect(message).toMatch(/closed before the server answered/)
    await vi.waitUntil(() => proxy.links.every(({ dropped }) => dropped))
    await expect(store.get('key')).rejects.toThrow(/is closed/)
  })

  test('closing ends a connection that stalled while it was opening', async () => {
    const { proxy, store } = await open(NO_TIMEOUT)
    proxy.stallOn = /user/
    const get = messageOf(store.get('key'))
    await store.close()
    expect(await get).toMatch(/closed before the server answered/)
    await vi.waitFor(() => expect(proxy.links).toMatchObject([{ dropped: true }]))
  })

  test('closing lets healthy queries finish, queued ones too', async () => {
    const { proxy, store } = await open(NO_TIMEOUT)
    await store.get('key')
    const puts = Array.from({ length: 15 }, (_, at) => store.put(`${at}`, 'value', undefined))
    await new Promise(setImmediate)
    await store.close()
    expect(new Set(await Promise.all(puts)).size).toBe(15)
    await vi.waitUntil(() => proxy.links.every(({ dropped }) => dropped))
  })
})
