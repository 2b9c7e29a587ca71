import { randomUUID } from 'node:crypto'
import { agentCoreHandler } from '@reins/adapters/agentcore'
import { BedrockAgent } from '@reins/adapters/bedrock'
import { confirm, createGate } from '@reins/core'
import { agentCoreMemoryStore } from '@reins/stores/agentcore-memory'
import { afterAll, beforeEach, describe, expect, test, vi } from 'vitest'
import { scriptedModel } from '../src/model/scripted-model.ts'
import { storeSuite } from '../src/store-suite.ts'
import { MEMORY_ID, memoryService } from './agentcore-memory-service.ts'

// Time passes only when the store waits or a test says so. So requests come as fast as they possibly can.
const clock = vi.hoisted(() => ({ now: 0 }))
vi.mock('node:timers/promises', () => ({
  async setTimeout(ms) {
    clock.now += ms
  },
}))
vi.spyOn(performance, 'now').mockImplementation(() => clock.now)

const service = memoryService()
const count = (name) => service.requests.filter((request) => request === name).length
let scope = {}
const connect = (options = {}) =>
  agentCoreMemoryStore({ ...scope, client: service.client({ maxAttempts: 1 }), ...options })

beforeEach(() => {
  scope = { memoryId: MEMORY_ID, actorId: 'tenant:shop/agent', sessionId: randomUUID() }
  Object.assign(service, { events: [], requests: [], throttle: 0, unacknowledged: 0, beforeCreate: undefined })
  Object.assign(service, { denied: undefined, duplicates: false, overQuota: [], onRequest: undefined })
})
afterAll(() => service.close())

describe('conformance within one process', () => {
  for (const { name, run } of storeSuite(connect)) test(name, run)
})

test('records are found behind pages of conversation events', async () => {
  const version = await connect().put('key', 'value', undefined)
  for (let turn = 0; turn < 250; turn++) {
    service.add({ ...scope, payload: [{ conversational: { role: 'USER', content: { text: 'Hello' } } }] })
  }
  service.requests = []
  expect(await connect().get('key')).toEqual({ value: 'value', version })
  expect(service.requests).toEqual(['list', 'list', 'list'])
})

test('another session or actor sees nothing, and an ARN names the same memory', async () => {
  await connect().put('key', 'value', undefined)
  expect(await connect({ sessionId: 'other' }).get('key')).toBeUndefined()
  expect(await connect({ actorId: 'other' }).get('key')).toBeUndefined()
  const memoryId = `arn:aws:bedrock-agentcore:us-east-1:123456789012:memory/${MEMORY_ID}`
  expect((await connect({ memoryId }).get('key')).value).toBe('value')
})

test('records are kept out of long-term memory', async () => {
  await connect().put('key', 'value', undefined)
  expect(service.events.map((event) => event.extractionMode)).toEqual(['SKIP'])
})

test('brief throttling is retried, and lasting throttling is an error', async () => {
  service.throttle = 1
  expect(await connect().put('key', 'value', undefined)).toBeDefined()
  service.throttle = 100
  await expect(connect().get('key')).rejects.toThrow(/ThrottledException/)
})

test('one approval through the endpoint takes a listing for each request and each write', async () => {
  const { client, modelId } = scriptedModel([{ calls: [{ name: 'pay' }] }, 'Paid.'], { transport: 'memory' })
  const run = vi.fn(() => 'paid')
  const tools = [{ name: 'pay', inputSchema: { type: 'object' }, run }]
  const handlers = [{ name: 'ask', beforeToolCall: () => confirm('Pay?') }]
  const endpoint = agentCoreHandler({
    gate: ({ sessionId }) => createGate({ handlers, store: connect({ sessionId }) }),
    agent: ({ sessionId }, gate) => new BedrockAgent({ gate, client, modelId, tools, sessionId }),
  })
  const [{ interrupt_id }] = (await endpoint.process({ prompt: 'Pay.' }, scope)).interrupts
  const reply = await endpoint.process({ responses: [{ interrupt_id, response: true }] }, scope)
  expect([reply.message, run.mock.calls.length]).toEqual(['Paid.', 1])
  expect(count('list')).toBe(2 + count('create'))
  expect(count('list')).toBeLessThan(20)
  expect(service.overQuota).toEqual([])
})

test('going over the quota is no error, even for a client that never retries', async () => {
  const version = await connect().put('key', 'value', undefined)
  const reads = await Promise.all(Array.from({ length: 50 }, () => connect().get('key')))
  expect(reads).toEqual(Array(50).fill({ value: 'value', version }))
  expect(service.overQuota).toContain('list')
})

test('writes stay within their quota', async () => {
  const store = connect()
  await Promise.all(Array.from({ length: 25 }, (_, key) => store.put(`${key}`, 'value', undefined)))
  expect([count('create'), service.overQuota]).toEqual([25, []])
})

test('reads that wait together share one listing, however slow', async () => {
  service.onRequest = () => {
    clock.now += 500
  }
  const store = connect()
  await Promise.all([store.get('a'), store.get('b'), store.list({ prefix: '', limit: 1 })])
  expect(service.requests).toEqual(['list'])
})

/** A store from a second copy of the module, which shares no queue with the first, as in another process. */
async function connectElsewhere() {
  vi.resetModules()
  const copy = await import('@reins/stores/agentcore-memory')
  return copy.agentCoreMemoryStore({ ...scope, client: service.client({ maxAttempts: 1 }) })
}

test('processes that take turns without a break see each other’s writes', async () => {
  const stores = [connect(), await connectElsewhere()]
  let version: string | undefined
  for (let turn = 0; turn < 6; turn++) {
    const [writer, other] = turn % 2 ? stores : stores.toReversed()
    const stale = (await other.get('key'))?.version
    expect(stale).toBe(version)
    version = await writer.put('key', `${turn}`, version)
    if (turn < 3) expect(await other.put('key', 'late', stale)).toBeUndefined()
  }
  expect(service.events).toHaveLength(6)
})

test('a write from a listing that has just gone stale does not win', async () => {
  await connect({ sessionId: 'elsewhere' }).put('key', 'theirs', undefined)
  const store = connect()
  await store.get('key')
  service.add({ ...service.events[0], ...scope })
  await expect(store.put('key', 'ours', undefined)).rejects.toMatchObject({ code: 'conflict' })
})

test('a write whose acknowledgement was lost is stored once', async () => {
  service.unacknowledged = 1
  const version = await connect({ client: service.client() }).put('key', 'value', undefined)
  expect(service.events).toHaveLength(1)
  expect(await connect().get('key')).toEqual({ value: 'value', version })
})

test('a repeated write that the service stores twice is not taken for a second writer', async () => {
  Object.assign(service, { unacknowledged: 1, duplicates: true })
  const version = await connect({ client: service.client() }).put('key', 'value', undefined, ['entry'])
  expect(service.events).toHaveLength(2)
  expect(await connect().list({ prefix: '', limit: 5 })).toEqual([
    { entry: 'entry', key: 'key', value: 'value', version },
  ])
})

test('a write that landed and was never acknowledged is found, and can be built on', async () => {
  const store = connect()
  await store.put('other', 'value', undefined)
  service.unacknowledged = 1
  await expect(store.put('key', 'one', undefined)).rejects.toMatchObject({ code: 'store_failed' })
  expect(await store.put('key', 'one', undefined)).toBeUndefined()
  const version = await store.put('key', 'two', (await store.get('key')).version)
  expect(await connect().get('key')).toEqual({ value: 'two', version })
})

test.each([
  ['list', 'ListEvents'],
  ['get', 'GetEvent'],
  ['create', 'CreateEvent'],
])('a denied %s names the permission', async (operation, action) => {
  const store = connect()
  await store.put('first', 'value', undefined)
  await connect().put('second', 'value', undefined)
  service.denied = operation
  await expect(store.put('third', 'value', undefined)).rejects.toThrow(`needs bedrock-agentcore:${action}.`)
})

test('a second writer is detected, and only the contested record is refused', async () => {
  await connect({ sessionId: 'elsewhere' }).put('key', 'theirs', undefined)
  await connect().put('calm', 'value', undefined)
  service.beforeCreate = () => service.add({ ...service.events[0], ...scope })
  await expect(connect().put('key', 'ours', undefined)).rejects.toThrow(/one writer per session/)
  await expect(connect().get('key')).rejects.toMatchObject({ code: 'conflict' })
  expect((await connect().get('calm')).value).toBe('value')
})

test('the largest record fits the quotas, and a larger one is refused unsent', async () => {
  expect(await connect().put('fits', 'x'.repeat(7_199_800), undefined)).toBeDefined()
  await expect(connect().put('over', 'x'.repeat(7_200_000), undefined)).rejects.toMatchObject({
    code: 'limit_exceeded',
  })
  expect(service.events).toHaveLength(1)
})

test.each([
  ['reins:2:e30=', /schema version 2/],
  ['reins:1:ew==', /damaged/],
])('the event %s is refused', async (blob, message) => {
  service.add({ ...scope, payload: [{ blob }] })
  await expect(connect().get('key')).rejects.toThrow(message)
})

test('a missing memory is an error, and no empty store', async () => {
  await expect(connect({ memoryId: 'missing-0123456789' }).get('key')).rejects.toThrow(/missing-0123456789.*not found/)
})

test.each([
  ['memoryId', 'approvals'],
  ['actorId', 'user@example.com'],
  ['actorId', 'a::b'],
  ['sessionId', 'a/b'],
  ['sessionId', 'x'.repeat(101)],
  ['sessionId', undefined],
])('a %s of %s is refused at set-up', (name, id) => {
  expect(() => connect({ [name]: id })).toThrow(name)
})
