import { randomUUID } from 'node:crypto'
import { agentCoreMemoryStore } from '@reins/stores/agentcore-memory'
import { afterAll, beforeEach, describe, expect, test } from 'vitest'
import { storeSuite } from '../src/store-suite.ts'
import { MEMORY_ID, memoryService } from './agentcore-memory-service.ts'

const service = memoryService()
let scope = {}
const connect = (options = {}) => agentCoreMemoryStore({ ...scope, client: service.client(), ...options })

beforeEach(() => {
  scope = { memoryId: MEMORY_ID, actorId: 'tenant:shop/agent', sessionId: randomUUID() }
  Object.assign(service, { events: [], requests: [], throttle: 0, unacknowledged: 0, beforeCreate: undefined })
  Object.assign(service, { denied: undefined, duplicates: false })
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
  await expect(connect({ client: service.client({ maxAttempts: 1 }) }).get('key')).rejects.toThrow(/ThrottledException/)
})

test('a write whose acknowledgement was lost is stored once', async () => {
  service.unacknowledged = 1
  const version = await connect().put('key', 'value', undefined)
  expect(service.events).toHaveLength(1)
  expect(await connect().get('key')).toEqual({ value: 'value', version })
})

test('a repeated write that the service stores twice is not taken for a second writer', async () => {
  Object.assign(service, { unacknowledged: 1, duplicates: true })
  const version = await connect().put('key', 'value', undefined, ['entry'])
  expect(service.events).toHaveLength(2)
  expect(await connect().list({ prefix: '', limit: 5 })).toEqual([
    { entry: 'entry', key: 'key', value: 'value', version },
  ])
})

test('a write that landed and was never acknowledged is found, and can be built on', async () => {
  const store = connect({ client: service.client({ maxAttempts: 1 }) })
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
