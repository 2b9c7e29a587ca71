// The fixture is what Reins wrote in format 1. Never write it again: a new format gets a new fixture.
import { readFileSync } from 'node:fs'
import { DatabaseSync } from 'node:sqlite'
import { confirm, createGate, proceed } from '@reins/core'
import { expect, onTestFinished, test, vi } from 'vitest'
import { sqliteStore } from '../src/sqlite.ts'
import { scratch } from './backends.ts'

const DUMP = readFileSync(`${import.meta.dirname}/fixtures/format-1.sql`, 'utf8')

function openFixture(dump = DUMP) {
  const path = scratch('format-1.db')
  const db = new DatabaseSync(path)
  db.exec(dump)
  db.close()
  const store = sqliteStore(path)
  onTestFinished(() => store.close())

  const counts = []
  const counter = {
    name: 'counter',
    beforeToolCall({ state }) {
      counts.push(state.session.get('calls'))
      return proceed()
    },
  }
  const ask = {
    name: 'ask',
    beforeToolCall: async (event) => ((await event.trusted()) ? proceed() : confirm('Refund?', { trust: {} })),
  }
  const gate = createGate({ store, handlers: [counter, ask] })
  const tool = vi.fn(({ amount }) => `refunded ${amount} now`)
  // Each session of the fixture is named for the state that its one call was left in.
  async function call(sessionId, { invocationId = 'first', toolUseId = 'call' } = {}) {
    const run = await gate.open({ sessionId, invocationId, principal: { type: 'User', id: 'customer' } })
    return run.execute({ name: 'refund', toolUseId, input: { amount: 250 } }, tool)
  }
  return { gate, tool, call, counts }
}

test('every record is listed under its status', async () => {
  const { gate } = openFixture()
  const sessions = async (status) => (await gate.list({ status })).approvals.map(({ sessionId }) => sessionId)
  for (const status of ['pending', 'answered', 'running']) expect(await sessions(status)).toEqual([status])
  expect(await sessions('ended')).toEqual(['trusted', 'rejected', 'done'])
})

test('the pending call runs once it is answered, and the answered one runs', async () => {
  const { gate, tool, call } = openFixture()
  const { approval } = await call('pending')
  await gate.decide(approval.id, { response: true, by: 'approver', digest: approval.digest })
  expect(await call('pending')).toMatchObject({ kind: 'done', result: 'refunded 250 now' })
  expect(await call('answered')).toMatchObject({ kind: 'done', result: 'refunded 250 now' })
  expect(tool).toHaveBeenCalledTimes(2)
})

test('the running, done, rejected and pruned calls never run', async () => {
  const { gate, tool, call } = openFixture()
  const doubt = await call('running')
  expect(doubt.kind).toBe('in-doubt')
  await gate.reconcile(doubt.approval.id, { by: 'operator', ran: true, result: 'found in the books' })
  expect(await call('running')).toMatchObject({ kind: 'done', result: 'found in the books' })
  expect(await call('done')).toMatchObject({ kind: 'done', result: 'refunded 250' })
  for (const toolUseId of ['call', 'again']) {
    expect(await call('rejected', { toolUseId })).toEqual({
      kind: 'blocked',
      message: expect.stringMatching(/Too much/),
    })
  }
  expect((await call('pruned')).kind).toBe('blocked')
  expect(tool).not.toHaveBeenCalled()
})

test('trust and session state still hold', async () => {
  const { call, counts } = openFixture()
  expect((await call('trusted', { invocationId: 'second' })).kind).toBe('done')
  expect(counts).toEqual([1])
})

test('a newer format is refused by name', async () => {
  const { call } = openFixture(DUMP.replaceAll('"format":1', '"format":3'))
  await expect(call('answered')).rejects.toThrow(/stored format 3/)
})

test("every call has a report, and the pending one is in everybody's queue", async () => {
  const { gate } = openFixture()
  const told = ({ type, verdict, outcome }) => verdict ?? outcome ?? type
  const stories = {}
  for (const status of ['pending', 'answered', 'running', 'ended']) {
    const { calls } = await gate.inbox.list({ status }, { by: 'anyone' })
    for (const { approval, timeline } of calls) {
      stories[approval.sessionId] = timeline.map(told).join(' ')
      for (const { at } of timeline) expect(at).toBeGreaterThanOrEqual(approval.createdAt)
    }
  }
  // Release 1 kept no trace of the start of a call that is done.
  expect(stories).toEqual({
    pending: 'proposed asked',
    answered: 'proposed asked approved',
    running: 'proposed asked approved started',
    done: 'proposed asked approved done',
    rejected: 'proposed asked rejected rejected',
    trusted: 'proposed asked trusted done',
  })
  const { calls } = await gate.inbox.list({ status: 'pending', mine: true }, { by: 'anyone' })
  expect(calls).toMatchObject([{ inputSchema: undefined, whyNoEdit: undefined, may: { answer: true } }])
})

test('a call that waits is among those before a later one of its session', async () => {
  const { gate, call } = openFixture()
  const { approval } = await call('pending', { toolUseId: 'later' })
  const { calls } = await gate.inbox.before(approval.id, { by: 'anyone' })
  expect(calls.map((each) => each.approval.toolUse.toolUseId)).toEqual(['call'])
})
