import { inspect } from 'node:util'
import pg from 'pg'
import { beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest'
import { available, startPostgres } from '../../../tooling/services.ts'
import { postgresStore } from '../src/postgres.ts'

function open(urlOrPool) {
  const store = postgresStore(urlOrPool)
  onTestFinished(() => store.close())
  return store
}

function poolOn(connectionString) {
  const pool = new pg.Pool({ connectionString, max: 1 })
  onTestFinished(() => pool.end())
  return pool
}

test.each([
  undefined,
  '',
  'mysql://app:hunter2@127.0.0.1/app',
  'host=127.0.0.1 password=hunter2',
  'postgres://app:1/hunter2@127.0.0.1/app',
  'postgres://app:hunter2#x@127.0.0.1/app',
  'postgres://app:hunter2@127.0.0.1:port/app',
])('%j is refused without being quoted', async (url) => {
  const error = await (async () => postgresStore(url))().catch((thrown) => thrown)
  expect(error.code).toBe('invalid_config')
  expect(inspect(error)).not.toContain('hunter2')
})

test('a single client is refused', () => {
  expect(() => postgresStore(new pg.Client())).toThrow(/pg\.Pool/)
})

describe.runIf(available('postgres'))('on a server', () => {
  let server = {}
  beforeAll(async () => {
    server = await startPostgres()
    return server.stop
  })

  test('twelve stores make the tables at once', async () => {
    const url = await server.database()
    const puts = Array.from({ length: 12 }, (_, at) => open(url).put(`key-${at}`, 'value', undefined))
    expect(new Set(await Promise.all(puts)).size).toBe(12)
    expect((await poolOn(url).query('SELECT version FROM reins_schema')).rows).toEqual([{ version: 1 }])
  })

  test('a newer schema is refused by name, and a pool that was passed in stays open', async () => {
    const pool = poolOn(await server.database())
    const store = postgresStore(pool)
    await store.get('key')
    await store.close()
    await pool.query('UPDATE reins_schema SET version = 2')
    await expect(open(pool).get('key')).rejects.toThrow(/reins_schema has schema version 2.*Upgrade Reins/)
  })

  test('a role that cannot create tables uses those that exist', async () => {
    const url = await server.database()
    await open(url).get('key')
    await poolOn(url).query(`CREATE ROLE worker LOGIN; GRANT SELECT ON reins_schema TO worker;
      GRANT SELECT, INSERT, UPDATE ON reins_records TO worker; GRANT SELECT, INSERT, DELETE ON reins_entries TO worker`)
    const store = open(` ${url.replace('reins@', 'worker@')}\r\n`)
    expect(await store.put('key', 'two', await store.put('key', 'one', undefined, ['a']), ['b'])).toBeDefined()
  })

  test.each([
    ['SELECT', 'reins_schema'],
    ['SELECT', 'reins_records'],
    ['INSERT', 'reins_records'],
    ['UPDATE', 'reins_records'],
    ['SELECT', 'reins_entries'],
    ['INSERT', 'reins_entries'],
    ['DELETE', 'reins_entries'],
  ])('a missing %s on %s is named', async (privilege, table) => {
    const url = await server.database()
    const role = `no_${privilege}_${table}`.toLowerCase()
    await open(url).get('key')
    await poolOn(url).query(`CREATE ROLE ${role} LOGIN; GRANT ALL ON ALL TABLES IN SCHEMA public TO ${role};
      REVOKE ${privilege} ON ${table} FROM ${role}`)
    const store = open(url.replace('reins@', `${role}@`))
    const writes = store.put('key', 'one', undefined, ['a']).then((version) => store.put('key', 'two', version, ['b']))
    await expect(writes).rejects.toThrow(new RegExp(`table ${table}.*${privilege}[A-Z, and]* on ${table}`))
  })

  test.each([
    ['CREATE', () => 'SCHEMA public'],
    ['USAGE', () => 'SCHEMA public'],
    ['CONNECT', (url) => `DATABASE ${url.split('/').at(-1)}`],
  ])('a missing %s is named on first use', async (privilege, target) => {
    const url = await server.database()
    const role = `no_${privilege}`.toLowerCase()
    await poolOn(url).query(`CREATE ROLE ${role} LOGIN; REVOKE ${privilege} ON ${target(url)} FROM PUBLIC`)
    await expect(open(url.replace('reins@', `${role}@`)).get('key')).rejects.toThrow(privilege)
  })

  async function encodedAs(encoding) {
    const url = await server.database()
    const name = `${url.split('/').at(-1)}_encoded`
    await poolOn(url).query(`CREATE DATABASE ${name} ENCODING '${encoding}' TEMPLATE template0`)
    return open(`${url}_encoded`)
  }

  test.each([
    ['LATIN1', 'café', '€', 'lacks'],
    ['WIN1252', '5 €', '😀', 'lacks'],
    ['EUC_JP', '日本語', '¦', 'would change'],
    ['EUC_TW', '中文', '丄', 'could not give back'],
  ])('a %s database keeps %s, and is named for %s, which it %s', async (encoding, fits, unfit) => {
    const store = await encodedAs(encoding)
    const version = await store.put(fits, fits, undefined)
    const advice = new RegExp(`encoding is ${encoding}.*ENCODING 'UTF8'`)
    await expect(store.put(fits, unfit, version)).rejects.toThrow(advice)
    await expect(store.put(unfit, fits, undefined)).rejects.toThrow(advice)
    expect(await store.get(fits)).toEqual({ value: fits, version })
  })

  test('a key that the encoding lacks fails no read beside it', async () => {
    const store = await encodedAs('LATIN1')
    const version = await store.put('key', 'value', undefined)
    expect(await Promise.allSettled(['key', '€', 'absent'].map((key) => store.get(key)))).toMatchObject([
      { value: { value: 'value', version } },
      { status: 'rejected' },
      { status: 'fulfilled', value: undefined },
    ])
  })

  test('reads at the same time share a query, and each gets its own record', async () => {
    const pool = poolOn(await server.database())
    const store = open(pool)
    const keys = ['a', 'A', 'a ', '', 'NULL', '{a,b}', '"a"', 'a\\', "a'"]
    for (const key of keys) await store.put(key, `of ${key}`, undefined)
    const sent = vi.spyOn(pool, 'query')
    const found = await Promise.all(['absent', ...keys, 'a'].map((key) => store.get(key)))
    expect(found.map((record) => record?.value)).toEqual([undefined, ...keys.map((key) => `of ${key}`), 'of a'])
    expect(sent).toHaveBeenCalledTimes(1)
    expect(await Promise.all(Array.from({ length: 130 }, () => store.get('a')))).toEqual(Array(130).fill(found[1]))
    expect(sent).toHaveBeenCalledTimes(4)
  })

  test('a read sees a write that ended before it, although the answer to an earlier read is still on its way', async () => {
    const url = await server.database()
    const pool = poolOn(url)
    const store = open(pool)
    const version = await store.put('key', 'old', undefined)
    const [answered, released] = [Promise.withResolvers(), Promise.withResolvers()]
    const query = pool.query.bind(pool)
    vi.spyOn(pool, 'query').mockImplementationOnce(async (sent) => {
      const answer = await query(sent)
      answered.resolve()
      await released.promise
      return answer
    })
    const early = store.get('key')
    await answered.promise
    await open(url).put('key', 'new', version)
    expect(await store.get('key')).toMatchObject({ value: 'new' })
    released.resolve()
    expect(await early).toMatchObject({ value: 'old' })
  })

  test('a SQL_ASCII database keeps any text', async () => {
    const store = await encodedAs('SQL_ASCII')
    const version = await store.put('é€😀', '日本語😀', undefined, ['a'])
    expect(await store.list({ prefix: '', limit: 1 })).toEqual([
      { entry: 'a', key: 'é€😀', value: '日本語😀', version },
    ])
  })

  test('an encoding that the driver cannot speak is named', async () => {
    await expect((await encodedAs('MULE_INTERNAL')).get('key')).rejects.toThrow('MULE_INTERNAL')
  })

  test('idle stores outlive a restart, and one first used while the server is down recovers', async () => {
    const url = await server.database()
    const [owned, borrowed, late] = [open(url), open(poolOn(url)), open(url.replace('@', ':hunter2@'))]
    const version = await owned.put('key', 'value', undefined)
    await borrowed.get('key')
    await server.restart(async () => {
      const error = await late.get('key').catch((thrown) => thrown)
      expect(error.message).toContain('ECONNREFUSED')
      expect(inspect(error)).not.toContain('hunter2')
    })
    for (const store of [owned, borrowed, late]) expect(await store.get('key')).toEqual({ value: 'value', version })
  })

  test("a password is masked in the server's own message", async () => {
    const url = (await server.database()).replace('@', ':hunter2@').replace(/\w+$/, 'hunter2')
    await expect(open(url).get('key')).rejects.toThrow('database "***" does not exist')
  })

  test.each([
    ['listing open records', (store) => store.list({ prefix: 'pending/', limit: 100 })],
    ['getting several records', (store) => Promise.all([1, 2, 3].map((at) => store.get(`open-${at}`)))],
  ])('%s reads a few pages, however many have finished', async (_, read) => {
    const pool = poolOn(await server.database())
    const store = open(pool)
    for (const at of [1, 2, 3]) await store.put(`open-${at}`, 'value', undefined, [`pending/${at}`])
    await pool.query(`INSERT INTO reins_records SELECT n, 'v', repeat('x', 200) FROM generate_series(1, 50000) n;
      INSERT INTO reins_entries SELECT 'ended/' || n, n FROM generate_series(1, 50000) n; ANALYZE`)
    const sent = vi.spyOn(pool, 'query')
    expect(await read(store)).toMatchObject(Array(3).fill({ value: 'value' }))
    const [{ text, values }] = sent.mock.lastCall
    const { rows } = await pool.query(`EXPLAIN (ANALYZE, BUFFERS, FORMAT JSON) ${text}`, values)
    const [{ Plan }] = rows[0]['QUERY PLAN']
    expect(Plan['Shared Hit Blocks'] + Plan['Shared Read Blocks']).toBeLessThan(40)
  })
})
