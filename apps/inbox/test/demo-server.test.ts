import { expect, onTestFinished, test, vi } from 'vitest'
import { shop } from '../dist/demo/shop.js'
import { soon } from './rig.ts'

function desk() {
  const { gate, demo } = shop()
  const post = (path, body) =>
    demo.chat(new Request(`http://localhost/api/demo/${path}`, { method: 'POST', body: JSON.stringify(body) }))
  const view = async () => (await demo.chat(new Request('http://localhost/api/demo/chat'))).json()
  const say = (text) => post('messages', { id: crypto.randomUUID(), text })
  const ends = (text) => soon(async () => expect((await view()).lines.at(-1).text).toContain(text))
  const waiting = () =>
    soon(async () => {
      const [call] = (await view()).waiting
      expect(call).toBeDefined()
      return call
    })
  async function answer(name, given = {}) {
    const person = demo.people.find(({ by }) => by === name)
    return gate.decide((await waiting()).approval.id, { response: true, ...person, ...given })
  }
  const paid = (order, list) => say(`Look up order ${order}`).then(() => ends(`Refunds so far: ${list}.`))
  return { post, say, ends, waiting, answer, paid }
}

const LARGE = 'Refund $2,400 for order 2077'
const edit = (amount, order = '2077') => ({ input: { order, amount, currency: 'USD' } })

test('the chat cannot approve a large refund, and trust does not lift its rule', async () => {
  const { say, answer, ends, waiting, post, paid } = desk()
  await say('Refund $60 for order 2077')
  await answer('controller', { response: 'trust' })
  await say('Refund $70 for order 2077')
  await ends('Refunded $70')
  await say(LARGE)
  const { id, digest } = (await waiting()).approval
  await expect(post('answers', { id, digest, response: true })).rejects.toMatchObject({ code: 'not_allowed' })
  await post('answers', { id, digest, response: false })
  await ends('it was withdrawn')
  await paid(2077, '$60 and $70')
})

test('a large refund that is asked for twice is paid once', async () => {
  const { say, answer, ends, paid } = desk()
  await say(LARGE)
  await say(LARGE)
  await paid(2077, 'none')
  await answer('controller')
  await answer('treasurer')
  await ends('Refunded $2,400')
  await paid(2077, '$2,400')
})

test('tells of a rejection, an escalation and an expiry', async () => {
  vi.useFakeTimers({ toFake: ['Date'] })
  onTestFinished(() => vi.useRealTimers())
  const { say, answer, ends, waiting } = desk()
  await say(LARGE)
  await answer('treasurer', { response: false, reason: 'No receipt.' })
  await ends('treasurer rejected it. No receipt.')
  await say(LARGE)
  expect((await waiting()).next).toContain('Once it escalates')
  vi.setSystemTime(Date.now() + 121_000)
  expect((await waiting()).next).toContain('It has escalated')
  await answer('duty-manager')
  vi.setSystemTime(Date.now() + 1_800_000)
  await ends('not approved in time')
})

test.each([
  [1500, 'Refunded $1,500'],
  [500, 'Refunded $500'],
  [9000, 'came to only $4,800'],
])('a large refund that is edited to %d ends', async (amount, end) => {
  const { say, answer, ends } = desk()
  await say(LARGE)
  await answer('controller', edit(amount))
  await answer('treasurer')
  await ends(end)
})

test('an edit that makes a refund large brings it under the rule', async () => {
  const { say, answer, ends, waiting } = desk()
  await say('Refund $200 for order 2077')
  await answer('support-desk', edit(2000))
  expect((await waiting()).next).toContain('two people in finance')
  await answer('controller')
  await answer('treasurer')
  await ends('Refunded $2,000')
})

test('one person can edit and approve a smaller refund', async () => {
  const { say, answer, ends } = desk()
  await say('Refund $200 for order 1042')
  await answer('controller', edit(100, '1042'))
  await ends('Refunded $100 for order 1042.')
})

test('refuses a bad message and an unknown route', async () => {
  const { post, say } = desk()
  for (const text of [' ', 'x'.repeat(2001), 7])
    await expect(say(text)).rejects.toMatchObject({ code: 'invalid_input' })
  await expect(post('other', {})).rejects.toMatchObject({ code: 'not_found' })
})
