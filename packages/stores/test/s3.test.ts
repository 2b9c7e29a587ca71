import { randomUUID } from 'node:crypto'
import { ListObjectsV2Command, PutObjectCommand, S3Client } from '@aws-sdk/client-s3'
import { beforeAll, beforeEach, describe, expect, test } from 'vitest'
import { available, startMinio } from '../../../tooling/services.ts'
import { s3Store } from '../src/s3.ts'

test.each([undefined, {}, { bucket: '' }, { bucket: 's3://approvals' }, { bucket: 'a/b' }])(
  '%j is refused',
  (options) => {
    expect(() => s3Store(options)).toThrow(/bucket's name/)
  },
)

describe.runIf(available('minio'))('on MinIO', () => {
  let server = {}
  let prefix = ''
  beforeAll(async () => {
    server = await startMinio()
    return server.stop
  })
  beforeEach(() => {
    prefix = randomUUID()
  })

  /** `before` sees each request, and can change, delay or fail it. */
  function open(before = (_command, _input) => {}, options = {}) {
    const client = new S3Client(server.config)
    const intercept = (next, context) => async (args) => {
      await before(context.commandName, args.input)
      return next(args)
    }
    client.middlewareStack.add(intercept, { step: 'initialize' })
    return s3Store({ bucket: server.bucket, prefix, client, ...options })
  }

  const send = (command) => new S3Client(server.config).send(command)
  async function objects(start) {
    const { Contents = [] } = await send(
      new ListObjectsV2Command({ Bucket: server.bucket, Prefix: `${prefix}/${start}` }),
    )
    return Contents.map(({ Key }) => Key)
  }
  const entries = async (store, start = '') => (await store.list({ prefix: start, limit: 2 })).map(({ entry }) => entry)
  const writesRecord = (command, { Key }) => command === 'PutObjectCommand' && Key.includes('/records/')

  test('a listing keeps the marker of a write that is under way, even for an entry that is returning', async () => {
    const store = open()
    let version = await open(async (...request) => {
      if (writesRecord(...request)) expect(await entries(store)).toEqual([])
    }).put('key', 'one', undefined, ['pending/a'])
    expect(await entries(store)).toEqual(['pending/a'])

    const untidy = open((command) => command === 'DeleteObjectCommand' && Promise.reject(new Error('Denied')))
    version = await untidy.put('key', 'two', version, ['running/a'])
    await open(async (...request) => {
      if (writesRecord(...request)) expect(await entries(store)).toEqual(['running/a'])
    }).put('key', 'three', version, ['pending/a'])
    expect(await entries(store)).toEqual(['pending/a'])
    expect(await objects('index')).toHaveLength(1)
  })

  test('stale markers neither shorten a page nor stay', async () => {
    const untidy = open((command) => command === 'DeleteObjectCommand' && Promise.reject(new Error('Denied')))
    const stale = Array.from({ length: 40 }, (_, at) => `pending/${at}`)
    await untidy.put('key', 'two', await untidy.put('key', 'one', undefined, stale), ['pending/y', 'pending/z'])
    expect(await entries(untidy)).toEqual(['pending/y', 'pending/z'])
    expect(await objects('index')).toHaveLength(42)
    expect(await entries(open())).toEqual(['pending/y', 'pending/z'])
    expect(await objects('index')).toHaveLength(2)
  })

  test('listing open records makes no request for finished ones', async () => {
    const store = open()
    for (let at = 0; at < 10; at++) {
      await store.put(`${at}`, 'done', await store.put(`${at}`, 'open', undefined, [`pending/${at}`]), [`ended/${at}`])
    }
    await store.put('open', 'open', undefined, ['pending/z'])
    const requests = []
    const watched = open((command) => void requests.push(command))
    expect(await entries(watched, 'pending/')).toEqual(['pending/z'])
    expect(requests).toEqual(['ListObjectsV2Command', 'GetObjectCommand'])
  })

  test('an entry that a record keeps costs no request', async () => {
    const owned = `owned/${'a'.repeat(32)}/${'b'.repeat(32)}`
    const requests = []
    const store = open((command) => void requests.push(command))
    const version = await store.put('key', 'one', undefined, [owned])
    requests.length = 0
    await store.put('key', 'two', version, [owned])
    expect(requests).toEqual(['GetObjectCommand', 'PutObjectCommand'])
    expect(await entries(store, 'owned/')).toEqual([owned])
  })

  test('a marker left by a failed write serves the next one, through a listing in between', async () => {
    const failing = open((...request) => writesRecord(...request) && Promise.reject(new Error('Crashed')))
    await expect(failing.put('key', 'one', undefined, ['pending/a'])).rejects.toThrow('Crashed')
    await open(async (...request) => {
      if (writesRecord(...request)) expect(await entries(open())).toEqual([])
    }).put('key', 'one', undefined, ['pending/a'])
    expect(await entries(open())).toEqual(['pending/a'])
  })

  test('a write whose marker was found and then cleaned up is refused', async () => {
    const store = open()
    const version = await store.put('key', 'one', undefined)
    const failing = open((...request) => writesRecord(...request) && Promise.reject(new Error('Crashed')))
    await expect(failing.put('key', 'two', version, ['pending/a'])).rejects.toThrow('Crashed')
    const overtaken = open(async (...request) => {
      if (!writesRecord(...request)) return
      await store.put('key', 'rival', version)
      await entries(store)
      expect(await objects('index')).toEqual([])
    })
    expect(await overtaken.put('key', 'two', version, ['pending/a'])).toBeUndefined()
    await store.put('key', 'three', (await store.get('key')).version, ['pending/a'])
    expect(await entries(store)).toEqual(['pending/a'])
  })

  test('lost races fail no later request of a client that keeps its connections', async () => {
    const client = new S3Client({ ...server.config, requestHandler: undefined, maxAttempts: 1 })
    const store = open(undefined, { client })
    for (let at = 0; at < 10; at++) {
      const rivals = [1, 2, 3, 4].map(() => store.put(`${at}`, 'value', undefined, [`a/${at}`, `b/${at}`]))
      expect((await Promise.all(rivals)).filter(Boolean)).toHaveLength(1)
    }
    client.destroy()
  })

  test('a write that meets a 409 is tried again', async () => {
    const conflicts = [{ name: 'ConditionalRequestConflict', $metadata: { httpStatusCode: 409 } }]
    const store = open((...request) => writesRecord(...request) && conflicts.length && Promise.reject(conflicts.pop()))
    expect(await store.put('key', 'value', undefined)).toBeDefined()
    expect(conflicts).toEqual([])
  })

  test.each(['IfMatch', 'IfNoneMatch'])(
    'a server that ignores %s is refused before any record is written',
    async (field) => {
      const store = open((_, input) => void Object.assign(input, { [field]: undefined }))
      await expect(store.put('key', 'value', undefined)).rejects.toMatchObject({ code: 'unsupported' })
      expect(await objects('records')).toEqual([])
    },
  )

  test('a missing bucket is an error, and no empty store', async () => {
    await expect(open(undefined, { bucket: 'missing' }).get('key')).rejects.toThrow(/s3:\/\/missing.*NoSuchBucket/)
  })

  test('slashes around the prefix name the same store', async () => {
    await open().put('key', 'value', undefined)
    expect((await open(undefined, { prefix: `/${prefix}/` }).get('key')).value).toBe('value')
  })

  test.each([
    ['{"schema":2}', /schema version 2.*Upgrade Reins/],
    ['{"schema', /no valid schema version/],
  ])('the object %s is refused', async (Body, message) => {
    await open().put('key', 'value', undefined)
    await send(new PutObjectCommand({ Bucket: server.bucket, Key: (await objects('records'))[0], Body }))
    await expect(open().get('key')).rejects.toThrow(message)
  })
})
