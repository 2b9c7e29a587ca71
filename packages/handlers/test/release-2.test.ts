// The state of the handlers that fixtures/format-2.json lacks, under their default names. Never edit a fixture: see
// tooling/fixtures.ts.
import { memoryStore } from '@reins/core'
import { expect, test, vi } from 'vitest'
import { storeFixture } from '../../../tooling/fixtures.ts'
import { CedarAuthorization } from '../src/cedar/index.ts'
import * as reins from '../src/index.ts'
import { forbid, PERMIT } from './cedar-rig.ts'
import { rig, said } from './gate-rig.ts'

const FIRST = { invocationId: 'first', principal: 'customer' }

async function stored(name, handlers, write, options = {}) {
  const rigOn = (store) => rig(handlers, { ...options, store, processName: 'web-1' })
  const path = `${import.meta.dirname}/fixtures/release-2/${name}.json`
  return rigOn((await storeFixture(path, memoryStore, async (store) => void (await write(rigOn(store))))).store)
}

test('limits stay spent, in every scope', async () => {
  const limits = {
    a: reins.callLimit({ tools: 'a', max: 1, per: 'session' }),
    b: reins.callLimit({ tools: 'b', max: 1, per: 'invocation' }),
    c: reins.callLimit({ tools: 'c', max: 1, per: 'principal' }),
    d: reins.rateLimit({ tools: 'd', max: 1, windowMs: 60_000 }),
    e: reins.budget({ tools: 'e', amount: 'amount', max: 100, per: 'session' }),
    f: reins.budget({ tools: 'f', amount: 'amount', max: 100, per: 'invocation' }),
  }
  async function callEach({ call }) {
    const kinds = []
    for (const tool of Object.keys(limits)) kinds.push((await call(tool, { amount: 60.5 }, RESUMABLE)).kind)
    return new Set(kinds)
  }
  const RESUMABLE = { ...FIRST, resumable: true }
  const r = await stored('limits', Object.values(limits), callEach)
  expect(await callEach(r)).toEqual(new Set(['blocked']))
  await r.call('e', { amount: 39.5 }, RESUMABLE)
  expect(r.ran).toEqual([['e', { amount: 39.5 }]])
})

test("a session's tokens stay spent", async () => {
  const r = await stored('tokens', [reins.tokenBudget({ max: 10, per: 'session' })], async ({ open }) => {
    const stopData = { message: said('assistant', 'Hello.'), stopReason: 'endTurn' }
    await (await open()).afterModelCall({ stopData, usage: { inputTokens: 9, outputTokens: 2, totalTokens: 11 } })
  })
  expect((await (await r.open()).beforeModelCall({ messages: [] })).kind).toBe('blocked')
})

test('a step that was taken still counts, for its own order alone', async () => {
  const order = reins.requireOrder({ tools: 'refund', after: 'lookup', matching: 'order' })
  const r = await stored('order', [order], ({ call }) => call('lookup', { order: 'A-17' }))
  for (const order of ['A-17', 'B-2']) await r.call('refund', { order })
  expect(r.ran).toEqual([['refund', { order: 'A-17' }]])
})

test("Cedar's count of calls goes on", async () => {
  const cedar = new CedarAuthorization({ policies: PERMIT + forbid('context.session.call_count > 2') })
  const r = await stored('cedar', [cedar], ({ call }) => call('pay'))
  expect([(await r.call('pay')).kind, (await r.call('pay')).kind]).toEqual(['done', 'blocked'])
})

test('the judge is still told of earlier calls', async () => {
  const judge = vi.fn(async () => '{"decision":"proceed","reason":"Fine."}')
  const write = ({ call }) => call('lookup', { order: 'A-17' })
  const r = await stored('steering', [reins.steering({ guidance: 'Be careful.' })], write, { judge })
  await r.call('pay')
  expect(JSON.stringify(judge.mock.lastCall)).toContain('A-17')
})

test('waiting calls go on without a second question, or a second verdict of the classifier', async () => {
  const classifier = vi.fn(({ toolUse }) => ({ requiresHumanInTheLoop: toolUse.name === 'delete', reason: 'Risky.' }))
  const handlers = [
    new reins.HumanInTheLoop({ classifier }),
    reins.requireApproval({ tools: 'pay' }),
    reins.atMostOnce({ tools: 'ship', key: 'order', otherwise: 'ask' }),
    reins.requireProvenance({ tools: 'mail', arguments: 'to', otherwise: 'ask' }),
  ]
  const tools = ['delete', 'pay', 'ship', 'mail']
  const input = { order: 'A-17', to: 'someone@example.com' }
  const callEach = async ({ call }) => {
    for (const tool of tools) await call(tool, input, { ...FIRST, toolUseId: tool })
  }
  const r = await stored('waiting', handlers, async (r) => {
    await r.call('ship', input, { ...FIRST, invocationId: 'earlier' })
    await callEach(r)
  })
  classifier.mockClear()
  const waiting = await Array.fromAsync(r.gate.pending())
  expect(waiting.map(({ toolUse }) => toolUse.name)).toEqual(tools)
  for (const approval of waiting) await r.vote(approval, 'approver')
  for (const _ of [1, 2]) await callEach(r)
  expect([r.ran, classifier.mock.calls]).toEqual([tools.map((tool) => [tool, input]), []])
})
