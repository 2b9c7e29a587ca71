// Approver rules, events and background calls as release 2 stored them. Never edit a fixture: see tooling/fixtures.ts.
import { expect, test } from 'vitest'
import { confirm } from '../src/index.ts'
import { asker, call, code, on } from './harness.ts'
import { HOUR, stored } from './release-2-rig.ts'

const TWO = { approvers: { roles: ['finance'], count: 2 } }
const CUSTOMER = { principal: { type: 'User', id: 'customer' } }
const parse = (input) => input
const present = (w, more = {}) => w.once(call(), { parse }, { ...CUSTOMER, ...more })
const eventsOf = async ({ gate, id }) => (await gate.outbox.read(id)).events.map(({ event }) => event)

test('a call keeps its rule, its vote, its escalation, its events and its place in each queue', async () => {
  const escalate = { afterMs: HOUR, approvers: { ids: ['on-call'] } }
  const handlers = [asker('ask', { ...TWO, escalate, ttlMs: 3 * HOUR, details: { refunds: 3 } })]
  const write = async (w) => {
    const { id } = (await present(w)).approval
    await w.vote(id, 'finance-1')
    w.clock.now += HOUR
    await Array.fromAsync(w.gate.outbox.calls())
    return { id }
  }
  const w = await stored('votes', handlers, write, { events: true })
  w.clock.now += HOUR
  expect(await Array.fromAsync(w.gate.outbox.calls())).toMatchObject([{ id: w.id }])
  expect(await eventsOf(w)).toMatchObject([
    { type: 'asked', approval: { votes: [], details: { refunds: 3 } } },
    { type: 'voted', approval: { votes: [{ by: 'finance-1' }] } },
    { type: 'escalated' },
  ])
  const waitingFor = async (by, ...roles) =>
    (await w.gate.inbox.list({ status: 'pending', mine: true }, { by, roles })).calls.length
  const queues = [waitingFor('finance-1', 'finance'), waitingFor('finance-2', 'finance'), waitingFor('on-call')]
  expect(await Promise.all([...queues, waitingFor('sales-1', 'sales')])).toEqual([0, 1, 1, 0])
  expect(await w.pending()).toHaveLength(1)
  await expect(w.vote(w.id, 'customer')).rejects.toMatchObject(code('not_allowed'))
  expect((await w.vote(w.id, 'finance-1')).status).toBe('pending')
  await w.vote(w.id, 'on-call', { roles: [] })
  for (const _ of [1, 2]) await present(w)
  expect(w.ran).toEqual([{ amount: 10 }])

  const left = await stored('votes', handlers, write)
  left.clock.now += 4 * HOUR
  await Array.fromAsync(left.gate.outbox.calls())
  expect((await eventsOf(left)).at(-1)).toMatchObject({ type: 'ended', approval: { status: 'expired' } })
})

test('an edit that has one of its two votes runs as edited after the other', async () => {
  const w = await stored('votes-edited', [asker('ask', TWO)], async (w) => {
    const first = (await present(w)).approval.id
    await w.vote(first, 'finance-1')
    return { first, id: (await w.vote(first, 'finance-2', { input: { amount: 7 } })).id }
  })
  await expect(w.vote(w.first, 'finance-3')).rejects.toThrow()
  expect((await present(w)).kind).toBe('paused')
  await w.vote(w.id, 'finance-1')
  for (const _ of [1, 2]) await present(w)
  expect(w.ran).toEqual([{ amount: 7 }])
})

test('a withdrawn call takes no vote, and a worker resumes only an agent that has not heard', async () => {
  const write = async (w) => {
    const { id } = (await present(w)).approval
    await w.vote(id, 'customer', { response: false })
    const heard = (await present(w, { sessionId: 'heard' })).approval.id
    await w.vote(heard, 'finance-1', { response: false })
    await present(w, { sessionId: 'heard' })
    return { id, heard }
  }
  const w = await stored('withdrawn', [asker('ask', TWO)], write, { events: true })
  const entries = [await w.gate.outbox.read(w.id), await w.gate.outbox.read(w.heard)]
  expect(entries.map(({ resume }) => resume)).toEqual(['now', undefined])
  expect((await w.gate.inbox.get(w.id)).timeline).toContainEqual(expect.objectContaining({ verdict: 'withdrawn' }))
  await expect(w.vote(w.id, 'finance-1')).rejects.toThrow()
  expect([(await present(w)).kind, w.ran]).toEqual(['blocked', []])
})

test('a repeat joins an approved background call, which runs once and is shown to the model', async () => {
  const inCents = ({ amount }) => ({ amount: amount * 100 })
  const propose = (w, invocationId) =>
    w.once(call(), { parse: inCents }, { ...CUSTOMER, invocationId, sessionIsGenerated: true })
  const w = await stored('background', [asker('ask', { background: true })], async (w) => {
    const { id } = (await propose(w, 'first')).approval
    await w.vote(id, 'finance-1')
    return { id }
  })
  for (const invocationId of ['first', 'second']) expect((await propose(w, invocationId)).approval.id).toBe(w.id)
  expect(await Array.fromAsync(w.gate.outbox.approved())).toMatchObject([{ id: w.id }])
  for (const _ of [1, 2]) await w.gate.outbox.run(w.id, [{ name: 'pay', parse: inCents, run: w.tool }])
  expect(w.ran).toEqual([{ amount: 1000 }])
  const next = await w.open({ ...CUSTOMER, invocationId: 'third' })
  expect((await next.beforeModelCall({ messages: [] })).feedback).toContain('run 1')
})

test("a background call goes on once its sub-agent's question is answered", async () => {
  const handlers = [on('ask', ({ toolUse }) => confirm('OK?', { background: toolUse.name === 'clerk' }))]
  const work = (w, id) => {
    const run = async (_, { child }) => (await child('clerk').execute(call(), w.tool)).result
    return w.gate.outbox.run(id, [{ name: 'clerk', parse, run }])
  }
  const w = await stored('background-sub-agent', handlers, async (w) => {
    const { id } = (await w.once(call('clerk', {}))).approval
    await w.vote(id, 'finance-1')
    await work(w, id)
    return { id, inner: (await w.pending())[0].id }
  })
  await w.vote(w.inner, 'finance-1')
  const [approved] = await Array.fromAsync(w.gate.outbox.approved())
  for (const _ of [1, 2]) await work(w, approved.id)
  expect([(await w.gate.get(w.id)).status, w.ran]).toEqual(['done', [{ amount: 10 }]])
})
