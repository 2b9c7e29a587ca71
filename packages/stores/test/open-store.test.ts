import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { openStore } from '../src/index.ts'
import { backends } from './backends.ts'

function locate({ path, url, bucket, config, prefix }) {
  if (!bucket) return path ?? url
  vi.stubEnv('AWS_ENDPOINT_URL', config.endpoint.replace('127.0.0.1', 'localhost'))
  vi.stubEnv('AWS_ACCESS_KEY_ID', config.credentials.accessKeyId)
  vi.stubEnv('AWS_SECRET_ACCESS_KEY', config.credentials.secretAccessKey)
  return `s3://${bucket}/${prefix}`
}

describe.each(backends)('$name', ({ present, start, place }) => {
  test.runIf(present)('two stores opened from one location share their records', async () => {
    const server = await start()
    const location = locate(await place(server))
    const [first, second] = [await openStore(location), await openStore(` ${location}\r\n`)]
    onTestFinished(async () => {
      await Promise.all([first.close(), second.close()])
      await server.stop()
      vi.unstubAllEnvs()
    })
    const version = await first.put('key', 'value', undefined)
    expect(await second.get('key')).toMatchObject({ value: 'value', version })
  })
})

test('an unknown scheme is named, and the rest of its URL is not', async () => {
  await expect(openStore('mysql://user:secret@host/db')).rejects.toThrow(/^No store is at mysql:\/\/\. Give/)
})

test.each([
  [undefined, /^No store was named/],
  ['postgresql+psycopg://app:secret@host/db', /^No store is at postgresql\+psycopg:/],
  ['"postgres://app:secret@host/db"', /takes no URL/],
  ['s3:/approvals', /takes no URL/],
  ['sqlite:reins.db', /takes no URL/],
  ['~/reins.db', /no leading ~/],
])('%s does not become a new SQLite file', async (location, message) => {
  await expect(openStore(location)).rejects.toThrow(message)
})
