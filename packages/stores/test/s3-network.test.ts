// The real client and MinIO, with a loopback proxy between them. MinIO has no s3:if-match or s3:if-none-match condition
// keys, so the proxy plays the bucket policy.
import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { createServer, request as forward } from 'node:http'
import { buffer } from 'node:stream/consumers'
import { S3Client } from '@aws-sdk/client-s3'
import { beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest'
import { available, startMinio } from '../../../tooling/services.ts'
import { s3Store } from '../src/s3.ts'
import { gateOn, refund } from './refunds.ts'

const DENIED = '<Error><Code>AccessDenied</Code><Message>Access Denied</Message></Error>'
const ACTIONS = { GET: 's3:GetObject', PUT: 's3:PutObject', DELETE: 's3:DeleteObject' }
const actionOf = ({ method, url }) => (url.includes('list-type=') ? 's3:ListBucket' : ACTIONS[method])

describe.runIf(available('minio'))('behind a proxy', () => {
  let minio = {}
  beforeAll(async () => {
    minio = await startMinio()
    return minio.stop
  })

  /** A write must carry one of `conditions`. `lacks` is a permission, and `loses` picks replies that never arrive. */
  async function open({ conditions = ['if-none-match', 'if-match'], lacks = '', loses = (_) => false, client = {} }) {
    const server = createServer(async (request, response) => {
      const { method, url, headers } = request
      const body = await buffer(request)
      const deny = () => response.writeHead(403).end(DENIED)
      if (actionOf(request) === lacks) return deny()
      if (method === 'PUT' && !conditions.some((header) => headers[header])) return deny()
      const sent = forward(minio.config.endpoint + url, { method, headers, agent: false }).end(body)
      const [reply] = await once(sent, 'response')
      const content = await buffer(reply)
      // Amazon S3 tells only those who may list a bucket that an object is missing.
      if (reply.statusCode === 404 && lacks === 's3:ListBucket') return deny()
      if (loses(request)) return response.destroy()
      response.writeHead(reply.statusCode, reply.headers).end(content)
    }).listen(0, '127.0.0.1')
    await once(server, 'listening')
    onTestFinished(() => void server.close())
    const endpoint = `http://127.0.0.1:${server.address().port}`
    const config = { ...structuredClone(minio.config), endpoint, ...client }
    return s3Store({ bucket: minio.bucket, prefix: randomUUID(), client: new S3Client(config) })
  }

  const list = (store) => store.list({ prefix: '', limit: 10 })

  /** Loses the first reply to a write or a deletion of each object whose address matches. */
  function firstReplies(pattern) {
    const lost = new Set()
    const loses = ({ method, url, headers }) => {
      const write = `${method} ${url} ${headers['if-match']}`
      return method !== 'GET' && pattern.test(url) && !lost.has(write) && Boolean(lost.add(write))
    }
    return { lost, loses }
  }

  test('under a policy that requires conditional writes, racing resumers run an approved call once', async () => {
    const gate = gateOn(await open({}))
    const tool = vi.fn(() => 'refunded')
    const { approval } = await refund(gate, 1, tool)
    expect((await gate.list({ status: 'pending' })).approvals).toMatchObject([{ id: approval.id }])
    await gate.decide(approval.id, { response: true, by: 'approver' })
    await Promise.all([1, 2, 3, 4].map(() => refund(gateOn(gate.store), 1, tool, approval.id)))
    expect(tool).toHaveBeenCalledOnce()
    expect((await gate.list({ status: 'ended' })).approvals).toMatchObject([{ id: approval.id, status: 'done' }])
  })

  test.each(['if-none-match', 'if-match'])('a policy that allows only %s is explained', async (header) => {
    const store = await open({ conditions: [header] })
    await expect(store.put('key', 'value', undefined)).rejects.toThrow('each of s3:if-none-match and s3:if-match')
  })

  test.each([
    ['s3:GetObject', 'get', (store) => store.get('key')],
    ['s3:ListBucket', 'get of a missing key', (store) => store.get('key')],
    ['s3:ListBucket', 'list', list],
    ['s3:PutObject', 'put', (store) => store.put('key', 'value', undefined)],
  ])('a missing %s is named by a %s', async (lacks, _, use) => {
    await expect(use(await open({ lacks }))).rejects.toThrow(new RegExp(`The role needs.* ${lacks}`))
  })

  test('a missing s3:DeleteObject fails nothing, and is named in one warning', async () => {
    const warn = vi.spyOn(process, 'emitWarning').mockImplementation(() => {})
    onTestFinished(() => warn.mockRestore())
    const store = await open({ lacks: 's3:DeleteObject' })
    await store.put('key', 'two', await store.put('key', 'one', undefined, ['a', 'b']), ['c'])
    expect(await list(store)).toMatchObject([{ entry: 'c' }])
    const warnings = warn.mock.calls.filter(([, type]) => type === 'ReinsWarning')
    expect(warnings).toEqual([[expect.stringContaining('s3:DeleteObject'), 'ReinsWarning']])
  })

  test.each([
    ['the probe', /probe/, 2],
    ['markers', /index-/, 3],
    ['records', /records/, 2],
  ])('writes succeed when the client repeats those to %s', async (_, pattern, replies) => {
    const { lost, loses } = firstReplies(pattern)
    const store = await open({ loses })
    const version = await store.put('key', 'two', await store.put('key', 'one', undefined, ['a']), ['b'])
    expect(await list(store)).toEqual([{ entry: 'b', key: 'key', value: 'two', version }])
    expect(lost.size).toBe(replies)
  })

  test('without retries, each lost reply to the probe or a marker fails one write, which can be repeated', async () => {
    const store = await open({ loses: firstReplies(/probe|index-/).loses, client: { maxAttempts: 1 } })
    const put = () => store.put('key', 'value', undefined, ['a'])
    for (let lost = 0; lost < 3; lost++) await expect(put()).rejects.toMatchObject({ code: 'store_failed' })
    const version = await put()
    expect(await list(store)).toEqual([{ entry: 'a', key: 'key', value: 'value', version }])
  })
})
