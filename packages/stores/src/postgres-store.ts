import { randomUUID } from 'node:crypto'
import { type ListedRecord, ReinsError, type Store, type StoredRecord } from '@reins/core'
import type pg from 'pg'
import { encodingAdvice, failure } from './postgres-errors.ts'
import { borrowPool, type Connections, OwnPool, type PostgresDriver } from './postgres-pool.ts'
import { SharedReads } from './postgres-reads.ts'
import { checkSchema, entryRange, SCHEMA } from './schema.ts'
import { untilSuccess } from './until-success.ts'

export interface PostgresStore extends Store {
  /**
   * Ends the pool that was made from a URL, and fails queries that take 2 s more. A pool that you passed stays open. A
   * write that is cut off may have landed.
   */
  close(): Promise<void>
}

interface Statement {
  /** A named statement is prepared once on each connection. */
  readonly name?: string
  readonly text: string
  /** For the error, if the server refuses. */
  readonly privileges: string
}

const SERIALIZATION_FAILURE = '40001'
const MAX_ATTEMPTS = 5

// One transaction. IF NOT EXISTS alone fails when two sessions race, hence the lock, whose number spells "reins".
const TABLES = `
  SELECT pg_advisory_xact_lock(x'7265696e73'::bigint);
  CREATE TABLE IF NOT EXISTS reins_records (key text COLLATE "C" PRIMARY KEY, version text NOT NULL, value text NOT NULL);
  CREATE TABLE IF NOT EXISTS reins_entries (
    entry text COLLATE "C" PRIMARY KEY, key text COLLATE "C" NOT NULL, UNIQUE (key, entry));
  CREATE TABLE IF NOT EXISTS reins_schema AS SELECT ${SCHEMA} AS version`

// A claim that the server acknowledged and then lost would let its tool run again, so asynchronous commit is overruled.
const withIndex = (write: string): string => `
  WITH written AS (${write} RETURNING key),
  dropped AS (DELETE FROM reins_entries WHERE key = $1 AND entry <> ALL ($4::text[]) AND EXISTS (SELECT FROM written)),
  added AS (INSERT INTO reins_entries SELECT unnest($4::text[]), key FROM written ON CONFLICT DO NOTHING)
  SELECT CASE current_setting('synchronous_commit') WHEN 'off' THEN set_config('synchronous_commit', 'on', true) END
  FROM written`

const INSPECT = {
  text: `SELECT current_setting('server_encoding') AS encoding, current_database() AS name,
    to_regclass('reins_schema') IS NULL AS empty`,
  privileges: 'CONNECT on the database',
}
const ECHO = { text: 'SELECT $1::text AS text', privileges: 'CONNECT on the database' }
const CREATE = { text: TABLES, privileges: 'CREATE on the schema, to make the tables on first use' }
const VERSION = { text: 'SELECT version FROM reins_schema', privileges: 'SELECT on reins_schema' }
const GET = {
  name: 'reins_get',
  text: 'SELECT value, version FROM reins_records WHERE key = $1',
  privileges: 'SELECT on reins_records',
}
// The subquery hides how many keys there are, or the server would plan each query afresh.
const GET_MANY = {
  name: 'reins_get_many',
  text: `
    SELECT wanted.key, value, version
    FROM unnest((SELECT $1::text[])) AS wanted (key),
      LATERAL (SELECT value, version FROM reins_records WHERE key = wanted.key LIMIT 1) AS record`,
  privileges: GET.privileges,
}
const INSERT = {
  name: 'reins_insert',
  text: withIndex('INSERT INTO reins_records (key, version, value) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING'),
  privileges: 'SELECT and INSERT on reins_records, and SELECT, INSERT and DELETE on reins_entries',
}
const UPDATE = {
  name: 'reins_update',
  text: withIndex('UPDATE reins_records SET version = $2, value = $3 WHERE key = $1 AND version = $5'),
  privileges: 'SELECT and UPDATE on reins_records, and SELECT, INSERT and DELETE on reins_entries',
}
// The inner limits keep the planner from joining against every record.
const LIST = {
  name: 'reins_list',
  text: `
    SELECT entry, key, value, version
    FROM (SELECT entry, key FROM reins_entries WHERE entry >= $1 AND entry < $2 ORDER BY entry LIMIT $3) AS page,
      LATERAL (SELECT value, version FROM reins_records WHERE key = page.key LIMIT 1) AS record
    ORDER BY entry`,
  privileges: 'SELECT on reins_records and reins_entries',
}

export function storeOnPostgres(driver: PostgresDriver, urlOrPool: string | pg.Pool, create = true): PostgresStore {
  const pool: Connections =
    typeof urlOrPool === 'string' ? new OwnPool(driver, urlOrPool.trim()) : borrowPool(urlOrPool)
  let encoding: string | undefined

  async function send<Row>({ name, text, privileges }: Statement, values?: unknown[]): Promise<Row[]> {
    for (let attempt = 1; ; attempt++) {
      try {
        return (await pool.query({ name, text, values })).rows
      } catch (error) {
        // Where the default isolation is stricter than read committed, a lost race is an error. Nothing was written.
        if ((error as pg.DatabaseError).code === SERIALIZATION_FAILURE && attempt < MAX_ATTEMPTS) continue
        throw failure(error, { privileges, encoding, password: pool.password })
      }
    }
  }

  async function prepareTables(): Promise<void> {
    // Looking first lets a role without CREATE use tables that exist.
    const [database] = await send<{ encoding: string; name: string; empty: boolean }>(INSPECT)
    encoding = database?.encoding
    if (database?.empty && !create) {
      const where = `the PostgreSQL database ${JSON.stringify(database.name)}`
      throw new ReinsError('not_found', `There is no store in ${where}: its search path has no table reins_schema.`)
    }
    if (database?.empty) await send(CREATE)
    const [schema] = await send<{ version: unknown }>(VERSION)
    checkSchema(schema && Number(schema.version), 'The PostgreSQL table reins_schema')
  }

  const ready = untilSuccess(prepareTables)
  const reads = new SharedReads(async (keys) => {
    if (keys.length === 1) return send<StoredRecord>(GET, [...keys])
    const rows = await send<StoredRecord & { key: string }>(GET_MANY, [keys])
    const byKey = new Map(rows.map(({ key, value, version }) => [key, { value, version }]))
    return keys.map((key) => byKey.get(key))
  })

  /** The EUC encodings accept some characters that they then give back changed, or cannot give back at all. */
  async function checkRoundTrip(text: string): Promise<void> {
    if (!encoding?.startsWith('EUC_')) return
    const [echo] = await send<{ text: string }>(ECHO, [text])
    if (echo?.text !== text) throw new ReinsError('store_failed', `PostgreSQL: ${encodingAdvice(encoding)}`)
  }

  return {
    async get(key) {
      await ready()
      return reads.read(key)
    },
    async put(key, value, expected, index = []) {
      await ready()
      await checkRoundTrip(`${key} ${value}`)
      const version = randomUUID()
      const row = [key, version, value, index]
      const written = await (expected === undefined ? send(INSERT, row) : send(UPDATE, [...row, expected]))
      return written.length ? version : undefined
    },
    async list({ prefix, after, limit }) {
      await ready()
      return send<ListedRecord>(LIST, [...entryRange(prefix, after), limit])
    },
    close() {
      reads.flush()
      return pool.close()
    },
  }
}

/** Unless `create` is left open, this connects at once. */
export async function openOnPostgres(driver: PostgresDriver, url: string, create?: boolean): Promise<PostgresStore> {
  const store = storeOnPostgres(driver, url, create)
  try {
    if (create !== undefined) await store.get('probe')
    return store
  } catch (error) {
    await store.close()
    throw error
  }
}
