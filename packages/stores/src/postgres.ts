import pg from 'pg'
import { type PostgresStore, storeOnPostgres } from './postgres-store.ts'

export type { PostgresStore }

/**
 * A store for many workers on many machines. It connects, and makes its tables, on first use. A write waits for the
 * disk even where `synchronous_commit` is off. Text that the database's encoding cannot hold is refused.
 *
 * A pool made from a URL waits 10 s for a connection and 30 s, or `?query_timeout=MS`, for a query. Percent-encode
 * `/ ? # @` in the password. For several stores in one database, give each a schema:
 * `?options=-c%20search_path%3Dstaging`. Your own pool gets an `error` listener if it has none, so that a server's
 * restart does not end the process.
 */
export function postgresStore(urlOrPool: string | pg.Pool): PostgresStore {
  return storeOnPostgres(pg, urlOrPool)
}
