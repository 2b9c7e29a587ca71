import { Socket } from 'node:net'
import { setTimeout as sleep } from 'node:timers/promises'
import { ReinsError } from '@reins/core'
import type pg from 'pg'

export type PostgresDriver = Pick<typeof pg, 'Client' | 'Pool'>

/** A pool as the store uses it, whoever made it. */
export interface Connections {
  /** To be masked in errors. */
  readonly password?: string
  query(query: pg.QueryConfig): Promise<pg.QueryResult>
  close(): Promise<void>
}

// The pool drops a connection whose query has failed, so one that stalls is not used again.
const PATIENCE = { connectionTimeoutMillis: 10_000, query_timeout: 30_000, keepAlive: true }
const CLOSE_GRACE_MS = 2000

/** No message here quotes the URL, since it holds the password. */
function passwordIn(driver: PostgresDriver, connectionString: string): string | undefined {
  const refusal = new ReinsError(
    'invalid_config',
    'postgresStore needs a URL such as postgres://user:password@host:5432/database. ' +
      'Percent-encode any / ? # or @ in the password.',
  )
  // An unescaped / or # would turn the rest of the password into a database name, which errors quote.
  if (!/^postgres(ql)?:\/\//i.test(connectionString) || /^\w+:\/\/[^/?#]*[/#][^?]*@/.test(connectionString))
    throw refusal
  try {
    return new driver.Client({ connectionString }).password
  } catch (error) {
    const { path } = error as NodeJS.ErrnoException
    throw path ? new ReinsError('invalid_config', `Cannot read ${path}, which the PostgreSQL URL names.`) : refusal
  }
}

/** Unheard, the loss of an idle connection ends the process. The pool replaces the connection by itself. */
function outliveIdleErrors(pool: pg.Pool): void {
  if (!pool.listenerCount('error')) pool.on('error', () => {})
}

export function borrowPool(pool: pg.Pool): Connections {
  // A single client may be inside its owner's transaction, where a write is not durable when it returns.
  if (typeof pool?.totalCount !== 'number') {
    throw new ReinsError('invalid_config', 'postgresStore needs a postgres:// URL or a pg.Pool.')
  }
  outliveIdleErrors(pool)
  return { query: (query) => pool.query(query), async close() {} }
}

/** A pool of the store's own. `pool.end()` alone waits for stalled connections, and never serves its queue. */
export class OwnPool implements Connections {
  readonly password: string | undefined
  readonly #pool: pg.Pool
  readonly #sockets = new Set<Socket>()
  /** Each query that has no answer yet, with the function that fails its caller. */
  readonly #unanswered = new Map<Promise<unknown>, (error: Error) => void>()
  #closing: Promise<void> | undefined

  constructor(driver: PostgresDriver, connectionString: string) {
    this.password = passwordIn(driver, connectionString)
    this.#pool = new driver.Pool({
      connectionString,
      allowExitOnIdle: true,
      stream: () => this.#newSocket(),
      ...PATIENCE,
    })
    outliveIdleErrors(this.#pool)
  }

  query(query: pg.QueryConfig): Promise<pg.QueryResult> {
    if (this.#closing) return Promise.reject(new Error('This store is closed. Call postgresStore(url) again.'))
    return new Promise((resolve, reject) => {
      const answer = this.#pool.query(query)
      this.#unanswered.set(answer, reject)
      answer.then(resolve, reject).then(() => this.#unanswered.delete(answer))
    })
  }

  close(): Promise<void> {
    this.#closing ??= this.#end()
    return this.#closing
  }

  async #end(): Promise<void> {
    await Promise.race([Promise.allSettled(this.#unanswered.keys()), sleep(CLOSE_GRACE_MS, undefined, { ref: false })])
    for (const fail of this.#unanswered.values()) {
      fail(new Error('This store was closed before the server answered. A write may still have landed.'))
    }
    const ended = this.#pool.end()
    for (const socket of this.#sockets) socket.destroy()
    await ended
  }

  #newSocket(): Socket {
    const socket = new Socket()
    this.#sockets.add(socket)
    return socket.once('close', () => this.#sockets.delete(socket))
  }
}
