import { randomUUID } from 'node:crypto'
import { type ListedRecord, ReinsError, type Store, type StoredRecord } from '@reins/core'
import pg from 'pg'
import { checkSchema, entryRange, SCHEMA } from './schema.ts'
import { untilSuccess } from './until-success.ts'

export interface PostgresStore extends Store {
  /** Ends the pool that was made from a URL. A pool that you passed stays open. */
  close(): Promise<void>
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

const GET = { name: 'reins_get', text: 'SELECT value, version FROM reins_records WHERE key = $1' }
const INSERT = {
  name: 'reins_insert',
  text: withIndex('INSERT INTO reins_records (key, version, value) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING'),
}
const UPDATE = {
  name: 'reins_update',
  text: withIndex('UPDATE reins_records SET version = $2, value = $3 WHERE key = $1 AND version = $5'),
}
// The inner limits keep the planner from joining against every record.
const LIST = {
  name: 'reins_list',
  text: `
    SELECT entry, key, value, version
    FROM (SELECT entry, key FROM reins_entries WHERE entry >= $1 AND entry < $2 ORDER BY entry LIMIT $3) AS page,
      LATERAL (SELECT value, version FROM reins_records WHERE key = page.key LIMIT 1) AS record
    ORDER BY entry`,
}

const ignore = (): void => {}

/** No message here quotes the URL, since it holds the password. */
function poolFor(connectionString: string): { pool: pg.Pool; password?: string } {
  const refusal = new ReinsError(
    'invalid_config',
    'postgresStore needs a URL such as postgres://user:password@host:5432/database. ' +
      'Percent-encode any / ? # or @ in the password.',
  )
  // An unescaped / or # would turn the rest of the password into a database name, which errors quote.
  if (!/^postgres(ql)?:\/\//i.test(connectionString) || /^\w+:\/\/[^/?#]*[/#][^?]*@/.test(connectionString))
    throw refusal
  let password: string | undefined
  try {
    password = new pg.Client({ connectionString }).password
  } catch (error) {
    const { path } = error as NodeJS.ErrnoException
    throw path ? new ReinsError('invalid_config', `Cannot read ${path}, which the PostgreSQL URL names.`) : refusal
  }
  const patience = { connectionTimeoutMillis: 10_000, query_timeout: 30_000, keepAlive: true }
  return { pool: new pg.Pool({ connectionString, allowExitOnIdle: true, ...patience }), password }
}

function describe(error: unknown, password: string | undefined): string {
  // A refused connection to a name with several addresses has a code and no message.
  const { message, code } = error as NodeJS.ErrnoException
  const text = message || code || String(error)
  return password ? text.replaceAll(password, '***') : text
}

/** A store for many workers on many machines. It connects, and makes its tables, on first use. */
export function postgresStore(urlOrPool: string | pg.Pool): PostgresStore {
  const owned = typeof urlOrPool === 'string'
  // A single client may be inside its owner's transaction, where a write is not durable when it returns.
  if (!owned && typeof urlOrPool?.totalCount !== 'number') {
    throw new ReinsError('invalid_config', 'postgresStore needs a postgres:// URL or a pg.Pool.')
  }
  const { pool, password } = owned ? poolFor(urlOrPool.trim()) : { pool: urlOrPool, password: undefined }
  // Unheard, the loss of an idle connection ends the process. The pool replaces the connection by itself.
  if (!pool.listenerCount('error')) pool.on('error', ignore)

  async function send<Row extends pg.QueryResultRow>(query: pg.QueryConfig): Promise<Row[]> {
    for (let attempt = 1; ; attempt++) {
      try {
        return (await pool.query<Row>(query)).rows
      } catch (error) {
        // Where the default isolation is stricter than read committed, a lost race is an error. Nothing was written.
        if ((error as pg.DatabaseError).code === SERIALIZATION_FAILURE && attempt < MAX_ATTEMPTS) continue
        throw new ReinsError('store_failed', `PostgreSQL: ${describe(error, password)}`)
      }
    }
  }

  async function prepareTables(): Promise<void> {
    // Looking first lets a role without CREATE use tables that exist.
    const missing = await send({ text: "SELECT WHERE to_regclass('reins_schema') IS NULL" })
    if (missing.length) await send({ text: TABLES })
    const [schema] = await send({ text: 'SELECT version FROM reins_schema' })
    checkSchema(schema && Number(schema.version), 'The PostgreSQL table reins_schema')
  }

  const ready = untilSuccess(prepareTables)
  async function query<Row extends pg.QueryResultRow>(statement: pg.QueryConfig, values: unknown[]): Promise<Row[]> {
    await ready()
    return send<Row>({ ...statement, values })
  }

  return {
    get: async (key) => (await query<StoredRecord>(GET, [key]))[0],
    async put(key, value, expected, index = []) {
      const version = randomUUID()
      const row = [key, version, value, index]
      const written = await (expected === undefined ? query(INSERT, row) : query(UPDATE, [...row, expected]))
      return written.length ? version : undefined
    },
    list: ({ prefix, after, limit }) => query<ListedRecord>(LIST, [...entryRange(prefix, after), limit]),
    async close() {
      if (owned && !pool.ending) await pool.end()
    },
  }
}
