// SQLite's own wait for a lock puts the whole thread to sleep, so the store turns it off and waits here on timers.
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises'
import { ReinsError } from '@reins/core'

const LOCK_TIMEOUT_MS = 5000
const MAX_PAUSE_MS = 25
const SQLITE_BUSY = 5

/** The low byte is the kind of error, and the rest says which lock it was. */
export const isLocked = (error: unknown): boolean =>
  ((error as { errcode?: number }).errcode ?? 0) % 256 === SQLITE_BUSY

/** Operations that wait for one lock, in order of arrival. Only the first polls, so a crowd costs no more than one. */
export class LockQueue {
  readonly #file: string
  #waiting = 0
  #last: Promise<unknown> = Promise.resolve()

  constructor(file: string) {
    this.#file = file
  }

  /** `operation` must change nothing when it finds the file locked, since it is then repeated. */
  async run<T>(operation: () => T): Promise<T> {
    if (this.#waiting === 0) {
      try {
        return operation()
      } catch (error) {
        if (!isLocked(error)) throw error
      }
    }
    // Time in the queue counts, so that waits do not add up.
    const deadline = performance.now() + LOCK_TIMEOUT_MS
    this.#waiting++
    const result = this.#last.then(() => this.#retry(operation, deadline)).finally(() => this.#waiting--)
    this.#last = result.catch(() => {})
    return result
  }

  async #retry<T>(operation: () => T, deadline: number): Promise<T> {
    // A long queue must not drain in one turn of the event loop.
    await nextTurn()
    for (let pauseMs = 2; ; pauseMs = Math.min(pauseMs * 2, MAX_PAUSE_MS)) {
      try {
        return operation()
      } catch (cause) {
        if (!isLocked(cause)) throw cause
        if (performance.now() >= deadline) {
          const message = `The SQLite store ${this.#file} is locked by another connection, and stayed so for ${LOCK_TIMEOUT_MS / 1000} s. Nothing was written. End the transaction that holds the lock, and try again.`
          throw new ReinsError('store_failed', message, { cause })
        }
      }
      await sleep(Math.random() * pauseMs)
    }
  }
}
