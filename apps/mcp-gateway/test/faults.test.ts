// Calls that overlap, and clients, servers and stores that fail under a call.
import { rmSync, writeFileSync } from 'node:fs'
import { describe, expect, test, vi } from 'vitest'
import { Calls } from '../src/calls.ts'
import { ASK, connect, soon, textOf, untilRunning, YES } from './rig.ts'

const fixture = { server: 'fixture' }

describe.each([2025, 2026])('a client of %i', (era) => {
  test('identical calls that overlap share one question and one run', async () => {
    const g = await connect(era, ASK, fixture)
    const both = Promise.all([g.call('slow', { ms: 1 }), g.call('slow', { ms: 1 })])
    await g.gate.decide((await g.asked()).id, YES)
    expect([(await both).map(textOf), g.read('runs')]).toEqual([['slept', 'slept'], 'start\n'])
  })

  test('trust given in the form spares the next question, until it is revoked', async () => {
    const elicit = vi.fn(() => ({ action: 'accept', content: { approve: true, trust: true } }))
    const g = await connect(era, '[new HumanInTheLoop({ enableTrust: true })]', { ...fixture, elicit })
    for (const ms of [1, 2]) await g.call('slow', { ms })
    expect(elicit).toHaveBeenCalledTimes(1)
    expect(elicit.mock.calls[0][0].message).toMatch(/^Approve "slow"\?\n +Input/)
    const [trust] = await Array.fromAsync(g.gate.trusted())
    expect(trust.by).toBe('MCP client test')
    await g.gate.revokeTrust(trust.id)
    await g.call('slow', { ms: 3 })
    expect([elicit.mock.calls.length, g.read('runs')]).toEqual([2, 'start\n'.repeat(3)])
  })

  test("a server's crash under an approved call is told to the client and to the store", async () => {
    const g = await connect(era, ASK, fixture)
    const result = g.call('exit', {})
    const { id } = await g.gate.decide((await g.asked()).id, YES)
    expect(textOf(await result)).toMatch(/server ended.*may have taken effect/)
    expect((await g.gate.get(id)).status).toBe('done')
  })
})

test('an expired question, or an edit that breaks the schema, runs nothing', async () => {
  const g = await connect(2025, `${ASK}, approvalTtlMs: 2000`, fixture)
  const edited = g.call('slow', { ms: 1 })
  await g.gate.decide((await g.asked()).id, { ...YES, input: { ms: 'long' } })
  await expect.poll(async () => (await g.asked()).editProblem).toMatch(/ms: .*Expected "number"/)
  expect(textOf(await edited)).toMatch(/expired|in time/i)
  expect(g.read('runs')).toBeUndefined()
})

test('a call approved through `ask` outlasts its request, like any approved call', async () => {
  const g = await connect(2025, "[new HumanInTheLoop({ ask: async () => 'yes' })]", fixture)
  await expect(g.call('slow', { ms: 600 }, untilRunning())).rejects.toThrow()
  expect([textOf(await g.call('slow', { ms: 600 })), g.read('runs')]).toEqual(['slept', 'start\n'])
})

test('a question put through `ask` is withdrawn when the client leaves', async () => {
  const g = await connect(2025, '[new HumanInTheLoop({ ask: () => new Promise(() => {}) })]', fixture)
  g.call('slow', { ms: 1 }).catch(() => {})
  const { id } = await g.asked()
  await g.client.close()
  expect((await g.gate.get(id)).status).toBe('cancelled')
})

test('an approved call whose request went during the last check neither runs nor is left in doubt', async () => {
  const check = `async (e) => {
    if (e.replay) appendFileSync(here('checking'), 'x')
    while (e.replay && !existsSync(here('go'))) await new Promise((resolve) => setTimeout(resolve, 10))
    return confirm('Sure?')
  }`
  const g = await connect(2025, `[{ name: 'ask', beforeToolCall: ${check} }]`, fixture)
  const abort = new AbortController()
  g.call('slow', { ms: 1 }, { signal: abort.signal }).catch(() => {})
  const { id } = await g.gate.decide((await g.asked()).id, YES)
  await soon(() => expect(g.read('checking')).toBe('x'))
  abort.abort()
  await g.client.ping()
  writeFileSync(g.path('go'), '')
  await soon(async () => expect((await g.gate.get(id)).status).toBe('running'))
  await g.client.close()
  expect([(await g.gate.get(id)).status, g.read('runs')]).toEqual(['done', undefined])
})

test.each(['get', 'put'])('a store whose %s fails keeps the question and its answer for the retry', async (method) => {
  const store = `((real) => ({
    ...real,
    ${method}: (...args) => existsSync(here('down')) ? Promise.reject(new Error('disk on fire')) : real.${method}(...args),
  }))(sqliteStore(here('reins.db')))`
  const g = await connect(2025, `${ASK}, store: ${store}`, { ...fixture, store: false })
  const first = g.call('slow', { ms: 1 })
  const { id } = await g.asked()
  writeFileSync(g.path('down'), '')
  await g.gate.decide(id, YES)
  expect(textOf(await first)).toMatch(/^DENIED(?!.*fire)/)
  expect(g.read('runs')).toBeUndefined()
  rmSync(g.path('down'))
  expect([textOf(await g.call('slow', { ms: 1 }, { timeout: 10_000 })), g.read('runs')]).toEqual(['slept', 'start\n'])
})

test('a tool list that fails keeps the question and its answer for the retry', async () => {
  const g = await connect(2025, ASK, fixture)
  const first = g.call('slow', { ms: 1 }).catch((error) => error.message)
  const { id } = await g.asked()
  const changed = new Promise((resolve) => Object.assign(g.client, { fallbackNotificationHandler: resolve }))
  await Promise.all([g.call('grow', {}), changed])
  writeFileSync(g.path('runs-unlisted'), '')
  await g.gate.decide(id, YES)
  expect(await first).toMatch(/No list today/)
  rmSync(g.path('runs-unlisted'))
  expect([textOf(await g.call('slow', { ms: 1 }, { timeout: 10_000 })), g.read('runs')]).toEqual(['slept', 'start\n'])
})

test('a handler that fails on resume leaves no approved call behind', async () => {
  const g = await connect(2025, "[{ name: 'h', beforeToolCall: (e) => e.replay ? null.x : confirm('?') }]", fixture)
  const result = g.call('slow', { ms: 1 })
  const { id } = await g.gate.decide((await g.asked()).id, YES)
  expect(textOf(await result)).toMatch(/^DENIED/)
  expect([(await g.gate.get(id)).status, g.read('runs')]).toEqual(['cancelled', undefined])
})

test('arguments too deep to walk are refused, with the limit', async () => {
  // No client's SDK can send these.
  const deep = JSON.parse(`${'{"a":'.repeat(50_000)}1${'}'.repeat(50_000)}`)
  const result = await new Calls({}, {}, {}, false).handle({ name: 'slow', arguments: deep }, {})
  expect(textOf(result)).toMatch(/^INVALID_ARGUMENTS.*64 levels/)
})

test('past 256 abandoned calls, the oldest is withdrawn', async () => {
  const g = await connect(2026, ASK, { ...fixture, elicit: () => expect.unreachable() })
  for (let ms = 0; ms < 258; ms++) await g.call('slow', { ms }, { allowInputRequired: true })
  await soon(async () => {
    const waiting = (await g.pending()).map(({ toolUse }) => toolUse.input.ms)
    expect([waiting.length, Math.min(...waiting)]).toEqual([256, 2])
  })
})
