import { Webhook } from 'standardwebhooks'
import { expect, onTestFinished, test, vi } from 'vitest'
import { webhook } from '../../src/index.ts'
import { never, serve } from './loopback.ts'
import { finance, refunds } from './refunds.ts'

const secretOf = (letter) => `whsec_${Buffer.from(letter.repeat(32)).toString('base64')}`
const secret = secretOf('a')
const verify = ({ body, headers }, key = secret) => new Webhook(key).verify(body, headers)

async function sending(respond, options = (url) => ({ url })) {
  const receiver = await serve(respond)
  const desk = refunds()
  const event = await desk.firstEvent(await desk.ask())
  const notify = webhook({ secret, ...options(receiver.url) })
  return { ...receiver, event, send: (more) => notify(event, { ...desk.context, ...more }) }
}

test('every event of a call arrives, and verifies with the secret alone', async () => {
  const { url, requests } = await serve()
  const { gate, ask, run, deliver } = refunds()
  const approval = await ask({ amount: 500, note: 'für José 💶' })
  await gate.decide(approval.id, finance('ann'))
  await gate.decide(approval.id, finance('bo'))
  await run(approval)
  const events = await deliver(webhook({ url, secret }))
  expect(events.map(({ type }) => type)).toEqual(['asked', 'voted', 'answered', 'ended'])
  expect(requests.map((request) => verify(request))).toEqual(events)
  expect(() => verify(requests[0], secretOf('b'))).toThrow()
})

test('a retry an hour later has the same id and a fresh signature', async () => {
  const statuses = [500, 204]
  const { send, requests, event } = await sending(() => ({ status: statuses.shift() }))
  await expect(send()).rejects.toThrow('answered 500')
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 3_600_000 })
  onTestFinished(() => vi.useRealTimers())
  await send()
  expect(requests.map(({ headers }) => headers['webhook-id'])).toEqual([event.id, event.id])
  expect(() => verify(requests[0])).toThrow('too old')
  expect(verify(requests[1])).toEqual(event)
})

test.each([301, 302, 307, 308])('a %i is a failure, and is not followed', async (status) => {
  const { send, requests } = await sending(() => ({ status, headers: { location: '/elsewhere' } }))
  await expect(send()).rejects.toThrow('Redirects are not followed')
  expect(requests.map(({ path }) => path)).toEqual(['/'])
})

test('a receiver that never answers times out, and the error leaves out the path', async () => {
  const { send, url } = await sending(never, (base) => ({ url: `${base}/private-path`, timeoutMs: 50 }))
  await expect(send()).rejects.toMatchObject({ message: `${url} did not answer within 50 ms.` })
})

test("the worker's signal ends an attempt", async () => {
  const stop = new AbortController()
  const { send } = await sending(() => {
    stop.abort(new Error('stopping'))
    return never()
  })
  await expect(send({ signal: stop.signal })).rejects.toThrow('stopping')
})

test.each([
  ['7', 7000],
  ['999999', 3_600_000],
  ['soon', undefined],
])('Retry-After: %s asks the worker for a delay of %s', async (header, retryAfterMs) => {
  const { send } = await sending(() => ({ status: 429, headers: { 'retry-after': header } }))
  await expect(send()).rejects.toMatchObject({ retryAfterMs })
})

test('two secrets both sign, and credentials and headers are sent', async () => {
  const { send, requests, event } = await sending(undefined, (url) => ({
    url: url.replace('//', '//me:p%40ss@'),
    secret: [`${secret}\r\n`, secretOf('b')],
    headers: { 'x-team': 'finance' },
  }))
  await send()
  expect([verify(requests[0]), verify(requests[0], secretOf('b'))]).toEqual([event, event])
  expect(requests[0].headers).toMatchObject({ authorization: `Basic ${btoa('me:p@ss')}`, 'x-team': 'finance' })
})

test('its id follows the URL and not the secret', async () => {
  const { url } = await serve()
  const idOf = (path, key) => webhook({ url: url + path, secret: key }).id
  expect(idOf('/a', secret)).toBe(idOf('/a', secretOf('b')))
  expect(idOf('/a', secret)).not.toBe(idOf('/b', secret))
})

test.each([
  [{ secret: undefined }, 'must be whsec_'],
  [{ secret: 'hunter2' }, 'must be whsec_'],
  [{ secret: [] }, 'must be whsec_'],
  [{ url: 'hunter2' }, 'url must be an address'],
  [{ timeoutMs: 0 }, 'timeoutMs'],
  [{ headers: { key: 'hunter2\nmore' } }, 'one line'],
  [{ timeout: 5 }, 'timeout'],
])('%j is refused at set-up, without its value', async (options, words) => {
  const { url } = await serve()
  const make = () => webhook({ url, secret, ...options })
  expect(make).toThrow(words)
  expect(make).not.toThrow('hunter2')
})
