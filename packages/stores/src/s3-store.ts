// S3 writes one object at a time, so the index is a set of marker objects, written before the record that names them.
// A crash can leave a marker too many, which a listing sees through, but never a record without its markers.
import { createHash, randomUUID } from 'node:crypto'
import type { S3Client } from '@aws-sdk/client-s3'
import { type ListedRecord, ReinsError, type Store } from '@reins/core'
import { AWS_TIMEOUTS } from './aws-timeouts.ts'
import { type Condition, Folder, type S3Driver } from './s3-folder.ts'
import { checkSchema, SCHEMA } from './schema.ts'
import { untilSuccess } from './until-success.ts'

export interface S3StoreOptions {
  /** The name of a bucket that exists. */
  readonly bucket: string
  /** The folder that holds the store. The default is `reins/`. */
  readonly prefix?: string
  /**
   * The default takes its region and credentials from the environment. It waits 10 s for a connection and 30 s for a
   * silent one, and puts the bucket in the path if `AWS_ENDPOINT_URL` or `AWS_ENDPOINT_URL_S3` is set.
   */
  readonly client?: S3Client
}

interface RecordObject {
  readonly schema: number
  readonly key: string
  readonly revision: number
  /** An ETag is a hash of the body, and this keeps two writes from ever sharing one. */
  readonly nonce: string
  /** Each index entry, with the revision that added it. */
  readonly markers: Readonly<Record<string, number>>
  readonly value: string
}

const PARALLEL_READS = 16

// 160 bits, so that a marker's name fits the 255 bytes that servers backed by a file system allow.
const hashOf = (key: string): string => createHash('sha256').update(key).digest('hex').slice(0, 40)

/** Only the first slash stays a folder, since MinIO refuses empty ones. A dot sorts where a slash does. */
const indexName = (entry: string): string => `index-${entry.replaceAll('/', '.').replace('.', '/')}`

/** `!` sorts before every character of an entry, and `*` between the two. */
const markerName = (entry: string, revision: number, hash: string): string => `${indexName(entry)}!${revision}!${hash}`
const pastMarkersOf = (entry: string): string => `${indexName(entry)}*`
const MARKER = /^index-([a-z0-9/.-]*)!(\d+)!([0-9a-f]{40})$/

async function load(folder: Folder, hash: string): Promise<(RecordObject & { version: string }) | undefined> {
  const object = await folder.read(`records/${hash}`)
  if (!object) return undefined
  let record: RecordObject | undefined
  try {
    record = JSON.parse(object.body)
  } catch {
    // Reported below, without quoting the record.
  }
  checkSchema(record?.schema, `The object ${folder.url}records/${hash}`)
  return { ...(record as RecordObject), version: object.etag }
}

/** Some S3-compatible servers accept conditions and ignore them, which would let a call run twice. */
async function checkConditions(folder: Folder): Promise<void> {
  const ignores = async (condition: Condition): Promise<boolean> =>
    (await folder.write('probe', 'probe', condition)) !== undefined
  // The first write may rightly create the object.
  const unsafe =
    ((await ignores({ IfNoneMatch: '*' })) && (await ignores({ IfNoneMatch: '*' }))) ||
    (await ignores({ IfMatch: `"${'0'.repeat(32)}"` }))
  if (unsafe) {
    const message = `The server of ${folder.url} ignores If-Match or If-None-Match on writes. Use one that enforces both.`
    throw new ReinsError('unsupported', message)
  }
}

/**
 * A marker that exists already, from a rival or an earlier try, serves as well. It is deleted only once its record has
 * reached the revision in its name, and by then the write that is counting on it can no longer succeed.
 */
async function addMarker(folder: Folder, marker: string, hash: string): Promise<void> {
  // The body is never read. An empty one makes the SDK print a warning.
  await folder.write(marker, hash, { IfNoneMatch: '*' })
}

/** Resolves to the new version, or to `undefined` if the record is no longer at `expected`. */
async function save(
  folder: Folder,
  hash: string,
  record: RecordObject,
  expected: string | undefined,
): Promise<string | undefined> {
  const condition: Condition = expected === undefined ? { IfNoneMatch: '*' } : { IfMatch: expected }
  const version = await folder.write(`records/${hash}`, JSON.stringify(record), condition)
  if (version !== undefined) return version
  // The client repeats a write whose reply was lost, and the repeat is refused because the first try landed.
  const current = await load(folder, hash)
  return current?.nonce === record.nonce ? current.version : undefined
}

async function recordBehind(folder: Folder, marker: string): Promise<ListedRecord | undefined> {
  const [, name = '', added, hash] = MARKER.exec(marker) ?? []
  const record = hash ? await load(folder, hash) : undefined
  // A marker ahead of its record may belong to a write that is still under way.
  if (!record || record.revision < Number(added)) return undefined
  const entry = name.replaceAll('.', '/')
  if (record.markers[entry] === Number(added)) {
    return { entry, key: record.key, value: record.value, version: record.version }
  }
  // Revisions only rise, so no later write can name this marker.
  await folder.discard(marker)
  return undefined
}

function folderOf(driver: S3Driver, options: S3StoreOptions): Folder {
  const { bucket: name, prefix = 'reins/', client } = options ?? {}
  if (typeof name !== 'string' || !/^(arn:\S+|[\w.-]+)$/.test(name)) {
    const message = "s3Store needs a bucket's name without s3:// or a folder, such as s3Store({ bucket: 'approvals' })."
    throw new ReinsError('invalid_config', message)
  }
  if (typeof prefix !== 'string') throw new ReinsError('invalid_config', 'The `prefix` of s3Store must be text.')
  const parts = prefix.split('/').flatMap((part) => (part ? `${part}/` : []))
  // A server of one's own seldom has a host name for each bucket, and the SDK has no variable to say so.
  const forcePathStyle = Boolean(process.env.AWS_ENDPOINT_URL_S3 || process.env.AWS_ENDPOINT_URL)
  return new Folder(
    driver,
    client ?? new driver.S3Client({ requestHandler: AWS_TIMEOUTS, forcePathStyle }),
    name,
    parts.join(''),
  )
}

export const storeOnS3 = (driver: S3Driver, options: S3StoreOptions): Store => storeIn(folderOf(driver, options))

/** A store is known by the object `probe`, which comes before its first write, or else by a record. */
export async function openOnS3(driver: S3Driver, options: S3StoreOptions, create?: boolean): Promise<Store> {
  const folder = folderOf(driver, options)
  if (create) await checkConditions(folder)
  if (create === false && !(await folder.read('probe'))) {
    const { value: records } = await folder.names('records/', undefined, 1).next()
    if (!records?.length) throw new ReinsError('not_found', `There is no store at ${folder.url}.`)
  }
  return storeIn(folder)
}

function storeIn(folder: Folder): Store {
  const checked = untilSuccess(() => checkConditions(folder))

  return {
    async get(key) {
      const record = await load(folder, hashOf(key))
      return record && { value: record.value, version: record.version }
    },

    async put(key, value, expected, index = []) {
      await checked()
      const hash = hashOf(key)
      // This also covers MinIO, which accepts If-Match on a missing object.
      const current = await load(folder, hash)
      if (current?.version !== expected) return undefined

      const revision = (current?.revision ?? 0) + 1
      const before = new Map(Object.entries(current?.markers ?? {}))
      const after = new Map(index.map((entry) => [entry, before.get(entry) ?? revision]))
      const only = (these: Map<string, number>, others: Map<string, number>): string[] =>
        [...these].filter(([entry]) => !others.has(entry)).map(([entry, added]) => markerName(entry, added, hash))

      await Promise.all(only(after, before).map((marker) => addMarker(folder, marker, hash)))
      const markers = Object.fromEntries(after)
      const record: RecordObject = { schema: SCHEMA, key, revision, nonce: randomUUID(), markers, value }
      const version = await save(folder, hash, record, expected)
      if (version !== undefined) await Promise.all(only(before, after).map((marker) => folder.discard(marker)))
      return version
    },

    async list({ prefix: start, after = '', limit }) {
      if (after > start && !after.startsWith(start)) return []
      const from = after && after >= start ? pastMarkersOf(after) : undefined
      const found = new Map<string, ListedRecord>()
      for await (const markers of folder.names(indexName(start), from, Math.max(limit, PARALLEL_READS))) {
        while (markers.length && found.size < limit) {
          const batch = markers.splice(0, Math.min(limit - found.size, PARALLEL_READS))
          for (const record of await Promise.all(batch.map((marker) => recordBehind(folder, marker)))) {
            if (record) found.set(record.entry, record)
          }
        }
        if (found.size === limit) break
      }
      return [...found.values()]
    },
  }
}
