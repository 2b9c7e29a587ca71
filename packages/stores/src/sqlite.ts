import { randomUUID } from 'node:crypto'
import { dirname, resolve } from 'node:path'
import { DatabaseSync, type StatementSync } from 'node:sqlite'
import { type ListedRecord, ReinsError, type Store, type StoredRecord } from '@reins/core'
import { checkSchema, entryRange, SCHEMA } from './schema.ts'
import { GroupCommit, inTransaction } from './sqlite-commit.ts'
import { isLocked, LockQueue } from './sqlite-lock.ts'

// An `import` would load all of its streams too, and `reins-hook` starts afresh for each call.
const { mkdirSync, writeFileSync } = process.getBuiltinModule('node:fs')

export interface SqliteStore extends Store {
  /** Releases the file. Operations that are waiting for a lock fail, and write nothing. Closing twice is harmless. */
  close(): void
}

/** Taken as a file's name, each of these would quietly give a new store that no other process shares. */
const NO_PATH = /:\/\/|^(sqlite3?|file|postgres(ql)?|s3):|^~[/\\]/i

// Triggers keep the index, so that a write is one statement.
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

/** Can be repeated after it has failed on a lock. */
function prepareFile(db: DatabaseSync, file: string): void {
  const exists = db.prepare("SELECT 1 FROM sqlite_schema WHERE name = 'reins_schema'")
  const checkVersion = (): void =>
    checkSchema(db.prepare('SELECT version FROM reins_schema').get()?.version, `The SQLite store ${file}`)
  // Reading comes first, since a writer's lock does not prevent it.
  const found = exists.get()
  if (found) checkVersion()
  // A claim lost to a power cut would let its tool run again. Only macOS needs, or heeds, fullfsync.
  db.exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON')
  if (found) return
  inTransaction(db, () => (exists.get() ? checkVersion() : db.exec(TABLES)))
}

type Statements = Record<'select' | 'insert' | 'update' | 'page', StatementSync>

function prepareStatements(db: DatabaseSync): Statements {
  return {
    select: db.prepare('SELECT value, version FROM reins_records WHERE key = ?'),
    insert: db.prepare(
      'INSERT INTO reins_records (version, entries, value, key) VALUES (?, ?, ?, ?) ON CONFLICT (key) DO NOTHING',
    ),
    update: db.prepare('UPDATE reins_records SET version = ?, entries = ?, value = ? WHERE key = ? AND version = ?'),
    page: db.prepare(`
      SELECT entry, key, value, version FROM reins_entries CROSS JOIN reins_records USING (key)
      WHERE entry >= ? AND entry < ? ORDER BY entry LIMIT ?`),
  }
}

function storeOn(db: DatabaseSync, file: string): SqliteStore {
  let prepared: Statements | undefined
  function statements(): Statements {
    if (!db.isOpen) throw new ReinsError('store_failed', 'This SQLite store is closed. Call sqliteStore(path) again.')
    if (!prepared) {
      prepareFile(db, file)
      prepared = prepareStatements(db)
    }
    return prepared
  }
  try {
    statements()
  } catch (error) {
    // The first operation finishes the set-up, since it can wait without blocking.
    if (!isLocked(error)) throw error
  }

  // A writer's lock does not stop reading, so reads do not queue behind writes.
  const reads = new LockQueue(file)
  const writes = new GroupCommit<string | undefined>(new LockQueue(file), () => {
    statements()
    return db
  })
  return {
    get: (key) => reads.run(() => statements().select.get(key) as StoredRecord | undefined),
    put: (key, value, expected, index = []) =>
      writes.write(() => {
        const { insert, update } = statements()
        const version = randomUUID()
        const row = [version, JSON.stringify(index), value, key]
        const { changes } = expected === undefined ? insert.run(...row) : update.run(...row, expected)
        return changes ? version : undefined
      }),
    list: ({ prefix, after, limit }) =>
      reads.run(() => statements().page.all(...entryRange(prefix, after), limit) as unknown as ListedRecord[]),
    close() {
      writes.flush()
      if (db.isOpen) db.close()
    },
  }
}

/**
 * A store in one file on a local disk, safe across processes. The file and its folder are made if they are missing.
 * They get the modes 0600 and 0700, and a file that exists may hold your own tables too. Statements run on the event
 * loop, but waiting for a lock does not block it. Node 22 warns that `node:sqlite` is experimental.
 */
export function sqliteStore(path: string): SqliteStore {
  if (typeof path !== 'string' || !path.trim() || NO_PATH.test(path)) {
    const message = "sqliteStore needs the path of a file, such as 'reins.db', and takes no URL and no leading ~."
    throw new ReinsError('invalid_config', message)
  }
  const file = path === ':memory:' ? path : resolve(path)
  let db: DatabaseSync | undefined
  try {
    if (file !== ':memory:') createPrivately(file)
    db = new DatabaseSync(file, { timeout: 0 })
    return storeOn(db, file)
  } catch (cause) {
    db?.close()
    if (cause instanceof ReinsError) throw cause
    throw new ReinsError('store_failed', `Cannot open the SQLite store ${file}: ${(cause as Error).message}`, { cause })
  }
}
