import { randomUUID } from 'node:crypto'
import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname, resolve } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { type ListedRecord, ReinsError, type Store, type StoredRecord } from '@reins/core'
import { checkSchema, entryRange, SCHEMA } from './schema.ts'

export interface SqliteStore extends Store {
  /** Releases the file. Closing twice is harmless. */
  close(): void
}

const BUSY_TIMEOUT_MS = 5000
const SQLITE_BUSY = 5
/** Taken as a file's name, each of these would quietly give a new store that no other process shares. */
const NO_PATH = /:\/\/|^(sqlite3?|file|postgres(ql)?|s3):|^~[/\\]/i

// Triggers keep the index, so that a write is one statement and one commit.
const TABLES = `
  CREATE TABLE reins_schema (version INTEGER NOT NULL);
  INSERT INTO reins_schema VALUES (${SCHEMA});
  CREATE TABLE reins_records (key TEXT PRIMARY KEY, version TEXT NOT NULL, entries TEXT NOT NULL, value TEXT NOT NULL);
  CREATE TABLE reins_entries (entry TEXT PRIMARY KEY, key TEXT NOT NULL) WITHOUT ROWID;
  CREATE TRIGGER reins_inserted AFTER INSERT ON reins_records BEGIN
    INSERT INTO reins_entries SELECT DISTINCT value, new.key FROM json_each(new.entries);
  END;
  CREATE TRIGGER reins_updated AFTER UPDATE ON reins_records WHEN old.entries <> new.entries BEGIN
    DELETE FROM reins_entries WHERE entry IN (SELECT value FROM json_each(old.entries));
    INSERT INTO reins_entries SELECT DISTINCT value, new.key FROM json_each(new.entries);
  END;`

/** SQLite would make the file readable by everyone. It gives the journal the file's own mode. */
function createPrivately(file: string): void {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 })
  try {
    // Never open a file that exists: closing it would drop the locks of this process's other connections.
    writeFileSync(file, '', { flag: 'wx', mode: 0o600 })
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error
  }
}

/** Switching to WAL ignores the busy time-out when several processes open a new file at once. */
function enterWal(db: DatabaseSync): void {
  for (const deadline = Date.now() + BUSY_TIMEOUT_MS; ; ) {
    try {
      db.exec('PRAGMA journal_mode = WAL')
      return
    } catch (error) {
      const busy = ((error as { errcode?: number }).errcode ?? 0) % 256 === SQLITE_BUSY
      if (!busy || Date.now() > deadline) throw error
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1 + Math.random() * 10)
    }
  }
}

function prepareTables(db: DatabaseSync, file: string): void {
  const exists = db.prepare("SELECT 1 FROM sqlite_schema WHERE name = 'reins_schema'")
  if (!exists.get()) {
    db.exec('BEGIN IMMEDIATE')
    if (!exists.get()) db.exec(TABLES)
    db.exec('COMMIT')
  }
  checkSchema(db.prepare('SELECT version FROM reins_schema').get()?.version, `The SQLite store ${file}`)
}

function storeOn(db: DatabaseSync): SqliteStore {
  const select = db.prepare('SELECT value, version FROM reins_records WHERE key = ?')
  const insert = db.prepare(
    'INSERT INTO reins_records (version, entries, value, key) VALUES (?, ?, ?, ?) ON CONFLICT (key) DO NOTHING',
  )
  const update = db.prepare(
    'UPDATE reins_records SET version = ?, entries = ?, value = ? WHERE key = ? AND version = ?',
  )
  const page = db.prepare(`
    SELECT entry, key, value, version FROM reins_entries CROSS JOIN reins_records USING (key)
    WHERE entry >= ? AND entry < ? ORDER BY entry LIMIT ?`)
  const ensureOpen = (): void => {
    if (!db.isOpen) throw new ReinsError('store_failed', 'This SQLite store is closed. Call sqliteStore(path) again.')
  }

  return {
    async get(key) {
      ensureOpen()
      return select.get(key) as StoredRecord | undefined
    },
    async put(key, value, expected, index = []) {
      ensureOpen()
      const version = randomUUID()
      const row = [version, JSON.stringify(index), value, key]
      const { changes } = expected === undefined ? insert.run(...row) : update.run(...row, expected)
      return changes ? version : undefined
    },
    async list({ prefix, after, limit }) {
      ensureOpen()
      return page.all(...entryRange(prefix, after), limit) as unknown as ListedRecord[]
    },
    close() {
      if (db.isOpen) db.close()
    },
  }
}

/** A store in one file on a local disk, safe across processes. The file and its folder are made if they are missing. */
export function sqliteStore(path: string): SqliteStore {
  if (typeof path !== 'string' || !path.trim() || NO_PATH.test(path)) {
    const message = "sqliteStore needs the path of a file, such as 'reins.db', and takes no URL and no leading ~."
    throw new ReinsError('invalid_config', message)
  }
  const file = path === ':memory:' ? path : resolve(path)
  let db: DatabaseSync | undefined
  try {
    if (file !== ':memory:') createPrivately(file)
    db = new DatabaseSync(file, { timeout: BUSY_TIMEOUT_MS })
    enterWal(db)
    // A claim lost to a power cut would let its tool run again. Only macOS needs, or heeds, fullfsync.
    db.exec('PRAGMA synchronous = FULL; PRAGMA fullfsync = ON')
    prepareTables(db, file)
    return storeOn(db)
  } catch (cause) {
    db?.close()
    if (cause instanceof ReinsError) throw cause
    throw new ReinsError('store_failed', `Cannot open the SQLite store ${file}: ${(cause as Error).message}`, { cause })
  }
}
