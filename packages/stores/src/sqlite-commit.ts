// Most of a write's time is the wait for the disk, so the writes of one turn of the event loop share a commit.
import type { DatabaseSync } from 'node:sqlite'
import { setImmediate } from 'node:timers'
import type { LockQueue } from './sqlite-lock.ts'

interface Write<Result> {
  /** Runs one statement, which SQLite takes back whole if it fails. */
  readonly statement: () => Result
  readonly resolve: (result: Result) => void
  readonly reject: (error: unknown) => void
}

export function inTransaction<T>(db: DatabaseSync, work: () => T): T {
  db.exec('BEGIN IMMEDIATE')
  try {
    const result = work()
    db.exec('COMMIT')
    return result
  } finally {
    if (db.isTransaction) db.exec('ROLLBACK')
  }
}

export class GroupCommit<Result> {
  readonly #lock: LockQueue
  readonly #database: () => DatabaseSync
  #gathered: Write<Result>[] = []

  constructor(lock: LockQueue, database: () => DatabaseSync) {
    this.#lock = lock
    this.#database = database
  }

  /** Resolves once the commit is durable. */
  write(statement: () => Result): Promise<Result> {
    return new Promise((resolve, reject) => {
      if (this.#gathered.length === 0) setImmediate(() => this.flush())
      this.#gathered.push({ statement, resolve, reject })
    })
  }

  /** Commits before it returns, unless the file is locked. */
  flush(): void {
    const writes = this.#gathered
    if (writes.length === 0) return
    this.#gathered = []
    this.#lock
      .run(() => this.#commit(writes))
      .catch((error: unknown) => {
        for (const { reject } of writes) reject(error)
      })
  }

  /** Nobody is answered before the commit, since one that finds the file locked runs every statement again. */
  #commit(writes: readonly Write<Result>[]): void {
    const db = this.#database()
    const answers = inTransaction(db, () =>
      writes.map(({ statement, resolve, reject }) => {
        try {
          const result = statement()
          return () => resolve(result)
        } catch (error) {
          // A full disk can end the transaction, and take the earlier writes with it.
          if (!db.isTransaction) throw error
          return () => reject(error)
        }
      }),
    )
    for (const answer of answers) answer()
  }
}
