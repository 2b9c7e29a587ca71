// What a host needs when it meets a history again: the ledger's word on its calls, and input that cancels nothing.
import { expect, test } from 'vitest'
import { deny, proceed } from '../src/index.ts'
import { asker, call, clerk, crashIn, text, world } from './harness.ts'

const told = ({ result }) => result?.content[0].text
const input = [text('user', 'The open page is /billing.')]

test("a session's calls are listed oldest first with what the model reads, and without a sub-agent's", async () => {
  const w = world([asker()])
  const [paid, refused, doubted, waiting] = [1, 2, 3, 4].map((amount) => call('pay', { amount }))
  await w.answer(await w.once(paid), true)
  await w.once(paid)
  await w.answer(await w.once(refused), false)
  await w.answer(await w.once(doubted), true)
  await crashIn(w, doubted)
  await w.once(waiting)
  await (await w.open()).execute(call('lookup', {}), clerk(w))
  await w.once(paid, undefined, { sessionId: 'other' })
  await w.gate.storeFor('s').put('adapter/record', '{"format":1}', undefined)

  const calls = await w.gate.recorded({ sessionId: 's' })
  expect(calls.map(told)).toEqual([
    'run 1',
    expect.stringMatching(/^CONFIRMATION_FAILED/),
    expect.stringMatching(/^IN_DOUBT/),
    undefined,
    undefined,
  ])
  expect(await w.gate.recorded({ sessionId: 's', waiting: true })).toHaveLength(2)
  expect(await Promise.all(calls.map((each) => each.isFor(refused)))).toEqual([false, true, false, false, false])
})

test('calls that ran as edited are listed apart, with their note, and are found by what was proposed', async () => {
  const w = world([asker()])
  const options = { parse: (input) => input }
  for (const [amount, edit] of [[1], [2, { amount: 7 }]]) {
    await w.answer(await w.once(call('pay', { amount }), options), true, { input: edit })
    await w.once(call('pay', { amount }), options)
  }
  const [only, ...others] = await w.gate.recorded({ sessionId: 's', edited: true })
  expect([only.note, others]).toEqual([expect.stringContaining('{"amount":7}'), []])
  expect(await only.isFor(call('pay', { amount: 2 }))).toBe(true)
  await w.gate.forget('s')
  expect(await w.gate.recorded({ sessionId: 's', edited: true })).toEqual([])
})

test('an abandoned call is cancelled with its reason, unless it has run or has no record', async () => {
  const w = world([asker()])
  const options = { abandoned: 'the user left.', unlessRecorded: 'Unknown.' }
  const [waiting, paid] = [call('pay', { amount: 1 }), call('pay', { amount: 2 })]
  await w.answer(await w.once(waiting), true)
  await w.answer(await w.once(paid), true)
  await w.once(paid)
  expect((await w.once(waiting, options)).message).toBe('CANCELLED: the call did not run. Reason: the user left.')
  expect((await w.once(paid, options)).result).toBe('run 1')
  expect((await w.once(call('lookup'), options)).message).toBe('Unknown.')
  expect((await w.once(call('lookup'), { abandoned: 'the user left.' })).kind).toBe('blocked')
  expect(w.ran).toEqual([{ amount: 2 }])
})

test('input that joins is judged on a resume too, and cancels nothing', async () => {
  const w = world([asker(), { name: 'screen', beforeInvocation: () => deny('No.') }])
  await w.once()
  for (const invocationId of ['i', 'next']) {
    const run = await w.open({ invocationId })
    expect(await run.beforeInvocation({ input, joins: true })).toEqual({ kind: 'blocked', message: 'DENIED: No.' })
  }
  expect(await w.pending()).toHaveLength(1)
})

test('a new message cancels all that waits but the invocations that it spares', async () => {
  const w = world([asker(), { name: 'screen', beforeInvocation: () => proceed() }])
  for (const invocationId of ['old', 'branch']) await w.once(call(), undefined, { invocationId })
  await (await w.open()).beforeInvocation({ input, spares: (id) => id === 'branch' })
  expect((await w.pending()).map(({ invocationId }) => invocationId)).toEqual(['branch'])
})
