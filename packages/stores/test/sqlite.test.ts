import { readFileSync, statSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { expect, test } from 'vitest'
import { sqliteStore } from '../src/sqlite.ts'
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
