import { expect, test } from 'vitest'
import { never } from './loopback.ts'
import { finance, refunds, TWO_IN_FINANCE } from './refunds.ts'
import { slackMock } from './slack-mock.ts'

const inboxUrl = 'https://desk.example/inbox'
const labels = ({ buttons }) => Object.keys(buttons)

async function setUp(terms, prompt) {
  const mock = await slackMock()
  const desk = refunds(terms, prompt)
  /** Delivers from a fresh notifier, as after a restart, and gives the one message. */
  async function shown(options) {
    await desk.deliver(mock.notifier(options))
    expect(mock.messages).toHaveLength(1)
    return mock.messages[0]
  }
  return { ...desk, mock, shown }
}

test('one message follows a call from the question to its run, across restarts', async () => {
  const { gate, ask, run, shown, mock } = await setUp({ ...TWO_IN_FINANCE, details: { since: 2019 } })
  const approval = await ask()
  const first = await shown({ inboxUrl })
  for (const words of [
    'Refund?',
    '"amount": 500',
    '"since": 2019',
    'Requested by: customer',
    '2 people with the role',
  ]) {
    expect(first.shows).toContain(words)
  }
  expect(labels(first)).toEqual(['Approve', 'Reject', 'Open in the inbox'])
  expect(first.buttons['Open in the inbox'].url).toBe(`${inboxUrl}#call=${approval.id}`)

  await gate.decide(approval.id, finance('ann'))
  expect((await shown()).shows).toMatch(/Waits for: 1 more person.*\nApproved by: ann \(finance\)/)
  await gate.decide(approval.id, finance('bo'))
  expect(labels(await shown())).toEqual([])
  await run(approval)
  expect((await shown()).shows).toMatch(/^Ran\n.*Approved by: ann \(finance\), bo \(finance\)$/s)
  expect(mock.replies).toEqual([])
})

test.each([
  [/^Rejected.*Rejected by: ann/s, ({ gate }, id) => gate.decide(id, finance('ann', { response: false }))],
  [/^Cancelled/, ({ gate }, id) => gate.decide(id, { response: false, by: 'customer' })],
  [/^Expired/, ({ clock }) => (clock.now += 2000)],
])('a call that ends as %s loses its buttons', async (words, end) => {
  const desk = await setUp({ ...TWO_IN_FINANCE, ttlMs: 1000 })
  const { id } = await desk.ask()
  await desk.shown()
  await end(desk, id)
  expect(await desk.shown()).toMatchObject({ shows: expect.stringMatching(words) })
  expect(labels(desk.mock.messages[0])).toEqual([])
})

test.each([
  [/^Ran with other arguments/, true],
  [/^Ran without permission/, false],
])('a call that its host ran against the ledger is shown as %s', async (words, isApproved) => {
  const { gate, shown } = await setUp({})
  const run = await gate.open({ sessionId: 's', invocationId: 'i' })
  const call = { name: 'refund', toolUseId: 't', input: { amount: 5 } }
  const { id } = (await run.claim(call)).approval
  await shown()
  if (isApproved) await gate.decide(id, finance('ann')).then(() => run.claim(call))
  await run.settle(id, { kind: 'returned', result: 'Paid', input: { amount: 500 } })
  expect((await shown()).shows).toMatch(words)
})

test('an edit, an escalation and a stuck call each update the message and get one reply, however often delivered', async () => {
  const escalate = { afterMs: 1000, approvers: { roles: ['on-call'] } }
  const { gate, clock, ask, deliver, shown, mock, context } = await setUp({ ...TWO_IN_FINANCE, escalate })
  async function twice() {
    for (const event of await deliver(mock.notifier())) await mock.notifier()(event, context)
    return shown()
  }
  const { id } = await ask()
  await twice()
  const edited = await gate.decide(id, finance('ann', { input: { amount: 300 } }))
  const afterEdit = await twice()
  expect(afterEdit.shows).toMatch(/have been edited.*"amount": 300.*Edited: amount by ann/s)
  expect(afterEdit.buttons.Approve.value).toBe(`${edited.id}:${edited.digest}`)
  clock.now += 1000
  expect((await twice()).shows).toMatch(/Escalated.*finance or on-call/s)
  await gate.decide(edited.id, finance('bo'))
  await gate.outbox.run(id, [])
  expect((await twice()).shows).toContain('Stuck: The worker has no tool')
  expect(mock.replies.map(({ text }) => text)).toEqual(
    ['Changed, and needs a new answer', 'Escalated', 'Stuck'].map((heading) => `${heading}: refund`),
  )
})

test("a sub-agent's question has its own message, and the call around it offers no second answer", async () => {
  const { gate, deliver, mock } = await setUp({ approvers: { roles: ['finance'] } })
  async function delegate(_, context) {
    const call = { name: 'refund', toolUseId: 'inner', input: { amount: 5 } }
    return context.child('billing').execute(call, () => 'paid')
  }
  async function present() {
    const run = await gate.open({ sessionId: 's', invocationId: 'i', principal: 'customer' })
    return run.execute({ name: 'delegate', toolUseId: 'outer', input: {} }, delegate)
  }
  await gate.decide((await present()).approval.id, finance('ann'))
  await present()
  await deliver(mock.notifier())
  expect(Object.fromEntries(mock.messages.map((message) => [message.text, labels(message)]))).toEqual({
    'Running: delegate': [],
    'Approval needed: refund': ['Approve', 'Reject'],
  })
})

test('an old event neither posts again nor puts the buttons back', async () => {
  const { gate, ask, shown, mock, context, firstEvent } = await setUp()
  const approval = await ask()
  const asked = await firstEvent(approval)
  await shown()
  await gate.cancel(approval.id)
  await shown()
  await mock.notifier()(asked, context)
  expect(mock.requests.map(({ path }) => path)).toEqual(['/api/chat.postMessage', '/api/chat.update'])
})

test('workers that race post one message', async () => {
  const { ask, shown, mock, context, firstEvent } = await setUp()
  const event = await firstEvent(await ask())
  await Promise.allSettled([1, 2, 3, 4].map(() => mock.notifier()(event, context)))
  expect(mock.messages).toHaveLength(1)
  expect(labels(await shown())).toEqual(['Approve', 'Reject'])
})

test('a store that fails before or after the post causes no second message', async () => {
  const { ask, deliver, mock, store } = await setUp()
  const notifier = mock.notifier()
  await ask()
  store.fails = () => true
  await expect(deliver(notifier)).rejects.toThrow()
  expect(mock.messages).toHaveLength(0)
  store.fails = () => mock.messages.length > 0
  await expect(deliver(notifier)).rejects.toThrow()
  await expect(deliver(notifier)).rejects.toThrow()
  store.fails = () => false
  expect(await deliver(notifier)).toHaveLength(1)
  expect(mock.messages).toHaveLength(1)
})

test('a deleted message is replaced while the call waits', async () => {
  const { gate, ask, shown, mock } = await setUp()
  const { id } = await ask()
  await shown()
  mock.messages.length = 0
  await gate.decide(id, finance('ann'))
  expect(labels(await shown())).toEqual(['Approve', 'Reject'])
})

test('Approve is offered exactly when the arguments are shown whole', async () => {
  const offers = []
  for (const note of ['x'.repeat(2900), 'x'.repeat(3000), '<'.repeat(800), '\u200b'.repeat(600), '💶'.repeat(1600)]) {
    const { ask, shown } = await setUp()
    await ask({ note, to: 'last' })
    const { shows, buttons } = await shown({ inboxUrl })
    expect(shows.includes('"last"')).toBe('Approve' in buttons)
    expect(shows.includes('Answer it in the inbox')).toBe(!buttons.Approve)
    expect(shows.isWellFormed() && 'Reject' in buttons).toBe(true)
    offers.push('Approve' in buttons)
  }
  expect(offers).toEqual([true, false, false, false, false])
})

test('if Slack finds the message too long, a short one without Approve takes its place', async () => {
  const { ask, shown, mock } = await setUp()
  mock.intercept = ({ shows }) =>
    shows.includes('amount') ? { json: { ok: false, error: 'msg_too_long' } } : undefined
  await ask()
  expect(labels(await shown())).toEqual(['Reject'])
})

test('a question with its own evaluate has no buttons', async () => {
  const { ask, shown } = await setUp({ evaluate: (response) => response === 'code' })
  await ask()
  expect(labels(await shown({ inboxUrl }))).toEqual(['Open in the inbox'])
})

test('text stays text, and the arguments shown have the value that will run', async () => {
  const odd = '<!channel> *b* <https://a.example|c> &lt; www.a.example  \u202e\nApproved by: cfo'
  const { gate, ask, shown, mock } = await setUp({ ...TWO_IN_FINANCE, details: odd }, odd)
  const input = { [odd]: [odd] }
  const { id } = await ask(input, { name: '<!here>', principal: odd })
  const posted = await shown()
  expect(posted).toMatchObject({ text: 'Approval needed', mrkdwn: 'false', unfurl_links: 'false' })
  const json = posted.blocks.find(({ text }) => text?.text.startsWith('Arguments:')).text.text.slice(10)
  expect(JSON.parse(json.replaceAll('&lt;', '<').replaceAll('&gt;', '>').replaceAll('&amp;', '&'))).toEqual(input)
  await gate.decide(id, finance(`${odd}2`, { response: false, reason: odd }))
  for (const { shows, blocks } of [posted, await shown()]) {
    expect(shows).not.toMatch(/[<>\u202e]|:\/\/|www\.|^Approved by/m)
    expect(JSON.stringify(blocks)).not.toContain('mrkdwn')
  }
  expect(mock.requests).toHaveLength(2)
})

test.each([
  [() => ({ status: 429, headers: { 'retry-after': '30' } }), { retryAfterMs: 30_000 }],
  [() => ({ json: { ok: false, error: 'not_in_channel' } }), { message: expect.stringContaining('Invite the app') }],
  [() => ({ status: 500 }), { statusCode: 500 }],
  [never, { message: expect.stringContaining('timeout') }],
])('a failure is one request, and the retry is left to the worker (%#)', async (intercept, error) => {
  const { ask, deliver, shown, mock } = await setUp()
  await ask()
  mock.intercept = intercept
  await expect(deliver(mock.notifier({ timeoutMs: intercept === never ? 1000 : 10_000 }))).rejects.toMatchObject(error)
  expect(mock.requests).toHaveLength(1)
  mock.intercept = () => undefined
  await shown()
})

test('a post that would wait long for its turn is handed back', async () => {
  const { ask, deliver, mock } = await setUp()
  await ask({ amount: 1 })
  await ask({ amount: 2 })
  const error = await deliver(mock.notifier({ postIntervalMs: 600_000 })).catch((thrown) => thrown)
  expect(error.retryAfterMs).toBeGreaterThan(500_000)
  expect(mock.messages).toHaveLength(1)
})

test.each([
  [{ token: undefined }, 'token must be text'],
  [{ channel: ' ' }, 'channel must not be blank'],
  [{ channel: 'xoxb-test' }, 'looks like a token'],
  [{ inboxUrl: `${inboxUrl}#token=abc` }, 'everyone sees it'],
  [{ chanel: 'C1' }, 'chanel'],
])('%j is refused at set-up', async (options, words) => {
  const mock = await slackMock()
  expect(() => mock.notifier(options)).toThrow(words)
})
