// The gateway's reading of a server's tool list. Only the server's side of the wire is scripted.
import { Client, InMemoryTransport } from '@modelcontextprotocol/client'
import { expect, onTestFinished, test, vi } from 'vitest'
import { Catalog } from '../src/catalog.ts'

const tool = (name, properties = {}) => ({ name, inputSchema: { type: 'object', properties } })
const page = (name, nextCursor) => ({ tools: [tool(name)], nextCursor })
const BAD_CURSOR = { error: { code: -32602, message: 'Invalid cursor' } }

/** `list` gets the cursor, the request's number from 1, and a function that announces a change. */
async function catalogOf(list) {
  const [near, far] = InMemoryTransport.createLinkedPair()
  const client = new Client({ name: 'test', version: '1' })
  const catalog = new Catalog(client)
  const cursors = []
  far.onmessage = ({ id, method, params }) => {
    if (id === undefined) return
    const hello = { ...params, capabilities: { tools: {} }, serverInfo: params.clientInfo }
    const result =
      method === 'initialize' ? hello : list(params.cursor, cursors.push(params.cursor), () => catalog.forget())
    if (result) far.send({ jsonrpc: '2.0', id, ...(result.error ? result : { result }) })
  }
  await client.connect(near)
  onTestFinished(() => client.close())
  return { catalog, cursors }
}

test.each([
  ['an empty cursor', (cursor) => (cursor === undefined ? page('a', '') : page('b')), 'ab', 2],
  ['an empty cursor that starts again', () => page('a', ''), 'a', 2],
  ['an empty cursor that is refused', (cursor) => (cursor === '' ? BAD_CURSOR : page('a', '')), 'a', 2],
  ['a null cursor', () => page('a', null), 'a', 1],
  ['a cursor that repeats for ever', (cursor) => page(cursor ? 'b' : 'a', 'x'), 'ab', 3],
  ['cursors in a circle', (cursor) => (cursor === 'x' ? page('b', 'y') : page('a', 'x')), 'ab', 3],
  ['one cursor for every page', (_, n) => page('abc'[n - 1], n < 3 ? 'next' : undefined), 'abc', 3],
  ['an empty page', (_, n) => [page('a', 'x'), { tools: null, nextCursor: 'y' }, page('b')][n - 1], 'ab', 3],
  ['entries that are no tools', () => ({ tools: [null, 5, 'a', [], {}, { name: 1 }, tool('a')] }), 'a', 1],
  ['a page whose tools are no list', (cursor) => (cursor ? page('a') : { tools: {}, nextCursor: 'x' }), 'a', 2],
  ['new cursors for ever', (_, n) => page('a', `${n}`), 'a', 1000],
])('a list with %s is read to its end', async (_, list, names, requests) => {
  const { catalog, cursors } = await catalogOf(list)
  const { tools } = await catalog.describe('a', {})
  expect([tools.map(({ name }) => name).join(''), cursors.length]).toEqual([names, requests])
})

test.each([
  ['a page that is out of date', page('removed')],
  ['a cursor that is void', BAD_CURSOR],
])('a change during a read, which leaves %s, is not lost', async (_, during) => {
  const { catalog, cursors } = await catalogOf((_, n, announce) => {
    if (n === 2) announce()
    return [page('removed', 'x'), during][n - 1] ?? page('added')
  })
  expect((await catalog.describe('removed', {})).invalid).toMatch(/lists no tool/)
  expect([(await catalog.describe('added', {})).invalid, cursors.length]).toEqual([undefined, 3])
})

test('a list that changes during every read serves the call, and is not kept', async () => {
  const { catalog } = await catalogOf((_, n, announce) => {
    announce()
    return page(n <= 3 ? 'a' : 'b')
  })
  expect((await catalog.describe('a', {})).invalid).toBeUndefined()
  expect((await catalog.describe('a', {})).invalid).toMatch(/lists no tool/)
})

test('a schema that was widened without a word refuses no call', async () => {
  const { catalog } = await catalogOf((_, n) => ({ tools: [tool('a', { v: { maximum: n } })] }))
  for (const v of [1, 2]) expect((await catalog.describe('a', { v })).invalid).toBeUndefined()
  expect((await catalog.describe('a', { v: 9 })).invalid).toMatch(/^INVALID_ARGUMENTS/)
})

test.each([
  [0, 2],
  [3_600_000, 1],
  [undefined, 1],
])('a list that is valid for %s ms is read %i times for two calls', async (ttlMs, reads) => {
  const { catalog, cursors } = await catalogOf(() => ({ ...page('a'), ttlMs }))
  for (const v of [1, 2]) await catalog.describe('a', { v })
  expect(cursors).toHaveLength(reads)
})

test('a read that the server never answers ends, and the next call reads again', async () => {
  const { catalog } = await catalogOf((_, n) => (n === 1 ? undefined : page('a')))
  vi.useFakeTimers()
  onTestFinished(() => vi.useRealTimers())
  const first = expect(catalog.describe('a', {})).rejects.toThrow(/timed out/)
  await vi.advanceTimersByTimeAsync(60_000)
  await first
  expect((await catalog.describe('a', {})).invalid).toBeUndefined()
})
