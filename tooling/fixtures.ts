// What a release stored must open in every later one. A test holds both halves: the program that had the product write
// a fixture, and the checks on it. That program runs only if the file is missing and WRITE_FIXTURES is set.
import { execFileSync } from 'node:child_process'
import { existsSync, mkdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import type { Store } from '@reins/core'
import { locate } from './services.ts'

interface SavedRecord {
  readonly key: string
  readonly index?: readonly string[]
  /** Parsed, so that it can be read in the file. */
  readonly value: unknown
}

export async function textFixture(path: string, write: () => Promise<string>): Promise<string> {
  if (!existsSync(path) && process.env.WRITE_FIXTURES) {
    const text = await write()
    mkdirSync(dirname(path), { recursive: true })
    writeFileSync(path, text)
  }
  return readFileSync(path, 'utf8')
}

/** A line for each field, and for each item of a list. */
function layOut(fields: object): string {
  const items = (list: unknown[]) => `[\n${list.map((item) => `    ${JSON.stringify(item)}`).join(',\n')}\n  ]`
  const lines = Object.entries(fields).map(
    ([name, value]) => `  "${name}": ${Array.isArray(value) ? items(value) : JSON.stringify(value)}`,
  )
  return `{\n${lines.join(',\n')}\n}\n`
}

export async function jsonFixture<T extends object>(path: string, write: () => Promise<T>): Promise<T> {
  return JSON.parse(await textFixture(path, async () => layOut(await write())))
}

/** Gives a new store with the records that `write` left in its own, beside what `write` returned. */
export async function storeFixture<T extends object>(
  path: string,
  newStore: () => Store,
  write: (store: Store) => Promise<T | undefined>,
) {
  const { records, ...kept } = await jsonFixture(path, async () => {
    const inner = newStore()
    const written = new Map<string, SavedRecord>()
    const returned = await write({
      get: (key) => inner.get(key),
      list: (query) => inner.list(query),
      async put(key, value, expected, index) {
        const version = await inner.put(key, value, expected, index)
        if (version !== undefined) written.set(key, { key, index, value: JSON.parse(value) })
        return version
      },
    })
    return { ...returned, records: [...written.values()] }
  })
  const store = newStore()
  for (const { key, value, index } of records) await store.put(key, JSON.stringify(value), undefined, index)
  return { ...kept, store }
}

/** Plain SQL, without the comments and psql's own commands. */
export function dumpPostgres(url: string): string {
  const program = join(dirname(realpathSync(locate('postgres'))), 'pg_dump')
  // pg-boss describes the machine in its `instance` table.
  const flags = ['--inserts', '--no-owner', '--exclude-table-data=*.instance']
  const dump = execFileSync(program, [...flags, url], { encoding: 'utf8' })
  return dump.replace(/^(--.*|\\.*)?\n/gm, '')
}
