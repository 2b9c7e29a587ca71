import { readFileSync, statSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { setTimeout as sleep } from 'node:timers/promises'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { sqliteStore } from '../src/sqlite.ts'
import { GroupCommit } from '../src/sqlite-commit.ts'
import { LockQueue } from '../src/sqlite-lock.ts'
import { scratch } from './backends.ts'

function exec(path, sql) {
  const db = new DatabaseSync(path)
  db.exec(sql)
  db.close()
}

test('the file, its journal and a new folder are private to the user', async () => {
  const path = scratch('new folder/reins.db')
  const store = sqliteStore(path)
  await store.put('key', 'value', undefined)
  const modes = [dirname(path), path, `${path}-wal`, `${path}-shm`].map((file) => statSync(file).mode & 0o777)
  expect(modes).toEqual([0o700, 0o600, 0o600, 0o600])
  store.close()
})

test("records outlast closing, beside the application's own tables", async () => {
  const path = scratch('app.db')
  exec(path, 'CREATE TABLE orders (id); PRAGMA user_version = 7')
  const store = sqliteStore(path)
  const version = await store.put('key', 'value', undefined)
  store.close()
  store.close()
  await expect(store.get('key')).rejects.toThrow(/closed/)
  expect(await sqliteStore(path).get('key')).toEqual({ value: 'value', version })
})

test('a write that fails in the index leaves no record', async () => {
  const store = sqliteStore(':memory:')
  await store.put('first', 'value', undefined, ['entry'])
  await expect(store.put('second', 'value', undefined, ['entry'])).rejects.toThrow()
  expect(await store.get('second')).toBeUndefined()
})

describe('writes that come together', () => {
  const putMany = (store, count) => Array.from({ length: count }, (_, at) => store.put(`key ${at}`, 'value', undefined))

  /** Each frame of the journal that ends a commit holds the size of the database. */
  function commitsIn(path) {
    const journal = readFileSync(`${path}-wal`)
    let commits = 0
    for (let at = 32; at < journal.length; at += 24 + journal.readUInt32BE(8))
      if (journal.readUInt32BE(at + 4)) commits++
    return commits
  }

  test('share one commit, which another connection sees before any of them is acknowledged', async () => {
    const path = scratch('reins.db')
    const [store, other] = [sqliteStore(path), sqliteStore(path)]
    const before = commitsIn(path)
    const puts = putMany(store, 64)
    expect(await puts[0].then(() => other.get('key 63'))).toEqual({ value: 'value', version: await puts[63] })
    expect(commitsIn(path) - before).toBe(1)
  })

  test('have one winner for each key, and one that fails takes no other with it', async () => {
    const store = sqliteStore(':memory:')
    const results = await Promise.allSettled([
      store.put('a', 'first', undefined, ['entry']),
      store.put('a', 'second', undefined),
      store.put('b', 'clashes', undefined, ['other', 'entry']),
      store.put('c', 'last', undefined, ['last']),
    ])
    expect(results).toMatchObject([
      { value: expect.any(String) },
      { status: 'fulfilled', value: undefined },
      { status: 'rejected' },
      { value: expect.any(String) },
    ])
    expect((await store.list({ prefix: '', limit: 9 })).map(({ value }) => value)).toEqual(['first', 'last'])
    expect(await store.get('b')).toBeUndefined()
  })

  test('all fail if SQLite ends their transaction, and the store goes on', async () => {
    const path = scratch('reins.db')
    const store = sqliteStore(path)
    const fail = "SELECT RAISE(ROLLBACK, 'the disk is full')"
    exec(path, `CREATE TRIGGER full BEFORE INSERT ON reins_records WHEN new.key = 'key 2' BEGIN ${fail}; END`)
    for (const { reason } of await Promise.allSettled(putMany(store, 5))) expect(reason.message).toMatch(/disk is full/)
    for (const key of ['key 0', 'key 4']) expect(await store.get(key)).toBeUndefined()
    expect(await store.put('key 0', 'value', undefined)).toEqual(expect.any(String))
  })

  test('are not reported as failed while their commit may yet be tried again', async () => {
    // Where a file system refuses WAL, a reader's lock fails the commit after the statements have run.
    const path = scratch('plain.db')
    const [db, reader] = [new DatabaseSync(path), new DatabaseSync(path)]
    db.exec('CREATE TABLE notes (text)')
    reader.exec('BEGIN; SELECT * FROM notes')
    const insert = () => db.prepare("INSERT INTO notes VALUES ('note')").run().changes
    const failsOnce = vi.fn(insert).mockImplementationOnce(() => {
      throw new Error('out of memory')
    })
    const writes = new GroupCommit(new LockQueue(path), () => db)
    const results = Promise.allSettled([writes.write(insert), writes.write(failsOnce)])
    writes.flush()
    reader.exec('COMMIT')
    expect(await results).toMatchObject([{ value: 1 }, { value: 1 }])
    expect(reader.prepare('SELECT * FROM notes').all()).toHaveLength(2)
  })

  test('are written by close()', async () => {
    const path = scratch('reins.db')
    const store = sqliteStore(path)
    const puts = putMany(store, 2)
    store.close()
    expect(await sqliteStore(path).get('key 1')).toEqual({ value: 'value', version: await puts[1] })
  })

  test("need none of an application's fake timers", async () => {
    vi.useFakeTimers()
    onTestFinished(() => vi.useRealTimers())
    expect(await Promise.all(putMany(sqliteStore(':memory:'), 2))).toEqual([expect.any(String), expect.any(String)])
  })
})

test('a newer schema is refused by name', () => {
  const path = scratch('reins.db')
  sqliteStore(path).close()
  exec(path, 'UPDATE reins_schema SET version = 2')
  expect(() => sqliteStore(path)).toThrow(/reins\.db has schema version 2.*Upgrade Reins/)
})

test('a file that is no database is named and left as it was', () => {
  const path = scratch('notes.txt')
  writeFileSync(path, 'Some notes that matter.\n')
  expect(() => sqliteStore(path)).toThrow(/notes\.txt: file is not a database/)
  expect(readFileSync(path, 'utf8')).toBe('Some notes that matter.\n')
})

test.each([undefined, '', ' ', 'postgres://app:hunter2@127.0.0.1/app'])('the path %j is refused', (path) => {
  expect(() => sqliteStore(path)).toThrow(/^sqliteStore needs the path of a file[^@]*$/)
})

// The lock is held by this same thread, so a store that blocked while it waited would never see it released.
describe('while another connection holds a lock', () => {
  const WRITE_LOCK = 'BEGIN IMMEDIATE'
  const EXCLUSIVE_LOCK = 'PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE'

  /** Gives the function that releases the lock. */
  function lock(path, sql) {
    const db = new DatabaseSync(path)
    db.exec(sql)
    const release = () => void (db.isOpen && db.close())
    onTestFinished(release)
    return release
  }

  function open(path) {
    const store = sqliteStore(path)
    onTestFinished(() => store.close())
    return store
  }

  test('reads go ahead, and writes land in order once it is released', async () => {
    const path = scratch('reins.db')
    const store = open(path)
    const version = await store.put('key', 'old', undefined, ['entry'])
    const release = lock(path, WRITE_LOCK)
    const first = store.put('key', 'first', version)
    await sleep(100)
    expect(await store.get('key')).toEqual({ value: 'old', version })
    expect(await open(path).list({ prefix: '', limit: 1 })).toMatchObject([{ value: 'old' }])
    release()
    expect(await store.put('key', 'second', version)).toBeUndefined()
    expect(await store.get('key')).toEqual({ value: 'first', version: await first })
  })

  test('writes give up together, name the lock and leave the store usable', async () => {
    const path = scratch('reins.db')
    const store = open(path)
    const release = lock(path, WRITE_LOCK)
    const puts = Array.from({ length: 100 }, (_, at) => store.put(`${at}`, 'value', undefined, [`${at}`]))
    for (const error of await Promise.all(puts.map((put) => put.catch((thrown) => thrown)))) {
      expect(error).toMatchObject({ code: 'store_failed', message: expect.stringMatching(/reins\.db is locked/) })
    }
    release()
    await store.put('later', 'value', undefined, ['later'])
    expect(await store.list({ prefix: '', limit: 100 })).toMatchObject([{ key: 'later' }])
  })

  test('closing fails the writes that wait, and none lands afterwards', async () => {
    const path = scratch('reins.db')
    const store = open(path)
    const release = lock(path, WRITE_LOCK)
    const puts = ['a', 'b'].map((key) => store.put(key, 'value', undefined, [key]).catch(({ message }) => message))
    await sleep(20)
    store.close()
    release()
    for (const message of await Promise.all(puts)) expect(message).toMatch(/closed/)
    expect(await open(path).list({ prefix: '', limit: 2 })).toEqual([])
  })

  test.each([
    ["an application's file with a writer", (path) => exec(path, 'CREATE TABLE orders (id)'), WRITE_LOCK],
    [
      "an application's file with a reader",
      (path) => exec(path, 'CREATE TABLE orders (id)'),
      'BEGIN; SELECT * FROM orders',
    ],
    ['a write-ahead file without the tables', (path) => exec(path, 'PRAGMA journal_mode = WAL'), WRITE_LOCK],
    ['a store that cannot even be read', (path) => sqliteStore(path).close(), EXCLUSIVE_LOCK],
  ])('%s opens, and works once it is released', async (_, make, sql) => {
    const path = scratch('app.db')
    make(path)
    const release = lock(path, sql)
    const store = open(path)
    const work = [store.get('other'), store.list({ prefix: '', limit: 1 }), store.put('key', 'value', undefined)]
    await sleep(50)
    release()
    expect(await Promise.all(work)).toEqual([undefined, [], expect.any(String)])
    const db = new DatabaseSync(path)
    expect(db.prepare('PRAGMA journal_mode').get()).toEqual({ journal_mode: 'wal' })
    db.close()
  })

  test('a newer schema is refused on opening if it can be read, and otherwise by every operation', async () => {
    const path = scratch('reins.db')
    sqliteStore(path).close()
    exec(path, 'UPDATE reins_schema SET version = 2')
    const releaseWriter = lock(path, WRITE_LOCK)
    expect(() => sqliteStore(path)).toThrow(/schema version 2/)
    releaseWriter()

    const release = lock(path, EXCLUSIVE_LOCK)
    const store = open(path)
    release()
    await expect(store.get('key')).rejects.toMatchObject({ code: 'newer_format' })
    await expect(store.put('key', 'value', undefined)).rejects.toMatchObject({ code: 'newer_format' })
  })
})
