import { expect, test } from 'vitest'
import { asker, call, clerk, world } from './harness.ts'

const CUSTOMER = { principal: 'customer' }
const eventsOf = async (w, { approval }) => (await w.gate.outbox.read(approval.id)).events.map(({ event }) => event)
const typesOf = async (w, outcome) => (await eventsOf(w, outcome)).map(({ type }) => type)
const backlog = (w) => Array.fromAsync(w.gate.outbox.calls())
const resumeOf = async (w, { approval }) => (await w.gate.outbox.read(approval.id)).resume

test('each step has its event with the call as it then stood, whichever gate writes it', async () => {
  const w = world([asker('ask', { approvers: { count: 2 } })], { events: true })
  const paused = await w.once(call(), undefined, CUSTOMER)
  const plain = world([asker('ask', { approvers: { count: 2 } })], { store: w.store }, w.ran)
  await plain.answer(paused, true, { by: 'a' })
  await plain.answer(paused, true, { by: 'a' })
  const edited = await plain.answer(paused, true, { by: 'b', input: { amount: 5 } })
  await plain.answer({ approval: edited }, true, { by: 'a' })
  await plain.once(call(), { validate: () => true }, CUSTOMER)
  const events = await eventsOf(w, paused)
  expect(
    events.map(({ type, approval: { status, votes, toolUse } }) => [type, status, votes.length, toolUse.input.amount]),
  ).toEqual([
    ['asked', 'pending', 0, 10],
    ['voted', 'pending', 1, 10],
    ['asked', 'pending', 1, 5],
    ['voted', 'pending', 1, 5],
    ['answered', 'answered', 2, 5],
    ['ended', 'done', 2, 5],
  ])
  expect(new Set(events.map(({ id }) => id)).size).toBe(6)
})

test('only calls that asked have events, and only if they were wanted', async () => {
  const wanted = world([asker()], { events: true })
  await wanted.once()
  await wanted.once(call('lookup', {}, 't2'))
  const unwanted = world([asker()])
  await unwanted.once()
  expect([(await backlog(wanted)).length, await backlog(unwanted)]).toEqual([1, []])
})

test('escalation and expiry come from the clock, once each', async () => {
  const clock = { now: 0 }
  const terms = { approvers: {}, ttlMs: 100, escalate: { afterMs: 50, approvers: { roles: ['on-call'] } } }
  const w = world([asker('ask', terms)], { events: true, now: () => clock.now })
  const paused = await w.once(call(), undefined, CUSTOMER)
  await w.gate.outbox.clear(paused.approval.id, [])
  for (const [now, calls] of [
    [49, 0],
    [50, 1],
    [60, 1],
    [101, 1],
  ]) {
    clock.now = now
    expect(await backlog(w)).toHaveLength(calls)
  }
  expect([await typesOf(w, paused), await resumeOf(w, paused)]).toEqual([['escalated', 'ended'], 'now'])
})

test('an event stays until every recipient has had it, and pruning waits for that', async () => {
  const w = world([asker()], { events: true })
  const paused = await w.once()
  await w.gate.cancel(paused.approval.id)
  const { outbox } = w.gate
  const [asked, ended] = await eventsOf(w, paused)
  for (const [{ id }, to] of [
    [asked, 'a'],
    [asked, 'b'],
    [ended, 'a'],
  ])
    await outbox.markDelivered(id, to)
  expect([await outbox.clear(paused.approval.id, ['a', 'b']), await w.gate.prune({ olderThanMs: 0 })]).toEqual([1, 0])
  expect(await eventsOf(w, paused)).toEqual([ended])
  await outbox.markDelivered(ended.id, 'b')
  expect([await outbox.clear(paused.approval.id, ['a', 'b']), await w.gate.prune({ olderThanMs: 0 })]).toEqual([0, 1])
  expect(await backlog(w)).toEqual([])
})

test.each([
  ['a yes', true, 'approver'],
  ['a no', false, 'approver'],
  ['a withdrawal', false, 'customer'],
])('after %s from outside the agent is to be resumed, until it has been', async (_, response, by) => {
  const w = world([asker('ask', { approvers: {} })], { events: true })
  const paused = await w.once(call(), undefined, CUSTOMER)
  expect(await resumeOf(w, paused)).toBeUndefined()
  await w.answer(paused, response, { by })
  expect(await resumeOf(w, paused)).toBe('now')
  await w.once(call(), undefined, CUSTOMER)
  expect(await resumeOf(w, paused)).toBeUndefined()
})

test('an answer through the host, or a new message, needs no resume', async () => {
  const w = world([asker()], { events: true })
  const paused = await w.once()
  await (await w.open()).answer(paused.approval.id, { response: true })
  expect(await resumeOf(w, paused)).toBeUndefined()
  await (await w.open({ invocationId: 'next' })).beforeInvocation({ input: [] })
  expect([await resumeOf(w, paused), await typesOf(w, paused)]).toEqual([undefined, ['asked', 'answered', 'ended']])
})

test("a sub-agent's question has events, and the call around it has none", async () => {
  const w = world([asker()], { events: true })
  const paused = await (await w.open()).execute(call('lookup'), clerk(w))
  await w.answer(paused, true)
  expect([(await backlog(w)).length, await resumeOf(w, paused)]).toEqual([2, 'now'])
})
