import { existsSync, statSync } from 'node:fs'
import { resolve } from 'node:path'
import { ReinsError } from '@reins/core'
import { type OpenedStore, openStore } from '@reins/stores'

/** Opening a SQLite store makes it, and an empty inbox over a mistyped path would look like nothing to approve. */
async function requireSqliteStore(file: string): Promise<void> {
  const advice = 'Check --store. To start before any agent has made it, run `serve` with --create.'
  if (!existsSync(file)) throw new ReinsError('invalid_config', `There is no store at ${file}. ${advice}`)
  const { DatabaseSync } = await import('node:sqlite')
  let db: InstanceType<typeof DatabaseSync> | undefined
  try {
    db = new DatabaseSync(file, { readOnly: true, timeout: 5000 })
    db.prepare('SELECT version FROM reins_schema').get()
  } catch (cause) {
    throw new ReinsError('invalid_config', `${file} is not a Reins store (${(cause as Error).message}). ${advice}`)
  } finally {
    db?.close()
  }
}

/** SQLite goes on reading a file that was deleted or replaced, in which no new call would ever appear. */
function whileInPlace(store: OpenedStore, file: string): OpenedStore {
  const { ino } = statSync(file)
  function current(): OpenedStore {
    if (statSync(file, { throwIfNoEntry: false })?.ino === ino) return store
    throw new Error(`${file} was deleted or replaced. Start the inbox again.`)
  }
  return {
    get: async (key) => current().get(key),
    put: async (...write) => current().put(...write),
    list: async (query) => current().list(query),
    close: () => store.close(),
  }
}

export async function agentsStore(given = '', create = false): Promise<OpenedStore> {
  const location = given.trim()
  if (!location || location === ':memory:') {
    throw new ReinsError('invalid_config', 'Name the store that the agents use, with --store or REINS_STORE.')
  }
  if (location.includes('://')) return openStore(location)
  const file = resolve(location)
  if (!create) await requireSqliteStore(file)
  return whileInPlace(await openStore(file), file)
}
