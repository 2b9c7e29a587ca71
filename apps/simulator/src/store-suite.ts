import assert from 'node:assert/strict'
import { randomUUID } from 'node:crypto'
import { type Awaitable, confirm, createGate, type Store } from '@reins/core'

export interface StoreCheck {
  readonly name: string
  /** Rejects with an assertion error if the store breaks this part of the contract. */
  run(): Promise<void>
}

type Connection = Store & { close?(): unknown }

/** `ns` starts every key and entry, so that checks can share a backend. */
type Check = (a: Store, b: Store, ns: string) => Promise<void>

const RACERS = 8

async function write(store: Store, ...args: Parameters<Store['put']>): Promise<string> {
  const version = await store.put(...args)
  assert.equal(typeof version, 'string', 'A put that expects the current version must resolve to the new one.')
  return version as string
}

async function read(store: Store, key: string): Promise<{ value: string; version: string } | undefined> {
  const record = await store.get(key)
  return record && { value: record.value, version: record.version }
}

async function entries(store: Store, prefix: string, after?: string, limit = 100): Promise<string[]> {
  return (await store.list({ prefix, after, limit })).map(({ entry }) => entry)
}

function race<T>(a: Store, b: Store, step: (store: Store, racer: number) => Promise<T>): Promise<T[]> {
  return Promise.all(Array.from({ length: RACERS }, (_, racer) => step(racer % 2 ? a : b, racer)))
}

const askingGate = (store: Store) =>
  createGate({ store, handlers: [{ name: 'ask', beforeToolCall: () => confirm('Refund?') }] })

const CHECKS: Record<string, Check> = {
  async 'a write is seen at once through another connection'(a, b, ns) {
    assert.equal(await b.get(ns), undefined)
    const first = await write(a, ns, 'one', undefined)
    assert.deepEqual(await read(b, ns), { value: 'one', version: first })
    const second = await write(b, ns, 'two', first)
    assert.deepEqual(await read(a, ns), { value: 'two', version: second })
  },

  async 'a write that expects another version changes neither record nor index'(a, b, ns) {
    const stale = await write(a, ns, 'one', undefined)
    const version = await write(a, ns, 'two', stale, [`${ns}kept`])
    for (const expected of [undefined, stale]) {
      assert.equal(await b.put(ns, 'refused', expected, [`${ns}refused`]), undefined)
    }
    assert.deepEqual(await read(a, ns), { value: 'two', version })
    assert.deepEqual(await entries(a, ns), [`${ns}kept`])
  },

  async 'a write that expects a version does not create a record'(a, b, ns) {
    const version = await write(a, `${ns}present`, 'one', undefined)
    assert.equal(await b.put(`${ns}absent`, 'two', version), undefined)
    assert.equal(await a.get(`${ns}absent`), undefined)
  },

  async 'a version never comes back, even when the value does'(a, b, ns) {
    const versions: string[] = []
    for (const value of ['x', 'x', 'y', 'x']) versions.push(await write(a, ns, value, versions.at(-1)))
    assert.equal(new Set(versions).size, versions.length)
    assert.equal(await b.put(ns, 'z', versions[0]), undefined)
  },

  async 'of racing writes exactly one wins, with its own index entries'(a, b, ns) {
    let expected: string | undefined
    for (let round = 0; round < 5; round++) {
      const versions = await race(a, b, (store, racer) => store.put(ns, `${racer}`, expected, [`${ns}${racer}`]))
      const winners = versions.flatMap((version, racer) => (version === undefined ? [] : [racer]))
      assert.equal(winners.length, 1, `${winners.length} of ${RACERS} racing writes won.`)
      expected = versions.find((version) => version !== undefined)
      assert.deepEqual(await read(a, ns), { value: `${winners[0]}`, version: expected })
      assert.deepEqual(await entries(b, ns), [`${ns}${winners[0]}`])
    }
  },

  async 'keys and values keep every character'(a, b, ns) {
    const texts = [
      ...['', 'a', 'A', 'a ', 'a/', 'a//b', '../a', '%61', '\u00e9', 'e\u0301', '\ufeffa', '🐎\u202e', '\r\n\t\u0001'],
      ...[`'"; -- \\ $1 ? * <&>`, '1e3', '{"b": 1.0, "a": 2}', '語'.repeat(600 - ns.length)],
    ]
    for (const [at, text] of texts.entries()) await write(a, ns + text, text, undefined, [`${ns}${100 + at}`])
    for (const text of texts) assert.equal((await b.get(ns + text))?.value, text)
    assert.deepEqual(
      (await b.list({ prefix: ns, limit: 100 })).map(({ key, value }) => [key, value]),
      texts.map((text) => [ns + text, text]),
    )
  },

  async 'a value of 5 MiB comes back whole'(a, b, ns) {
    const value = 'é語🐎-0123456789'.repeat((5 * 2 ** 20) / 20)
    await write(a, ns, value, undefined)
    assert.ok((await b.get(ns))?.value === value, 'The value came back changed.')
  },

  async 'a listing holds the latest value and version, once for each entry'(a, b, ns) {
    const index = [`${ns}a`, `${ns}b`, `${ns}a`]
    const version = await write(a, ns, 'two', await write(a, ns, 'one', undefined, index), index)
    assert.deepEqual(
      (await b.list({ prefix: ns, limit: 10 })).map((record) => [
        record.entry,
        record.key,
        record.value,
        record.version,
      ]),
      [`${ns}a`, `${ns}b`].map((entry) => [entry, ns, 'two', version]),
    )
  },

  async 'a write replaces the index entries, and a dropped one can return'(a, b, ns) {
    let version: string | undefined
    for (const names of [['a', 'b'], ['b', 'c'], [], ['a'], undefined]) {
      const index = names?.map((name) => ns + name)
      version = await write(a, ns, 'value', version, index)
      assert.deepEqual(await entries(b, ns), index ?? [])
    }
  },

  async 'entries are listed in byte order, within the prefix and past the cursor'(a, b, ns) {
    const names = ['b', 'a0', 'a/b', 'a', 'a-b', 'ab', 'a/', 'a//', 'a-', '10', '9', 'z'.repeat(200 - ns.length)]
    for (const name of names) await write(a, ns + name, name, undefined, [ns + name])
    const sorted = names.map((name) => ns + name).sort()
    for (const prefix of [ns.slice(0, -1), ns, `${ns}a`, `${ns}a/`, `${ns}c`]) {
      for (const after of [undefined, ns, `${ns}a`, `${ns}a-c`, `${ns}a/`, `${ns}b`]) {
        const expected = sorted.filter((entry) => entry.startsWith(prefix) && entry > (after ?? ''))
        assert.deepEqual(await entries(b, prefix, after), expected)
      }
    }
  },

  async 'only the last page is short, however many entries were dropped'(a, b, ns) {
    const all = Array.from({ length: 45 }, (_, at) => `${ns}${100 + at}`)
    const kept = all.filter((_, at) => at > 20 && at % 3 === 0)
    await write(a, ns, 'two', await write(a, ns, 'one', undefined, all), kept)
    for (let at = 0; at <= kept.length; at += 3) {
      assert.deepEqual(await entries(b, ns, kept[at - 1], 3), kept.slice(at, at + 3))
    }
  },

  async 'an approval resumed by many gates runs once, and never again after pruning'(a, b, ns) {
    let runs = 0
    const attempt = async (store: Store, resume?: string) => {
      const run = await askingGate(store).open({ sessionId: ns, invocationId: 'first' })
      return run.execute({ name: 'refund', toolUseId: 'call', input: { amount: 250 } }, () => ++runs, { resume })
    }
    const paused = await attempt(a)
    assert.ok(paused.kind === 'paused', 'The call did not pause.')
    const pending: string[] = []
    for await (const { id } of askingGate(b).pending({ sessionId: ns })) pending.push(id)
    assert.deepEqual(pending, [paused.approval.id])

    await askingGate(b).decide(paused.approval.id, { response: true, by: 'store-suite' })
    await race(a, b, (store) => attempt(store, paused.approval.id))
    assert.equal(runs, 1, `The tool ran ${runs} times.`)
    await askingGate(a).prune({ olderThanMs: 0 })
    assert.equal((await attempt(b)).kind, 'blocked')
    assert.equal(runs, 1, 'The tool ran again after pruning.')
  },

  async 'a session that is forgotten through another connection keeps no content'(a, b, ns) {
    const gate = askingGate(a)
    const run = await gate.open({ sessionId: ns, invocationId: 'first' })
    const paused = await run.execute({ name: 'refund', toolUseId: 'call', input: { card: 'secret' } }, () => {})
    assert.ok(paused.kind === 'paused', 'The call did not pause.')
    await gate.storeFor(ns).put(ns, 'secret', undefined)
    assert.equal(await createGate({ store: b, handlers: [] }).forget(ns), 1)
    for (const key of [ns, `call/${paused.approval.id}`])
      assert.doesNotMatch(String((await a.get(key))?.value), /secret/)
  },
}

/**
 * The contract of `Store`, as checks for any test runner. Each calls `connect` twice for two connections to one
 * backend, and closes those that have a `close`. Use a scratch backend: the checks leave records and prune approvals.
 */
export function storeSuite(connect: () => Awaitable<Connection>): StoreCheck[] {
  return Object.entries(CHECKS).map(([name, check]) => ({
    name,
    async run() {
      const opened: Connection[] = []
      try {
        for (let count = 0; count < 2; count++) opened.push(await connect())
        await check(...(opened as [Connection, Connection]), `suite-${randomUUID()}/`)
      } finally {
        await Promise.all(opened.map((connection) => connection.close?.()))
      }
    },
  }))
}
