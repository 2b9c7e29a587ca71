import { describe, expect, test, vi } from 'vitest'
import { confirm, deny, guide, memoryStore, proceed, transform } from '../src/index.ts'
import { asker, call, on, text, watched, world } from './harness.ts'

const stopData = (words) => ({ message: text('assistant', words), stopReason: 'endTurn' })
const visit = (run, point) => run[point]({ input: [text('user', 'hi')], messages: [], stopData: stopData('hi') })
const boom = () => {
  throw new Error('secret')
}

describe.each(['beforeInvocation', 'beforeModelCall', 'afterModelCall'])('%s', (point) => {
  test('a Deny ends the invocation', async () => {
    const w = world([{ name: 'h', [point]: () => deny('no') }])
    const run = await w.open()
    expect(await visit(run, point)).toEqual({ kind: 'blocked', message: 'DENIED: no' })
    expect((await run.execute(call(), w.tool)).kind).toBe('blocked')
  })

  test('a Confirm is an error, which each policy handles', async () => {
    const open = (onError) => world([{ name: 'h', onError, [point]: () => confirm('?') }]).open()
    await expect(visit(await open('throw'), point)).rejects.toThrow(/only at beforeToolCall/)
    expect((await visit(await open('deny'), point)).kind).toBe('blocked')
    expect(await visit(await open('proceed'), point)).toEqual({ kind: 'proceed' })
  })

  test('nothing is converted unless a handler reads it', async () => {
    const read = vi.fn()
    const run = await world([{ name: 'h', [point]: () => proceed() }]).open()
    await run[point]({ input: read, messages: read, stopData: read })
    expect(read).not.toHaveBeenCalled()
  })
})

test('a Guide ends an invocation, joins a request, or retries a response a bounded number of times', async () => {
  const open = (point) =>
    world(
      ['a', 'b'].map((name) => ({ name, [point]: () => guide('x') })),
      { maxGuides: 2 },
    ).open()
  const feedback = '[a] x\n[b] x'
  expect((await visit(await open('beforeInvocation'), 'beforeInvocation')).message).toBe(`GUIDANCE: ${feedback}`)
  expect(await visit(await open('beforeModelCall'), 'beforeModelCall')).toEqual({ kind: 'proceed', feedback })
  const run = await open('afterModelCall')
  for (let i = 0; i < 2; i++) expect(await visit(run, 'afterModelCall')).toEqual({ kind: 'retry', feedback })
  expect((await visit(run, 'afterModelCall')).kind).toBe('blocked')
})

test.each([
  (e) => (e.input[0].content[0].text = 'x'),
  (e) => (e.input = [text('user', 'x')]),
  (e) => (e.messages.at(-1).content = [{ type: 'textBlock', text: 'x' }]),
  (e) => (e.messages = e.messages.map(({ role }) => text(role, 'x'))),
])('user input can be edited by %s', async (edit) => {
  const run = await world([{ name: 'h', beforeInvocation: () => transform(edit) }]).open()
  const input = [text('user', 'secret')]
  const outcome = await run.beforeInvocation({ input, messages: [text('user', 'old'), text('assistant', 'older')] })
  expect([outcome.input, input]).toEqual([[text('user', 'x')], [text('user', 'secret')]])
})

test.each([
  ['The run was given messages that are not an array. A message is', { input: 'hi' }],
  ['The run was given content that is not an array', { input: [{ role: 'user', content: 'hi' }] }],
  ['The run was given a message without a role', { input: [text('user', 'hi')], messages: [{}] }],
  ['The Transform left a message without a role', { input: [text('user', 'hi')] }],
])('content of the wrong shape is blamed on whoever made it: %s', async (message, request) => {
  const beforeInvocation = ({ messages }) => transform(() => messages.push({}))
  const run = await world([{ name: 'h', beforeInvocation }]).open()
  await expect(run.beforeInvocation(request)).rejects.toThrow(message)
})

test('opaque blocks and host metadata come back untouched from an edited request', async () => {
  const origin = Symbol('origin')
  const image = new Uint8Array([1])
  const handler = (e) => {
    const [, block] = e.messages[0].content
    return transform(() => (block.text = 'x'))
  }
  const run = await world([{ name: 'h', beforeModelCall: handler }]).open()
  const messages = [
    {
      role: 'user',
      [origin]: 7,
      content: [
        { type: 'opaque', value: image },
        { type: 'text', text: 'a' },
      ],
    },
  ]
  const [edited] = (await run.beforeModelCall({ messages, systemPrompt: 's' })).messages
  expect([edited[origin], edited.content[1].text, messages[0].content[1].text]).toEqual([7, 'x', 'a'])
  expect(edited.content[0].value).toBe(image)
})

test('usage adds up over responses and survives a pause', async () => {
  const totals = []
  const w = world([asker(), { name: 'u', beforeModelCall: (e) => totals.push(e.usage?.totalTokens) && proceed() }])
  const run = await w.open()
  for (let i = 0; i < 2; i++)
    await run.afterModelCall({ stopData: stopData('a'), usage: { inputTokens: 2, outputTokens: 3, totalTokens: 5 } })
  await run.execute(call(), w.tool)
  await (await w.restart().open()).beforeModelCall()
  expect(totals).toEqual([10])
})

describe('afterToolCall', () => {
  const mask = {
    name: 'mask',
    afterToolCall: () => transform((e) => (e.result.content = [{ type: 'text', text: 'masked' }])),
  }

  test('edits results and errors, and leaves an unchanged result as it was', async () => {
    const run = await world([mask]).open()
    expect(await run.execute(call(), () => ({ a: 'secret' }))).toEqual({ kind: 'done', result: 'masked' })
    expect(await run.execute(call(), boom)).toEqual({ kind: 'done', isError: true, result: 'masked' })
    const result = { at: new Date() }
    const reader = await world([{ name: 'r', afterToolCall: () => transform((e) => e.result) }]).open()
    expect((await reader.execute(call(), () => result)).result).toBe(result)
  })

  test.each([
    [mask],
    [{ name: 'h', afterToolCall: () => deny('no') }],
    [{ name: 'h', onError: 'deny', afterToolCall: () => transform(() => null.fail) }],
    [{ name: 'h', onError: 'deny', afterToolCall: () => guide('illegal') }],
  ])('a withheld result reaches no outcome, record or store: %#', async (handler) => {
    const written = []
    const w = world([asker(), handler], { store: watched(memoryStore(), (_, args, go) => written.push(args) && go()) })
    await w.answer(await w.once(), true)
    const first = await (await w.open()).execute(call(), () => 'secret')
    expect(await w.once()).toEqual(first)
    expect(JSON.stringify([first, w.records, written])).not.toContain('secret')
  })

  test('a failure under throw finishes the record and quotes nothing', async () => {
    const w = world([asker(), { name: 'h', afterToolCall: boom }])
    await w.answer(await w.once(), true)
    await expect(w.once()).rejects.toThrow(/^(?!.*secret).*afterToolCall/)
    expect([(await w.once()).kind, w.ran.length]).toEqual(['done', 1])
  })

  test('call state reaches it across a pause', async () => {
    const before = (e) => {
      if (!e.replay) e.state.call.set('mark', 'kept')
      return confirm('?')
    }
    const w = world([on('h', before, { afterToolCall: (e) => transform(() => (e.result = e.state.call.get('mark'))) })])
    await w.answer(await w.once(), true)
    expect((await w.restart().once()).result).toBe('kept')
  })
})

test('a result that cannot be read is withheld', async () => {
  const circular = {}
  circular.self = circular
  const run = await world([{ name: 'h', afterToolCall: () => transform(() => {}) }]).open()
  expect(await run.execute(call(), () => circular)).toMatchObject({ kind: 'done', isError: true })
})

test("a failed redactor's words stay out of the records", async () => {
  const w = world([{ name: 'h', onError: 'deny', afterToolCall: boom }])
  await w.once()
  expect(w.records[0].error.stack).toMatch(/^(?!.*secret).*points\.test/s)
})

test('an open run sees what another has written to the session, and redacts accordingly', async () => {
  const before = (e) => (e.toolUse.name === 'taint' ? e.state.session.set('tainted', true) : undefined) ?? proceed()
  const after = (e) => (e.state.session.get('tainted') ? transform(() => (e.result = 'masked')) : proceed())
  const w = world([on('h', before, { afterToolCall: after })])
  const run = await w.open()
  await w.once(call('taint'), {}, { invocationId: 'other' })
  expect((await run.execute(call(), () => 'secret')).result).toBe('masked')
})
