// A chat's history comes from the client, through a route and a message store that each change it in their own ways.
import { toolContext, withGate } from '@reins/adapters/ai-sdk'
import { deny, memoryStore, proceed, transform } from '@reins/core'
import { redact } from '@reins/handlers'
import { convertToModelMessages, generateText, streamText, wrapLanguageModel } from 'ai'
import { MockLanguageModelV4 } from 'ai/test'
import { describe, expect, test } from 'vitest'
import { z } from 'zod'
import { open } from './chat-rig.ts'
import { asker, echo, pay, rig } from './rig.ts'

const same = (messages) => messages
const user = (content) => ({ role: 'user', content })
const everything = (c) => JSON.stringify(c.requests.map(({ body }) => body))
const latest = (c) => JSON.stringify(c.requests.at(-1).messages)
const firstPending = async (c) => (await Array.fromAsync(c.gate.pending()))[0]

/** Bedrock's provider takes system messages only at the start. */
const systemFirst = {
  transformParams: ({ params }) => ({
    ...params,
    prompt: params.prompt.toSorted((a, b) => (b.role === 'system') - (a.role === 'system')),
  }),
}

/** `stored` changes the UI messages, and `prepared` the model messages. */
function route({ stored = same, prepared = same, onError }) {
  return async ({ gate, settings }, { id, messages }) => {
    const call = {
      ...settings,
      model: wrapLanguageModel({ model: settings.model, middleware: systemFirst }),
      allowSystemInMessages: true,
      messages: prepared(await convertToModelMessages(stored(messages))),
    }
    return streamText({ ...(await withGate(gate, call, { sessionId: id })), onError() {} }).toUIMessageStreamResponse({
      onError,
    })
  }
}

const withoutMetadata = (messages) =>
  messages.map((message) => ({
    ...message,
    parts: message.parts.map(({ callProviderMetadata, resultProviderMetadata, providerMetadata, ...part }) => part),
  }))

let requests = 0
const CONTEXTS = {
  'a message after it': (messages) => [...messages, user(`Request ${++requests} is from bo@example.com.`)],
  'a message before it': (messages) => messages.toSpliced(-1, 0, user(`Request ${++requests}.`)),
  'a system message and a user message after it': (messages) => [
    ...messages,
    { role: 'system', content: 'Be brief.' },
    user('Page: /billing'),
  ],
  'a part of it': (messages) =>
    messages.with(-1, user([...messages.at(-1).content, { type: 'text', text: 'Page: /billing' }])),
  'a prefix of its text': (messages) => messages.with(-1, user(`Page: /billing\n${messages.at(-1).content[0].text}`)),
}

test.each(Object.keys(CONTEXTS))('redacted input stays redacted when context for one turn is %s', async (kind) => {
  const c = open(route({ prepared: CONTEXTS[kind] }), () => 'Noted.', [redact({ at: ['input'] })])
  for (const text of ['Write to kim@example.com', 'And al@example.com', 'Thanks']) await c.send(text)
  expect(everything(c)).not.toContain('@example.com')
  expect(latest(c)).toMatch(/Write to \[email\].*And \[email\].*Thanks/)
})

test('denied input and its block message stay out, though the store has dropped the mark on that message', async () => {
  const screen = {
    name: 'screen',
    beforeInvocation: ({ input }) => (JSON.stringify(input).includes('banned') ? deny('It says banned.') : proceed()),
  }
  const c = open(route({ stored: withoutMetadata }), [echo, echo], [screen])
  expect([await c.send('Hi'), await c.send('banned'), await c.send('Bye')]).toEqual([
    'Hi',
    'DENIED: It says banned.',
    'Bye',
  ])
  expect(everything(c)).not.toContain('banned')
})

test('each message is judged once, and what is written for it does not grow with the chat', async () => {
  const base = memoryStore()
  const written = []
  const put = (key, value, ...rest) => {
    written[written.length - 1] += value.length
    return base.put(key, value, ...rest)
  }
  const judged = []
  const counter = { name: 'counter', beforeInvocation: ({ input }) => judged.push(input) && proceed() }
  const store = { get: (key) => base.get(key), list: (query) => base.list(query), put }
  const c = open(route({}), () => 'Noted.', [counter, redact({ at: ['input'] })], {}, { store })
  for (let n = 10; n < 40; n++) {
    written.push(0)
    await c.send(`${n}: kim@example.com`)
  }
  expect([judged.length, written.at(-1)]).toEqual([30, written[1]])
})

describe.each([
  ['a system message', (messages) => [...messages, { role: 'system', content: 'Page: /billing' }]],
  ['the same user message', (messages) => [...messages, user('The page is for bo@example.com.')]],
  [
    'a marked user message',
    (messages) => [
      ...messages,
      { ...CONTEXTS['a message after it']([])[0], providerOptions: { reins: { context: true } } },
    ],
  ],
])('with %s of context after the history', (_, prepared) => {
  const handlers = [asker, redact({ at: ['input'] })]

  test('a yes runs the call, and the context is judged', async () => {
    const c = open(route({ prepared }), [pay(1), pay(2), echo], handlers)
    await c.send('Go')
    await c.answer(true)
    expect([await c.answer(true), c.ran]).toEqual(['paid 2', [1, 2]])
    expect(everything(c)).not.toContain('@example.com')
  })

  test("someone else's yes runs the call", async () => {
    const c = open(route({ prepared }), [pay(1), echo], handlers)
    await c.send('Go')
    await c.gate.decide((await firstPending(c)).id, { response: true, by: 'lead' })
    expect([await c.answer(), c.ran]).toEqual(['paid 1', [1]])
  })

  test('a new message still cancels', async () => {
    const c = open(route({ prepared }), [pay(1), 'Fine.'], handlers)
    await c.send('Go')
    expect([await c.send('Never mind'), await firstPending(c), c.ran]).toEqual(['Fine.', undefined, []])
  })
})

test("a new message is not taken for context that the route added only once, and cancels someone else's yes", async () => {
  const found = [user('Found: the refund policy.')]
  const r = rig([pay(1), 'Stopped.'], [asker])
  const first = { ...r.settings, messages: [user('Go'), ...found] }
  r.history.push(
    user('Go'),
    ...(await generateText(await withGate(r.gate, first, { sessionId: 's' }))).responseMessages,
  )
  await r.gate.decide((await firstPending(r)).id, { response: true, by: 'lead' })
  expect([(await r.send('Stop, do not pay')).text, r.ran]).toEqual(['Stopped.', []])
})

test('a message that overtakes a yes cancels the call with an error, and the chat then goes on', async () => {
  const c = open(route({}), [pay(1), 'Fine.'], [asker])
  await c.send('Go')
  await c.chat.addToolApprovalResponse({ id: c.asked()[0].approval.id, approved: true })
  await expect(c.send('No, wait')).rejects.toThrow(/A message follows the yes to "pay", so the call was cancelled/)
  expect([await c.send('No, wait'), c.ran]).toEqual(['Fine.', []])
})

test.each([true, undefined])(
  'a pause whose metadata was dropped is refused by name, and stays open (yes: %s)',
  async (yes) => {
    let stored = withoutMetadata
    const c = open(route({ stored: (messages) => stored(messages) }), [pay(1), echo], [asker])
    await c.send('Go')
    if (!yes) await c.gate.decide((await firstPending(c)).id, { response: true, by: 'lead' })
    await expect(yes ? c.answer(true) : c.answer()).rejects.toThrow(/lost its providerMetadata\.reins/)
    stored = same
    expect([await c.send(), c.ran]).toEqual(['paid 1', [1]])
  },
)

test('a call that ran is reported so, though the history has neither its result nor its metadata', async () => {
  const r = rig([pay(1), 'Paid.', 'Yes.'], [asker])
  await r.send('Go')
  const paused = JSON.parse(JSON.stringify(r.history), (key, value) => (key === 'providerOptions' ? undefined : value))
  await r.answer([true])
  r.history.splice(0, Infinity, ...paused)
  await r.send('Did it go through?')
  expect(latest(r)).toContain('paid 1')
})

test('a pause whose approval request was pruned goes on from the ledger', async () => {
  const r = rig([pay(1), echo], [asker])
  await r.send('Go')
  r.history[1].content = r.history[1].content.filter(({ type }) => type !== 'tool-approval-request')
  await r.gate.decide((await firstPending(r)).id, { response: true, by: 'lead' })
  expect([(await r.answer([])).text, r.ran]).toEqual(['paid 1', [1]])
})

test.each([undefined, () => 'Something went wrong.'])(
  'a yes outlasts a store failure in a chat (%#)',
  async (onError) => {
    const base = memoryStore()
    let isDown = true
    const put = (key, value, ...rest) =>
      isDown && value.includes('"status":"running"')
        ? Promise.reject(new Error('reset'))
        : base.put(key, value, ...rest)
    const store = { get: (key) => base.get(key), list: (query) => base.list(query), put }
    const c = open(route({ onError }), [pay(1), echo], [asker], {}, { store })
    await c.send('Go')
    await expect(c.answer(true)).rejects.toThrow()
    isDown = false
    expect([await c.send(), c.ran]).toEqual(['paid 1', [1]])
  },
)

test("a tool's question beside a paused call is asked, though the route masks tool errors", async () => {
  const execute = ({ amount }) => (amount === 1 ? 'paid' : toolContext().interrupt({ name: 'sure', reason: 'Sure?' }))
  const first = {
    name: 'first',
    beforeToolCall: (e) => (e.toolUse.input.amount === 1 ? asker.beforeToolCall(e) : proceed()),
  }
  const c = open(route({ onError: () => 'Masked.' }), [pay(1, 2), echo], [first], { execute })
  await c.send('Go')
  await c.answer(true)
  expect(await c.answer(true)).toBe('paid\ntrue')
})

test("a no in the chat cancels after someone else's yes", async () => {
  const c = open(route({}), [pay(1), echo], [asker])
  await c.send('Go')
  await c.gate.decide((await firstPending(c)).id, { response: true, by: 'lead' })
  expect([await c.answer(false), c.ran]).toEqual([expect.stringContaining('the user withdrew it'), []])
})

test('after a no that came too late, the model reads that the call ran', async () => {
  const c = open(route({}), [pay(1), 'Paid.', 'It had been paid.'], [asker])
  await c.send('Go')
  const { id, sessionId } = await firstPending(c)
  await c.gate.decide(id, { response: true, by: 'lead' })
  const messages = await convertToModelMessages(c.chat.messages)
  await generateText(await withGate(c.gate, { ...c.settings, messages }, { sessionId }))
  await expect(c.answer(false)).rejects.toThrow(/The call is done/)
  await c.send('What happened?')
  expect(latest(c)).toContain('paid 1')
})

test.each([same, withoutMetadata])(
  'the model reads an edit once on each later turn, and only on its call (%#)',
  async (later) => {
    let stored = same
    const c = open(route({ stored: (messages) => stored(messages) }), [pay(900, 5), 'Paid.', 'A.', 'B.'], [asker])
    await c.send('Go')
    await c.gate.decide((await firstPending(c)).id, { response: true, by: 'lead', input: { amount: 123.5 } })
    await c.answer(true, true)
    stored = later
    for (const text of ['How much?', 'Sure?']) {
      await c.send(text)
      expect(latest(c).match(/The approver edited amount[^}]*123\.5/g)).toHaveLength(1)
    }
  },
)

test('a result that no longer fits its outputSchema leaves a chat that validates, and is no error to the model', async () => {
  const payTool = { outputSchema: z.object({ to: z.email() }), execute: () => ({ to: 'kim@example.com' }) }
  const c = open('agent', [pay(1), echo, 'Bye.'], [redact({ at: ['results'] })], payTool)
  expect([await c.send('Go'), await c.send('Thanks')]).toEqual(['{"to":"[email]"}', 'Bye.'])
  expect(everything(c)).not.toMatch(/kim@|"status":"error"/)
})

describe('parts that a provider has stored', () => {
  const id = (itemId) => ({ openai: { itemId, kept: true } })
  const content = [
    { type: 'reasoning', text: '', providerMetadata: id('rs_1') },
    { type: 'text', text: 'Ask kim@example.com', providerMetadata: id('msg_1') },
  ]
  const usage = { inputTokens: { total: 1 }, outputTokens: { total: 1 } }
  const mask = transform(({ messages }) => {
    for (const block of messages.flatMap(({ content }) => content)) block.text &&= block.text.replace(/\S+@\S+/, '*')
  })

  test.each([
    ['a response', redact({ at: ['answers'] })],
    ['a request', { name: 'mask', beforeModelCall: () => mask }],
  ])('lose their ids together when %s is edited', async (_, handler) => {
    const model = new MockLanguageModelV4({
      doGenerate: { content, usage, finishReason: { unified: 'stop' }, warnings: [] },
    })
    const r = rig([], [handler])
    for (const text of ['Whom?', 'Thanks']) await r.send(text, { model })
    const sent = JSON.stringify(model.doGenerateCalls[1].prompt)
    expect(sent).not.toMatch(/itemId|kim@/)
    expect(sent).toContain('"kept":true')
  })
})
