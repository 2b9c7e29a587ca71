import { ReinsError, type Store } from '@reins/core'
import type { PostgresDriver } from './postgres-pool.ts'
import type { S3Driver } from './s3-folder.ts'

export interface OpenedStore extends Store {
  close(): void | Promise<void>
}

export interface OpenStoreOptions {
  /**
   * `false` refuses a place that holds no store, and leaves it as it is, so that a typo cannot pass for an empty store.
   * `true` makes the store at once. By default that is left to its first use.
   */
  readonly create?: boolean
}

const FORMS = 'Give a SQLite path, postgres://... or s3://bucket/folder.'

/** Node and the bundlers each have their own code for a package that is not there. */
const isAbsent = (error: unknown): boolean => /MODULE_NOT_FOUND$/.test((error as NodeJS.ErrnoException).code ?? '')

const needs = (driver: string): ReinsError =>
  new ReinsError('invalid_config', `This store needs the package ${driver}. Run: npm install ${driver}`)

// A bundler lets a package be absent only if it is imported directly inside a `try`. So the drivers are loaded here and
// handed to the stores, whose files import only their types. Next.js with webpack gives an absent one as an empty module.
async function loadPostgres(): Promise<PostgresDriver> {
  try {
    const { default: driver } = await import('pg')
    if (driver?.Pool) return driver
  } catch (error) {
    if (!isAbsent(error)) throw error
  }
  throw needs('pg')
}

async function loadS3(): Promise<S3Driver> {
  try {
    const driver = await import('@aws-sdk/client-s3')
    if (driver.S3Client) return driver
  } catch (error) {
    if (!isAbsent(error)) throw error
  }
  throw needs('@aws-sdk/client-s3')
}

/**
 * The store at a SQLite path, a `postgres://` URL or `s3://bucket/folder`, loading only that driver. S3 takes its region,
 * credentials and endpoint from the environment.
 */
export async function openStore(location: string, { create }: OpenStoreOptions = {}): Promise<OpenedStore> {
  if (typeof location !== 'string' || !location.trim())
    throw new ReinsError('invalid_config', `No store was named. ${FORMS}`)
  const place = location.trim()
  const scheme = /^([\w+:]{2,}):\/\//.exec(place)?.[1]?.toLowerCase()
  if (scheme === undefined) {
    if (create === false) (await import('./sqlite-exists.ts')).requireSqliteStore(place)
    return (await import('./sqlite.ts')).sqliteStore(place)
  }
  if (scheme === 'postgres' || scheme === 'postgresql') {
    return (await import('./postgres-store.ts')).openOnPostgres(await loadPostgres(), place, create)
  }
  if (scheme !== 's3') throw new ReinsError('invalid_config', `No store is at ${scheme}://. ${FORMS}`)
  const [bucket = '', ...folder] = place.slice('s3://'.length).split('/')
  const { openOnS3 } = await import('./s3-store.ts')
  const store = await openOnS3(await loadS3(), { bucket, prefix: folder.join('/') || undefined }, create)
  return { ...store, close() {} }
}
