import pg from 'pg'
import { type PostgresStore, storeOnPostgres } from './postgres-store.ts'

export type { PostgresStore }

/** A store for many workers on many machines. It connects, and makes its tables, on first use. */
export function postgresStore(urlOrPool: string | pg.Pool): PostgresStore {
  return storeOnPostgres(pg, urlOrPool)
}
