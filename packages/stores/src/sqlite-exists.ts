import { existsSync } from 'node:fs'
import { resolve } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { ReinsError } from '@reins/core'

/** Opening a SQLite store makes it, so this only reads. */
export function requireSqliteStore(path: string): void {
  const file = resolve(path)
  if (!existsSync(file)) throw new ReinsError('not_found', `There is no store at ${file}.`)
  let db: DatabaseSync | undefined
  try {
    db = new DatabaseSync(file, { readOnly: true, timeout: 5000 })
    db.prepare('SELECT version FROM reins_schema').get()
  } catch (cause) {
    throw new ReinsError('not_found', `${file} is not a Reins store (${(cause as Error).message}).`)
  } finally {
    db?.close()
  }
}
