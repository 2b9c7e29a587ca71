// Each backend as release 2 laid it out, with a call that is done and one that waits. Never edit a fixture: see
// tooling/fixtures.ts.
import { DatabaseSync } from 'node:sqlite'
import { GetObjectCommand, ListObjectsV2Command, PutObjectCommand, S3Client } from '@aws-sdk/client-s3'
import { describe, onTestFinished, test } from 'vitest'
import { dumpPostgres, jsonFixture, textFixture } from '../../../tooling/fixtures.ts'
import { available, psql, startMinio, startPostgres } from '../../../tooling/services.ts'
import { postgresStore } from '../src/postgres.ts'
import { s3Store } from '../src/s3.ts'
import { sqliteStore } from '../src/sqlite.ts'
import { scratch } from './backends.ts'
import { carryOn, leaveCalls } from './two-calls.ts'

const FOLDER = `${import.meta.dirname}/fixtures/release-2`

const closing = (store, use) => use(store).finally(() => store.close())

function dumpSqlite(path) {
  const db = new DatabaseSync(path)
  const literal = (value) => (typeof value === 'string' ? `'${value.replaceAll("'", "''")}'` : value)
  const rowsOf = (table) => db.prepare(`SELECT * FROM ${table}`).all()
  const insert = (table) => (row) => `INSERT INTO ${table} VALUES (${Object.values(row).map(literal).join(', ')})`
  // The triggers come last, or they would add each index entry twice.
  const parts = db.prepare("SELECT * FROM sqlite_schema WHERE sql NOT NULL ORDER BY type <> 'table'").all()
  const statements = parts.flatMap(({ type, name, sql }) => [
    sql,
    ...(type === 'table' ? rowsOf(name).map(insert(name)) : []),
  ])
  db.close()
  return statements.map((statement) => `${statement};\n`).join('')
}

test('SQLite', async () => {
  const dump = await textFixture(`${FOLDER}/sqlite.sql`, async () => {
    const path = scratch('first.db')
    await closing(sqliteStore(path), leaveCalls)
    return dumpSqlite(path)
  })
  const path = scratch('restored.db')
  const db = new DatabaseSync(path)
  db.exec(dump)
  db.close()
  await closing(sqliteStore(path), carryOn)
})

describe.runIf(available('postgres'))('PostgreSQL', () => {
  test('its tables', async () => {
    const postgres = await startPostgres()
    onTestFinished(() => postgres.stop())
    const dump = await textFixture(`${FOLDER}/postgres.sql`, async () => {
      const url = await postgres.database()
      await closing(postgresStore(url), leaveCalls)
      return dumpPostgres(url)
    })
    const url = await postgres.database()
    psql(url, dump)
    await closing(postgresStore(url), carryOn)
  })
})

describe.runIf(available('minio'))('S3', () => {
  test('its objects', async () => {
    const { bucket, config, stop } = await startMinio()
    onTestFinished(stop)
    const client = new S3Client(config)
    const { objects } = await jsonFixture(`${FOLDER}/s3.json`, async () => {
      await leaveCalls(s3Store({ bucket, client, prefix: 'first/' }))
      const { Contents } = await client.send(new ListObjectsV2Command({ Bucket: bucket }))
      const read = async ({ Key }) => {
        const { Body } = await client.send(new GetObjectCommand({ Bucket: bucket, Key }))
        return { name: Key.replace('first/', ''), body: await Body.transformToString() }
      }
      return { objects: await Promise.all(Contents.map(read)) }
    })
    for (const { name, body } of objects) {
      await client.send(new PutObjectCommand({ Bucket: bucket, Key: `reins/${name}`, Body: body }))
    }
    await carryOn(s3Store({ bucket, client }))
  })
})
