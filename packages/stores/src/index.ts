import { ReinsError, type Store } from '@reins/core'

export interface OpenedStore extends Store {
  close(): void | Promise<void>
}

const FORMS = 'Give a SQLite path, postgres://... or s3://bucket/folder.'

function needing(driver: string): (error: NodeJS.ErrnoException) => never {
  return (error) => {
    if (error.code !== 'ERR_MODULE_NOT_FOUND') throw error
    throw new ReinsError('invalid_config', `This store needs the package ${driver}. Run: npm install ${driver}`)
  }
}

/**
 * The store at a SQLite path, a `postgres://` URL or `s3://bucket/folder`, loading only that driver. S3 takes its region,
 * credentials and endpoint from the environment.
 */
export async function openStore(location: string): Promise<OpenedStore> {
  if (typeof location !== 'string' || !location.trim())
    throw new ReinsError('invalid_config', `No store was named. ${FORMS}`)
  const place = location.trim()
  const scheme = /^([\w+:]{2,}):\/\//.exec(place)?.[1]?.toLowerCase()
  if (scheme === undefined) return (await import('./sqlite.ts')).sqliteStore(place)
  if (scheme === 'postgres' || scheme === 'postgresql') {
    return (await import('./postgres.ts').catch(needing('pg'))).postgresStore(place)
  }
  if (scheme !== 's3') throw new ReinsError('invalid_config', `No store is at ${scheme}://. ${FORMS}`)
  const [bucket = '', ...folder] = place.slice('s3://'.length).split('/')
  const { s3Store } = await import('./s3.ts').catch(needing('@aws-sdk/client-s3'))
  return { ...s3Store({ bucket, prefix: folder.join('/') || undefined }), close() {} }
}
