import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { S3Client } from '@aws-sdk/client-s3'
import { memoryStore } from '@reins/core'
import { postgresStore } from '@reins/stores/postgres'
import { s3Store } from '@reins/stores/s3'
import { sqliteStore } from '@reins/stores/sqlite'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { available, startMinio, startPostgres } from '../../../tooling/services.ts'
import { storeSuite } from '../src/store-suite.ts'

function conforms(connect) {
  for (const { name, run } of storeSuite(connect)) test(name, run)
}

describe('memory', () => {
  const store = memoryStore()
  conforms(() => store)
})

describe('SQLite', () => {
  const folder = mkdtempSync(join(tmpdir(), 'reins-suite-'))
  afterAll(() => rmSync(folder, { recursive: true }))
  conforms(() => sqliteStore(join(folder, 'reins.db')))
})

describe.runIf(available('postgres'))('PostgreSQL', () => {
  const urls = {}
  beforeAll(async () => {
    const server = await startPostgres()
    urls.default = await server.database()
    urls.serializable = `${await server.database()}?options=-c%20default_transaction_isolation%3Dserializable`
    return server.stop
  })
  describe.each(['default', 'serializable'])('with %s isolation', (level) => {
    conforms(() => postgresStore(urls[level]))
  })
})

describe.runIf(available('minio'))('S3', () => {
  let server = {}
  beforeAll(async () => {
    server = await startMinio()
    return server.stop
  })
  conforms(() => s3Store({ bucket: server.bucket, client: new S3Client(server.config) }))
})

describe('the suite fails a store', () => {
  const faults = {
    'without compare-and-swap': (inner) => ({
      put: async (key, value, _, index) => inner.put(key, value, (await inner.get(key))?.version, index),
    }),
    'that compares and then writes in two steps': (inner) => ({
      async put(key, value, expected, index) {
        if ((await inner.get(key))?.version !== expected) return undefined
        return (await inner.put(key, value, expected, index)) ?? (await inner.get(key)).version
      },
    }),
    'that caches reads': (inner, cache = new Map()) => ({
      get: (key) => cache.get(key) ?? cache.set(key, inner.get(key)).get(key),
    }),
    'that folds the case of keys': (inner) => ({
      get: (key) => inner.get(key.toLowerCase()),
      put: (key, ...rest) => inner.put(key.toLowerCase(), ...rest),
    }),
    'that ignores the cursor': (inner) => ({ list: (query) => inner.list({ ...query, after: undefined }) }),
    'that gives short pages': (inner) => ({ list: (query) => inner.list({ ...query, limit: query.limit - 1 }) }),
  }

  test.each(Object.keys(faults))('%s', async (fault) => {
    const inner = memoryStore()
    const sound = { get: inner.get.bind(inner), put: inner.put.bind(inner), list: inner.list.bind(inner) }
    const checks = storeSuite(() => ({ ...sound, ...faults[fault](inner) }))
    const results = await Promise.allSettled(checks.map(({ run }) => run()))
    expect(results.map(({ reason }) => reason?.name)).toContain('AssertionError')
  })
})
