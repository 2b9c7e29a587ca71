// Each built-in handler beside a background call, which a worker finishes without the conversation.

import { expect, test } from 'vitest'
import { CedarAuthorization } from '../src/cedar/index.ts'
import * as reins from '../src/index.ts'
import { forbid, PERMIT } from './cedar-rig.ts'
import { rig, said } from './gate-rig.ts'
import { catchWarnings } from './warnings.ts'

const tools = 'pay'
const ask = () => reins.requireApproval({ tools, approvers: { roles: ['finance'] }, background: true })
const cedar = (config) => new CedarAuthorization({ policies: PERMIT, ...config })
const judge = async () => '{"decision":"proceed","requiresHumanInTheLoop":false,"reason":"fine"}'
const host = { principal: 'customer', judge, invocationState: { user: 'u1' } }
const asUser = ({ user }) => ({ type: 'User', id: user })
const EDIT = { input: { amount: 3 } }

test.each([
  ['allowTools', () => reins.allowTools({ tools })],
  ['denyTools', () => reins.denyTools({ tools: 'drop' })],
  ['callLimit', () => reins.callLimit({ tools, max: 1, per: 'invocation' })],
  ['rateLimit', () => reins.rateLimit({ tools, max: 1, windowMs: 1000 })],
  ['tokenBudget', () => reins.tokenBudget({ max: 10, per: 'session' })],
  ['fixedArguments', () => reins.fixedArguments({ tools, values: { amount: ({ toolUse }) => toolUse.input.amount } })],
  ['requireOrder', () => reins.requireOrder({ tools, after: 'look', per: 'invocation' })],
  ['schemaCheck', () => reins.schemaCheck({ tools, schema: { type: 'object' } })],
  ['redact', () => reins.redact()],
  ['HumanInTheLoop', () => new reins.HumanInTheLoop({ allowedTools: ['look'], background: true })],
  ["a classifier on the gate's judge", () => new reins.HumanInTheLoop({ classifier: true }), { judge }],
  ['steering of answers', () => reins.steering({ guidance: 'Be kind.', at: ['answers'] })],
  ['shadow', () => reins.shadow(reins.denyTools({ tools }))],
  ['Cedar', () => cedar()],
  ["Cedar's enricher", () => cedar({ contextEnricher: ({ principal }) => ({ principal }) })],
])('%s leaves the call editable, and a worker runs the edit', async (_, make, options) => {
  const { open, call, vote, store } = rig([make(), ask()], options)
  const run = await open({ ...host, ...options })
  await run.afterModelCall({
    stopData: { message: said('assistant', 'Paying.'), stopReason: 'toolUse' },
    usage: { totalTokens: 1 },
  })
  await call('look', {}, { run })
  const { approval } = await call('pay', { amount: 5 }, { run })
  expect(approval.editable).toBeUndefined()
  const worker = rig([make(), ask()], { ...options, store })
  expect(await worker.work(await vote(approval, 'ann', ['finance'], EDIT))).toMatchObject({ status: 'done' })
  expect(worker.ran).toEqual([['pay', EDIT.input]])
})

test.each([
  ['steering', () => reins.steering({ guidance: 'Be kind.' })],
  ['shadowed steering', () => reins.shadow(reins.steering({ guidance: 'Be kind.' }))],
  ["a classifier on the agent's model", () => new reins.HumanInTheLoop({ classifier: true })],
  ["Cedar's principalResolver", () => cedar({ principalResolver: asUser })],
  ['an enricher that reads invocationState', () => cedar({ contextEnricher: (call) => call.invocationState })],
])('%s needs the conversation, so the call runs only as it was shown', async (_, make) => {
  const { call, vote, work, ran } = rig([make(), ask()])
  const { approval } = await call('pay', { amount: 5 }, host)
  expect(approval.editable).toBe(false)
  await expect(vote(approval, 'ann', ['finance'], EDIT)).rejects.toThrow()
  await work(await vote(approval, 'ann'))
  expect(ran).toEqual([['pay', { amount: 5 }]])
})

const TWICE = PERMIT + forbid('context.session.call_count > 2')
const LIMITS_OF_TWO = [
  ['callLimit', () => reins.callLimit({ tools, max: 2, per: 'session' })],
  ['callLimit per invocation', () => reins.callLimit({ tools, max: 2, per: 'invocation' })],
  ['rateLimit', () => reins.rateLimit({ tools, max: 2, windowMs: 1000 })],
  ['call_count', () => cedar({ policies: TWICE })],
  ['call_count with a first verdict that is kept', () => cedar({ policies: TWICE, principalResolver: asUser })],
]

test.each(LIMITS_OF_TWO)('%s counts a background call once, however often it is repeated or run', async (_, make) => {
  const { call, vote, work, ran } = rig([ask(), make()])
  const pay = (amount) => call('pay', { amount }, { ...host, invocationId: 'i' })
  for (const amount of [1, 2]) {
    const { approval } = await pay(amount)
    expect((await pay(amount)).approval.id).toBe(approval.id)
    await vote(approval, 'ann')
    await Promise.all([work(approval), work(approval)])
  }
  expect(ran).toHaveLength(2)
  expect((await pay(3)).message).toMatch(/^DENIED/)
})

test.each(LIMITS_OF_TWO)('%s holds when more calls wait than it allows', async (_, make) => {
  const { call, vote, work, ran } = rig([ask(), make()])
  const waiting = []
  for (const amount of [1, 2, 3, 4]) waiting.push(await call('pay', { amount }, { ...host, invocationId: 'i' }))
  const approvals = waiting.flatMap(({ approval }) => approval ?? [])
  await Promise.all(approvals.map(async (approval) => work(await vote(approval, 'ann'))))
  expect(ran).toHaveLength(2)
})

test('a rejected background call does not count', async () => {
  const { call, vote, work, ran } = rig([ask(), reins.callLimit({ tools, max: 1, per: 'session' })])
  await vote((await call('pay', { amount: 1 }, host)).approval, 'ann', ['finance'], { response: false })
  await work(await vote((await call('pay', { amount: 2 }, host)).approval, 'ann'))
  expect(ran).toEqual([['pay', { amount: 2 }]])
})

test('requireOrder takes a background call for done once it has run, and not while it waits', async () => {
  const { call, vote, work } = rig([reins.requireOrder({ tools: 'ship', after: 'pay' }), ask()])
  const { approval } = await call('pay', {}, host)
  expect((await call('ship', {}, host)).kind).toBe('blocked')
  await work(await vote(approval, 'ann'))
  expect((await call('ship', {}, host)).kind).toBe('done')
})

test('a worker does not warn of the tools that only the agent has', async () => {
  const warned = catchWarnings()
  const policies = `${PERMIT} forbid(principal, action == Action::"drop", resource);`
  const { call, vote, work, ran } = rig([reins.denyTools({ tools: 'drop' }), cedar({ policies }), ask()])
  await work(await vote((await call('pay', {}, host)).approval, 'ann'))
  expect([ran.length, warned]).toEqual([1, []])
})
