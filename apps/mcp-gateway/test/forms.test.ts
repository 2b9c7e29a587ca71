// People who are slow, or who close a form, and what the client hears meanwhile.
import { rmSync, writeFileSync } from 'node:fs'
import { createGate } from '@reins/core'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { Form } from '../src/form.ts'
import { ASK_TO_PAY, bank, httpClient, listening, TOKENS } from './http-rig.ts'
import { ASK, connect, soon, textOf, YES } from './rig.ts'

const fixture = { server: 'fixture' }
const ACCEPT = { action: 'accept', content: { approve: true } }
const DISMISS = { action: 'cancel' }
const FLAKY_STORE = `((real) => ({
  ...real,
  put: (...args) => existsSync(here('down')) ? Promise.reject(new Error('disk on fire')) : real.put(...args),
}))(sqliteStore(here('reins.db')))`

/** A gateway whose client leaves each form open until the test answers it. */
async function slowPerson(era, handlers = ASK, options = {}) {
  const forms = []
  const elicit = (_, signal) => new Promise((answer) => forms.push({ answer, signal }))
  const g = await connect(era, handlers, { ...fixture, elicit, ...options })
  const form = (n) => soon(() => forms[n] ?? Promise.reject(new Error('no such form yet')))
  /** Resolves once the gateway says that the request waits. */
  const waiting = async (input = { ms: 1 }) => {
    const abort = new AbortController()
    const heard = Promise.withResolvers()
    const result = g
      .call('slow', input, { signal: abort.signal, onprogress: heard.resolve })
      .then(textOf, () => 'gave up')
    await heard.promise
    return { result, giveUp: () => abort.abort() }
  }
  return { ...g, forms, form, waiting }
}

describe("a 2025 client's form outlasts its request", () => {
  test.each([
    ['yes', true, ACCEPT, /^slept/, 'start\n'],
    ['yes', false, ACCEPT, /^slept/, 'start\n'],
    ['no', true, { action: 'decline' }, /^CONFIRMATION_FAILED/, undefined],
  ])('a late %s counts for the retry, once (store: %s)', async (_, store, answer, result, runs) => {
    const g = await slowPerson(2025, ASK, { store })
    ;(await g.waiting()).giveUp()
    await g.client.ping()
    ;(await g.form(0)).answer(answer)
    await soon(async () => expect(await g.pending()).toEqual([]))
    expect(g.read('runs')).toBeUndefined()
    expect(textOf(await g.call('slow', { ms: 1 }))).toMatch(result)
    await g.waiting()
    await g.form(1)
    expect([g.read('runs'), g.forms.length]).toEqual([runs, 2])
  })

  test('and is taken back once the inbox answers, although no request waits', async () => {
    const g = await slowPerson(2025)
    // The client's SDK ignores the cancellation of a request whose id is 0.
    await g.waiting({ ms: 2 })
    ;(await g.waiting()).giveUp()
    const { signal } = await g.form(1)
    await g.client.ping()
    expect(signal.aborted).toBe(false)
    for (const { id } of await g.pending()) await g.gate.decide(id, YES)
    await soon(() => expect(signal.aborted).toBe(true))
  })
})

describe.each([2025, 2026])('a client of %i', (era) => {
  test('gets no second form for a retry while the first is open', async () => {
    const g = await slowPerson(era)
    const first = await g.waiting()
    const { answer } = await g.form(0)
    if (era === 2025) first.giveUp()
    const retry = await g.waiting()
    answer(ACCEPT)
    expect([await retry.result, await first.result]).toEqual(['slept', era === 2025 ? 'gave up' : 'slept'])
    expect([g.read('runs'), g.forms.length]).toEqual(['start\n', 1])
  })

  test('leaves a dismissed form to the inbox, and shows it again only for a retry', async () => {
    const elicit = vi.fn(() => DISMISS)
    const g = await connect(era, ASK, { ...fixture, elicit })
    const abort = new AbortController()
    g.call('slow', { ms: 1 }, { signal: abort.signal }).catch(() => {})
    await soon(() => expect(g.log()).toContain('waits for approval'))
    abort.abort()
    const retry = g.call('slow', { ms: 1 })
    await soon(() => expect(g.log().match(/waits for approval/g)).toHaveLength(2))
    await g.gate.decide((await g.asked()).id, YES)
    expect([textOf(await retry), g.read('runs'), elicit.mock.calls.length]).toEqual(['slept', 'start\n', 2])
  })

  test('is told of a dismissed form if there is no inbox, and a decline is a no even with one', async () => {
    const alone = await connect(era, ASK, { ...fixture, elicit: () => DISMISS, store: false })
    expect(textOf(await alone.call('slow', { ms: 1 }))).toMatch(/^CANCELLED.*closed without an answer/)
    const g = await connect(era, ASK, { ...fixture, elicit: () => ({ action: 'decline' }) })
    expect(textOf(await g.call('slow', { ms: 1 }))).toMatch(/^CONFIRMATION_FAILED/)
    expect([alone.read('runs'), g.read('runs')]).toEqual([undefined, undefined])
  })

  test('keeps a yes that is given while the store is down', async () => {
    const g = await slowPerson(era, `${ASK}, store: ${FLAKY_STORE}`, { store: false })
    const first = await g.waiting()
    const { answer } = await g.form(0)
    writeFileSync(g.path('down'), '')
    answer(ACCEPT)
    expect([await first.result, g.read('runs')]).toEqual([expect.stringMatching(/^DENIED/), undefined])
    rmSync(g.path('down'))
    expect([textOf(await g.call('slow', { ms: 1 })), g.read('runs'), g.forms.length]).toEqual(['slept', 'start\n', 1])
  })

  test("hears progress while the inbox decides, and then the server's, always rising", async () => {
    const legacy = era === 2025 ? 'reject' : 'serve'
    const g = await connect(era, "[{ name: 'ask', beforeToolCall: () => confirm('Sure?') }]", { ...fixture, legacy })
    const heard = []
    const result = g.call('steps', {}, { onprogress: (report) => heard.push(report) })
    await soon(() => expect(heard.filter(({ message }) => message === 'Waiting for approval')[1]).toBeDefined())
    await g.gate.decide((await g.asked()).id, YES)
    await soon(() => expect(heard.at(-1).progress).toBe(100))
    writeFileSync(g.path('runs-heard'), '')
    await result
    expect(heard.filter(({ progress }, i) => i > 0 && progress <= heard[i - 1].progress)).toEqual([])
    const percents = heard.filter(({ total }) => total === 100).map(({ progress }) => Math.round(progress))
    expect(percents).toEqual([0, 50, 50, 100])
  })
})

describe.each([2025, 2026])('an answer that a client of %i sends without having been handed a form', (era) => {
  const clients = {
    async stdio(options) {
      const g = await connect(era, ASK, { ...fixture, ...options })
      return { ...g, name: 'slow', runs: () => g.read('runs') }
    },
    async http({ flags, elicit }) {
      const remote = await bank(2026)
      const g = await listening(ASK_TO_PAY, remote.url, flags)
      const { client } = await httpClient(era, g.url, TOKENS.ann, { elicit })
      return { ...g, client, name: 'pay', runs: () => remote.paid[0] }
    },
  }

  test.each([
    ['stdio', 'under --no-elicit', { flags: ['--no-elicit'], elicit: () => ACCEPT }],
    ['http', 'under --no-elicit', { flags: ['--no-elicit'], elicit: () => ACCEPT }],
    ['stdio', 'if it shows no forms', {}],
  ])('is ignored over %s %s', async (how, _, options) => {
    const g = await clients[how](options)
    const params = { name: g.name, arguments: { to: 'kim', ms: 1 } }
    g.client.callTool(params).catch(() => {})
    const id = await soon(() => /waits for approval (\S+)/.exec(g.log())[1])
    const retry = g.client.callTool({ ...params, inputResponses: { [id]: ACCEPT } })
    await Promise.race([retry, soon(() => expect(g.log().match(/waits for approval/g)).toHaveLength(2))])
    expect([(await g.gate.get(id)).status, g.runs()]).toEqual(['pending', undefined])
    await g.gate.decide(id, { response: false, by: 'inbox' })
    expect([textOf(await retry), g.runs()]).toEqual([expect.stringMatching(/^CONFIRMATION_FAILED/), undefined])
  })
})

test('over HTTP, a yes counts for the retry although the stream that carried its form has broken', async () => {
  const remote = await bank(2026)
  const g = await listening(ASK_TO_PAY, remote.url)
  const answer = Promise.withResolvers()
  const elicit = vi.fn(() => answer.promise)
  let line = new AbortController()
  const breakable = (url, init) => fetch(url, { ...init, signal: line.signal })
  const ann = await httpClient(2025, g.url, TOKENS.ann, { elicit, fetch: breakable })
  ann.call('pay', { to: 'kim' }).catch(() => {})
  await soon(() => expect(elicit).toHaveBeenCalled())
  line.abort()
  line = new AbortController()
  await ann.client.listTools()
  answer.resolve(ACCEPT)
  await soon(async () => expect(await g.pending()).toEqual([]))
  expect(textOf(await ann.call('pay', { to: 'kim' }))).toBe('payment 1')
  expect([remote.paid, elicit.mock.calls.length]).toEqual([['kim'], 1])
})

test.each([
  ['the copy', [[1, ACCEPT]]],
  ['the first form', [[0, ACCEPT]]],
  [
    'the copy, after closing the first form',
    [
      [0, DISMISS],
      [1, ACCEPT],
    ],
  ],
])('a retry gets a copy of a form whose connection broke, and a yes counts in %s', async (_, answers) => {
  const remote = await bank(2026)
  const g = await listening(ASK_TO_PAY, remote.url)
  const forms = []
  let line = new AbortController()
  const ann = await httpClient(2025, g.url, TOKENS.ann, {
    elicit: () => new Promise((answer) => forms.push(answer)),
    fetch: (url, init) => fetch(url, { ...init, signal: line.signal }),
  })
  ann.call('pay', { to: 'kim' }).catch(() => {})
  await soon(() => expect(forms).toHaveLength(1))
  line.abort()
  line = new AbortController()
  const retry = ann.call('pay', { to: 'kim' })
  await soon(() => expect(forms).toHaveLength(2))
  for (const [n, answer] of answers) {
    forms[n](answer)
    await ann.client.listTools()
  }
  expect([textOf(await retry), remote.paid]).toEqual(['payment 1', ['kim']])
})

test('the log names each approval that is cancelled because its client has left', async () => {
  const g = await connect(2025, ASK, fixture)
  g.call('slow', { ms: 1 }).catch(() => {})
  const { id } = await g.asked()
  await g.client.close()
  await soon(() => expect(g.log()).toContain(`approval ${id} for slow is cancelled: the MCP session ended.`))
})

test('progress is also sent while `ask` waits', async () => {
  const g = await slowPerson(2025, '[new HumanInTheLoop({ ask: () => new Promise(() => {}) })]')
  await g.waiting()
  expect([(await g.asked()).status, g.read('runs')]).toEqual(['pending', undefined])
})

describe('a 2026 client that still holds a form when the inbox says yes', () => {
  test('gets the outcome that a retry has already had, with no new question', async () => {
    const g = await slowPerson(2026)
    const first = await g.waiting()
    await g.gate.decide((await g.asked()).id, YES)
    expect(textOf(await g.call('slow', { ms: 1 }))).toBe('slept')
    ;(await g.form(0)).answer(ACCEPT)
    expect([await first.result, g.read('runs'), g.forms.length]).toEqual(['slept', 'start\n', 1])
  })

  test('stops the call with a no', async () => {
    const g = await slowPerson(2026)
    const { result } = await g.waiting()
    await g.gate.decide((await g.asked()).id, YES)
    ;(await g.form(0)).answer({ action: 'decline' })
    expect([await result, g.read('runs')]).toEqual([expect.stringMatching(/^CANCELLED/), undefined])
  })
})

test('a form that a client may have lost stops counting as open', async () => {
  const gate = createGate({ handlers: [{ name: 'ask', beforeToolCall: () => ({ type: 'confirm', prompt: 'Sure?' }) }] })
  const run = await gate.open({ sessionId: 's', invocationId: 'i' })
  const { approval } = await run.execute({ name: 't', toolUseId: 'c', input: {} }, () => 'ran')
  const form = new Form(approval, gate, async () => run)
  vi.useFakeTimers()
  onTestFinished(() => {
    form.close()
    vi.useRealTimers()
  })
  form.handOut()
  const handed = form.open
  vi.advanceTimersByTime(10_000)
  expect([await handed, form.open]).toEqual(['lapsed', undefined])

  const silent = { request: () => new Promise(() => {}) }
  const sent = form.send(silent, { id: 1, signal: new AbortController().signal }, 'test')
  const retry = form.open
  vi.advanceTimersByTime(599_000)
  expect(form.open).toBe(retry)
  vi.advanceTimersByTime(1000)
  expect([await retry, form.open]).toEqual(['lapsed', undefined])
  expect(await Promise.race([sent, 'still waits'])).toBe('still waits')
})

test('a 2026 client that has dropped its form gets another once it has given up on a retry too', async () => {
  const g = await slowPerson(2026)
  const first = await g.waiting()
  const { answer } = await g.form(0)
  first.giveUp()
  answer(ACCEPT)
  ;(await g.waiting()).giveUp()
  await g.client.listTools()
  // A request that waits says so, and one that gets its form at once does not.
  const messages = []
  const retry = g.call('slow', { ms: 1 }, { onprogress: ({ message }) => messages.push(message) })
  ;(await g.form(1)).answer(ACCEPT)
  expect([textOf(await retry), g.read('runs')]).toEqual(['slept', 'start\n'])
  expect(messages).not.toContain('Waiting for approval')
})

test('each call has an id of its own, which its retries keep', async () => {
  const note = "(e) => (appendFileSync(here('ids'), e.toolUse.toolUseId + ' '), confirm('Sure?'))"
  const g = await slowPerson(2025, `[{ name: 'ask', beforeToolCall: ${note} }]`)
  const ids = []
  for (const n of [0, 1]) {
    ;(await g.waiting()).giveUp()
    ids.push((await g.asked()).toolUse.toolUseId)
    ;(await g.form(n)).answer(ACCEPT)
    await g.call('slow', { ms: 1 })
  }
  expect([...new Set(g.read('ids').trim().split(' '))]).toEqual(ids)
})
