import { execFile } from 'node:child_process'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { createGate } from '@reins/core'
import { sqliteStore } from '@reins/stores/sqlite'
import { expect, onTestFinished, test, vi } from 'vitest'
import { available, startMinio, startPostgres } from '../../../tooling/services.ts'
import { sessionStore, sharedStore } from '../src/store-aws.ts'
import { emptyFolder } from './empty-folder.ts'

function inEmptyFolder(name, store = 'reins.db') {
  const options = { cwd: emptyFolder(), env: { ...process.env, REINS_STORE: store } }
  return async (...args) =>
    (await promisify(execFile)(process.execPath, [`${import.meta.dirname}/../src/${name}`, ...args], options)).stdout
}

async function twoWorkersRefundOnce(url) {
  const run = inEmptyFolder('store-workers.ts', url)
  expect(await run('ask')).toBe('paused\n')
  await run('approve')
  const output = await Promise.all([run('work'), run('work')])
  expect(output.join('').match(/refunded.*/g)).toEqual(['refunded {"amount":250}'])
}

test('two workers on SQLite refund once', () => twoWorkersRefundOnce())

test('a worker runs the arguments as an approver edited them', async () => {
  const path = join(emptyFolder(), 'reins.db')
  const run = inEmptyFolder('store-workers.ts', path)
  await run('ask')
  const store = sqliteStore(path)
  const gate = createGate({ handlers: [], store })
  for await (const { id } of gate.pending())
    await gate.decide(id, { response: true, by: 'support', input: { amount: 5 } })
  store.close()
  expect(await run('work')).toBe('refunded {"amount":5}\n')
})

test.runIf(available('postgres'))('two workers on PostgreSQL refund once', async () => {
  const server = await startPostgres()
  onTestFinished(server.stop)
  await twoWorkersRefundOnce(await server.database())
})

test.runIf(available('minio'))('the S3 store takes its settings from the environment', async () => {
  const { config, stop } = await startMinio()
  onTestFinished(stop)
  onTestFinished(() => void vi.unstubAllEnvs())
  vi.stubEnv('AWS_ENDPOINT_URL_S3', config.endpoint)
  vi.stubEnv('AWS_ACCESS_KEY_ID', config.credentials.accessKeyId)
  vi.stubEnv('AWS_SECRET_ACCESS_KEY', config.credentials.secretAccessKey)
  const version = await sharedStore().put('key', 'value', undefined)
  expect(await sharedStore().get('key')).toEqual({ value: 'value', version })
})

test('the AgentCore Memory store checks its ids before any request', () => {
  expect(sessionStore('approvals-a1B2c3D4e5', 'session-1')).toMatchObject({
    perSession: true,
    get: expect.any(Function),
  })
  expect(() => sessionStore('approvals-a1B2c3D4e5', 'session 1')).toThrow(/sessionId/)
})

test("the conformance suite runs under Node's test runner", async () => {
  expect(await inEmptyFolder('store-check.ts')()).toMatch(/pass [1-9]\d*\n. fail 0/)
})
