// Two copies of one conversation: the framework's, which holds input as it was judged, and a client's, as it was typed.
import { createGate, deny, memoryStore, proceed, transform } from '@reins/core'
import { describe, expect, test } from 'vitest'
import { GatedInvocation } from '../src/lifecycle/invocation.ts'

const dialect = {
  read: (messages) => [...messages],
  write: (messages) => [...messages],
  isFromUser: ({ role }) => role === 'user',
}
const says = (role, text) => ({ role, content: [{ type: 'text', text }] })
const textOf = ({ content }) => content.map((block) => block.text ?? JSON.stringify(block.value)).join('+')
const handler = (beforeInvocation) => ({ name: 'screen', beforeInvocation })

/** `send` gives what the model would read, or the block's message. */
function conversation(gate, copy, ids = { sessionId: 's' }) {
  let history = []
  return async (...input) => {
    const sent = input.map((each) => (typeof each === 'string' ? says('user', each) : each))
    const before = history
    if (copy === 'client') history = [...history, ...sent]
    const admitted = await (await GatedInvocation.open(gate, ids)).admit(dialect, { earlier: before, input: sent })
    const read = [...admitted.earlier, ...admitted.input]
    if (copy === 'client') history.push(says('assistant', admitted.blocked ?? 'ok'))
    else history = admitted.blocked ? admitted.earlier : [...read, says('assistant', 'ok')]
    return admitted.blocked ?? read.map(textOf).join(' | ')
  }
}

const unnamed = () => ({ sessionId: crypto.randomUUID(), sessionIsGenerated: true })

describe.each(['framework', 'client'])("in the %s's copy", (copy) => {
  const chat = (beforeInvocation, ids = undefined) =>
    conversation(createGate({ handlers: [handler(beforeInvocation)] }), copy, ids)

  test('each of two identical messages keeps its own edit', async () => {
    let count = 0
    const send = chat(() => transform(({ input }) => (input[0].content[0].text += ` ${++count}`)))
    await send('status')
    await send('status')
    expect(await send('bye')).toBe('status 1 | ok | status 2 | ok | bye 3')
  })

  test('a message that a Transform adds stays, and only once', async () => {
    const send = chat(() => transform(({ input }) => input.push(says('user', `about ${textOf(input[0])}`))))
    await send('a')
    await send('b')
    expect(await send('c')).toBe('a | about a | ok | b | about b | ok | c | about c')
  })

  test('a file that a handler has replaced stays replaced, and is judged once', async () => {
    const seen = []
    const clean = { type: 'opaque', value: { url: new URL('https://example.com/clean') } }
    const send = chat(({ input }) => {
      seen.push(textOf(input[0]))
      return input[0].content[0].type === 'text' ? proceed() : transform(({ input }) => (input[0].content = [clean]))
    })
    await send({ role: 'user', content: [{ type: 'opaque', value: { url: 'raw' } }] })
    expect(await send('next')).toBe('{"url":"https://example.com/clean"} | ok | next')
    expect(seen).toEqual(['{"url":"raw"}', 'next'])
  })

  test('messages that a Transform joins stay masked', async () => {
    const join = (event) => (event.input = [says('user', event.input.map(textOf).join(' ').replace('secret', '*'))])
    const send = chat(() => transform(join))
    await send('my', 'secret')
    expect(await send('bye')).toMatch(/^my( \|)? \* \| ok \| bye$/)
  })

  test('a block for its timing does not take the same words out of an earlier turn', async () => {
    let count = 0
    const send = chat(() => (++count === 2 ? deny('Slow down.') : proceed()))
    await send('yes')
    await send('yes')
    expect(await send('bye')).toMatch(/^yes \| ok \| .*bye$/)
  })

  test('with no session, a block takes nothing out of another conversation', async () => {
    let isOverQuota = false
    const gate = createGate({ handlers: [handler(() => (isOverQuota ? deny('Over quota.') : proceed()))] })
    const [ann, bob] = [conversation(gate, copy, unnamed()), conversation(gate, copy, unnamed())]
    await bob('yes')
    isOverQuota = true
    expect(await ann('yes')).toBe('DENIED: Over quota.')
    isOverQuota = false
    expect(await bob('thanks')).toBe('yes | ok | thanks')
  })

  test('with no session, denied input stays out and blocks nothing later', async () => {
    const send = chat(({ input }) => (textOf(input[0]) === 'banned' ? deny('It says banned.') : proceed()), unnamed())
    await send('hi')
    await send('banned')
    expect(await send('bye')).toBe('hi | ok | bye')
  })
})

test.each([
  ['denied', deny('No.'), 'hello'],
  ['masked', transform(({ input }) => (input[0].content[0].text = '*')), '* | hello'],
])('input that was %s while the store was failing is judged when it comes back', async (_, action, read) => {
  const base = memoryStore()
  let isDown = true
  const put = (...args) => (isDown ? Promise.reject(new Error('reset')) : base.put(...args))
  const store = { get: (key) => base.get(key), list: (query) => base.list(query), put }
  const gate = createGate({
    store,
    handlers: [handler(({ input }) => (textOf(input[0]) === 'secret' ? action : proceed()))],
  })
  const send = conversation(gate, 'client')
  await expect(send('secret')).rejects.toMatchObject({ code: 'store_failed' })
  isDown = false
  expect(await send('hello')).toBe(read)
})
