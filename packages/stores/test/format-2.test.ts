// The fixture is what Reins wrote in format 2, at time 0. Each session is named for the state of its one call.
import { readFileSync } from 'node:fs'
import { DatabaseSync } from 'node:sqlite'
import { createGate, proceed } from '@reins/core'
import { expect, onTestFinished, test } from 'vitest'
import { sqliteStore } from '../src/sqlite.ts'
import { scratch } from './backends.ts'

async function openFixture(sessionId, now = 0) {
  const path = scratch('format-2.db')
  const db = new DatabaseSync(path)
  db.exec(readFileSync(`${import.meta.dirname}/fixtures/format-2.sql`, 'utf8'))
  db.close()
  const store = sqliteStore(path)
  onTestFinished(() => store.close())
  const gate = createGate({ store, handlers: [{ name: 'ask', beforeToolCall: () => proceed() }], now: () => now })
  const calls = await Array.fromAsync(gate.outbox.calls())
  const { approval, events } = await gate.outbox.read(calls.find((call) => call.sessionId === sessionId).id)
  const ran = []
  const run = ({ amount }) => ran.push(amount)
  return {
    ...{ gate, approval, events, ran, run },
    vote: (by, role = 'finance') => gate.decide(approval.id, { response: true, by, roles: [role] }),
    work: () => gate.outbox.run(approval.id, [{ name: 'refund', parse: (input) => input, run }]),
  }
}

test('a paused call keeps its rule, its vote and its escalation', async () => {
  const { gate, vote, events, ran, run } = await openFixture('voted', 600)
  expect(events.map(({ event }) => event.type)).toEqual(['asked', 'voted', 'escalated'])
  await expect(vote('customer')).rejects.toMatchObject({ code: 'not_allowed' })
  expect([(await vote('a')).status, (await vote('c', 'on-call')).status]).toEqual(['pending', 'answered'])
  const resumed = await gate.open({ sessionId: 'voted', invocationId: 'first', principal: 'customer' })
  await resumed.execute({ name: 'refund', toolUseId: 'call', input: { amount: 250 } }, run)
  expect(ran).toEqual([250])
})

test('an edited background call runs as edited, after its second vote', async () => {
  const { vote, work, ran } = await openFixture('edited')
  await work()
  await vote('b')
  await work()
  expect(ran).toEqual([100])
})

test('a stuck call keeps its event, and runs in a worker that has the tool', async () => {
  const { events, work, ran } = await openFixture('stuck')
  await work()
  expect([events.at(-1).event.type, ran]).toEqual(['stuck', [250]])
})

test('a call that is done keeps its delivery marks, never runs again, and is shown to the model', async () => {
  const { gate, events, work, ran } = await openFixture('done')
  await work()
  expect([events.map(({ deliveredTo }) => deliveredTo), ran]).toEqual([[['chat'], [], [], []], []])
  const next = await gate.open({ sessionId: 'done', invocationId: 'second', principal: 'customer' })
  expect((await next.beforeModelCall({ messages: [] })).feedback).toContain('refunded 250')
})

test("a call is in the right people's queues before it has been indexed for them, and afterwards", async () => {
  const { gate } = await openFixture('edited', 600)
  const queue = async (by, role, mine = false) => {
    const { calls } = await gate.inbox.list({ status: 'pending', mine }, { by, roles: [role] })
    return calls.map(({ approval }) => approval.sessionId)
  }
  expect(await queue('otto', 'sales')).toEqual([])
  expect(await queue('customer', 'none')).toEqual(['voted', 'edited'])
  expect(await queue('b', 'finance', true)).toEqual(['voted', 'edited'])
  expect(await queue('a', 'finance', true)).toEqual([])
  expect(await queue('c', 'on-call')).toEqual(['voted', 'edited'])
  const { approvals } = await gate.list({ status: 'pending' })
  await gate.decide(approvals[1].id, { response: true, by: 'b', roles: ['finance'], input: { amount: 50 } })
  expect(await queue('a', 'finance', true)).toEqual(['edited'])
  expect(await queue('otto', 'sales')).toEqual([])
})

test.each([
  ['voted', 'proposed, asked, a approved, escalated'],
  ['edited', 'proposed, asked, a approved 250>100, asked, escalated'],
  ['stuck', 'proposed, asked, a approved, b approved'],
  ['done', 'proposed, asked, a approved, b approved, started, done'],
])('the %s call has a timeline', async (sessionId, story) => {
  const { gate, approval } = await openFixture(sessionId, 600)
  const { timeline } = await gate.inbox.get(approval.id)
  const edit = ({ from, to }) => ` ${from}>${to}`
  const told = ({ type, by, verdict, changes = [], outcome }) =>
    verdict ? `${by} ${verdict}${changes.map(edit)}` : (outcome ?? type)
  expect(timeline.map(told).join(', ')).toBe(story)
})
