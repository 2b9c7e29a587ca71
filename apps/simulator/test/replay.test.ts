import { confirm, createGate, deny, guide, InterventionHandler, proceed, transform } from '@reins/core'
import * as fc from 'fast-check'
import { expect, test, vi } from 'vitest'
import { replay } from '../src/index.ts'
import { on } from './handlers.ts'
import { answer, asks, jsonLines, ran, replayText, user } from './logs.ts'
import { scratch } from './scratch.ts'

const play = (messages, handlers, options) => replayText(jsonLines(messages), { handlers, ...options })
const noting = (list, read) => (event) => {
  list.push(read(event))
  return proceed()
}
const oneCall = [user('Pay.'), ...ran('pay', { amount: 5 })]

test('no tool runs, nobody is asked, and the store and observers of the config are left alone', async () => {
  const never = vi.fn()
  const report = await play(
    oneCall,
    [
      on('ask', () => confirm('Sure?', { ask: never })),
      on('no', () => confirm('Sure?', { response: false, evaluate: never })),
    ],
    { tools: [{ name: 'pay', run: never }], store: { get: never, put: never, list: never }, onDecision: never },
  )
  expect(report.summary).toEqual({ conversations: 1, toolCalls: 1, proceed: 0, deny: 0, guide: 0, confirm: 1 })
  expect(never).not.toHaveBeenCalled()
})

test('a handler is consulted once about a call that it confirms, wherever it stands', async () => {
  const askOnce = vi.fn(({ asked }) => (asked ? proceed() : confirm('Sure?')))
  const report = await play(oneCall, [on('first', askOnce), on('last', askOnce, { final: true })])
  expect(report.handlers.map(({ confirm }) => confirm)).toEqual([1, 1])
  expect(askOnce).toHaveBeenCalledTimes(2)
})

test('a free-form interrupt counts as a Confirm, even when it is caught', async () => {
  const caught = async (event) => {
    try {
      event.interrupt({ name: 'why' })
    } catch {}
    return proceed()
  }
  for (const judge of [(event) => event.interrupt({ name: 'why' }), caught]) {
    expect(await play(oneCall, [on('ask', judge)])).toMatchObject({ summary: { confirm: 1 }, handlerErrors: 0 })
  }
})

test('identical calls under one id are each judged, without retry limits, and examples are bounded', async () => {
  const messages = [user('Pay.'), ...Array.from({ length: 20 }, () => ran('pay')).flat()]
  for (const action of [guide('Again.'), confirm('Sure?'), deny('No.')]) {
    const report = await play(messages, [on('rule', () => action)], { maxGuides: 1, maxBlockedTurns: 1 })
    expect(report.summary[action.type]).toBe(20)
    expect(report.handlers[0].examples.map(({ message }) => message)).toEqual([2, 4, 6])
  }
})

test('handlers see the conversation up to the call, and results do not start an invocation', async () => {
  const seen = []
  const judge = noting(seen, (event) => [event.invocationId, event.messages.length, event.principal])
  const messages = [user('One.'), ...ran('a'), ...ran('b'), user('Two.'), ...ran('c')]
  await play({ principal: 'u1', messages }, [on('watch', judge)])
  expect(seen).toEqual([
    ['1', 2, 'u1'],
    ['1', 4, 'u1'],
    ['2', 7, 'u1'],
  ])
})

test.each([proceed(), deny('No.'), guide('Again.'), confirm('Sure?')])(
  'state follows a call that ran, after a $type too, and stays within its conversation',
  async (action) => {
    const seen = []
    class Counter extends InterventionHandler {
      name = 'counter'
      #key = 'count'
      beforeToolCall({ state }) {
        const count = state.session.get(this.#key) ?? 0
        seen.push([count, state.session.get('last')])
        state.session.set(this.#key, count + 1)
        state.call.set('mark', `call ${count}`)
        return proceed()
      }
      afterToolCall({ state, result }) {
        state.session.set('last', `${state.call.get('mark')}: ${result.content[0].text}`)
        return proceed()
      }
    }
    const messages = [user('One.'), ...ran('a', {}, 'first'), user('Two.'), ...ran('a')]
    await replayText(jsonLines(messages, messages), { handlers: [[on('rule', () => action)], new Counter()] })
    const each = [
      [0, undefined],
      [1, 'call 0: first'],
    ]
    expect(seen).toEqual([...each, ...each])
  },
)

test('parallel calls are judged before any result, and a call without a result has no afterToolCall', async () => {
  const seen = []
  const afterToolCall = noting(seen, ({ toolUse, result }) => `${toolUse.name} gave ${result.content[0].text}`)
  const watch = on(
    'watch',
    noting(seen, ({ toolUse }) => toolUse.name),
    { afterToolCall },
  )
  await play([user('Go.'), asks(['a'], ['b'], ['c']), answer('1'), answer('2')], [watch])
  expect(seen).toEqual(['a', 'b', 'c', 'a gave 1', 'b gave 2'])
})

test('the other points are reported by handler, and hide no call', async () => {
  const points = ['beforeInvocation', 'beforeModelCall', 'afterModelCall', 'afterToolCall']
  const handler = { name: 'no', ...Object.fromEntries(points.map((point) => [point, () => deny('No.')])) }
  const report = await play([...oneCall, { role: 'assistant', content: 'Paid.' }], [handler])
  expect(report.handlers.map(({ deny }) => deny)).toEqual([1, 2, 2, 1])
  expect(report.summary).toMatchObject({ toolCalls: 1, proceed: 1 })
})

const failures = {
  throws: () => JSON.parse('{'),
  'returns nothing': () => undefined,
  'never settles': () => new Promise(() => {}),
}

test.each(Object.keys(failures))('a handler that %s is reported, and never counted as proceed', async (how) => {
  for (const onError of [undefined, 'deny', 'proceed']) {
    const report = await play([...oneCall, ...ran('pay')], [on('broken', failures[how], { onError })], { timeoutMs: 5 })
    expect(report.summary).toMatchObject({ toolCalls: 2, proceed: 0, deny: onError === 'deny' ? 2 : 0 })
    expect(report.handlerErrors).toBe(2)
  }
})

test('a mistake in the handlers is refused as it would be live', async () => {
  await expect(play(oneCall, [on('x', proceed, { onError: 'allow' })])).rejects.toMatchObject({
    code: 'invalid_config',
  })
})

test('the verdict on a call is the one that a live gate gives', async () => {
  const refused = [user('Pay.'), ...ran('pay', { amount: 5 }, 'DENIED: by an earlier rule.')]
  const log = scratch({ 'log.jsonl': jsonLines(oneCall, refused) })('log.jsonl')
  const bump = transform(({ toolUse }) => toolUse.input.amount++)
  const action = fc.constantFrom(proceed(), deny('No.'), guide('Again.'), confirm('Sure?'), bump, bump)
  const rules = fc.array(fc.tuple(action, action, fc.boolean()), { maxLength: 4 })
  const property = fc.property(rules, async (rules) => {
    const handlers = rules.map((rule, i) =>
      on(`h${i}`, (event) => rule[event.toolUse.input.amount % 2], { final: rule[2] }),
    )
    const run = await createGate({ handlers }).open({ sessionId: 's', invocationId: 'i' })
    const { kind, message } = await run.execute({ name: 'pay', toolUseId: 't', input: { amount: 5 } }, () => 'ok')
    const live = { done: 'proceed', paused: 'confirm' }[kind] ?? (message.startsWith('DENIED') ? 'deny' : 'guide')
    expect((await replay(log, { handlers })).summary[live]).toBe(2)
  })
  await fc.assert(property, { seed: 1, numRuns: 1000 })
})

test('a call that was left waiting in the background has not run, and asks nobody again', async () => {
  const results = []
  const handlers = [
    on('ask', () => confirm('Sure?', { approvers: { count: 2 }, background: true })),
    { name: 'after', afterToolCall: noting(results, ({ result }) => result.content[0].text) },
  ]
  const messages = [user('Pay.'), asks(['pay'], ['pay']), answer('AWAITING_APPROVAL: [1] pay waits.'), answer('Paid.')]
  expect(await play(messages, handlers)).toMatchObject({ summary: { toolCalls: 2, confirm: 2 }, handlerErrors: 0 })
  expect(results).toEqual(['Paid.'])
})
