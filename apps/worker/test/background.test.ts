import { createGate, type Handler, proceed } from '@reins/core'
import { expect, test } from 'vitest'
import { z } from 'zod'
import { asking, inbox, latch, openDesk, propose, until } from './desk.ts'

test('a call is paid once, after the second yes, and each step is told in order', async () => {
  const desk = openDesk({ handlers: [asking({ background: true, approvers: { count: 2 } })] })
  const finance = inbox('finance')
  const worker = await desk.start({ notify: [finance] })
  const id = await propose(desk.gate, { amount: 20_000 })
  await desk.approve(id, 'ana')
  await worker.drain()
  expect(desk.paid).toEqual([])

  await desk.approve(id, 'ben')
  await worker.drain()
  await worker.drain()
  expect(desk.paid).toEqual([20_000])
  expect(finance.types()).toEqual(['asked', 'voted', 'answered', 'ended'])
  expect(await Array.fromAsync(desk.gate.outbox.calls())).toEqual([])
  expect(desk.errors).toEqual([])
})

test('a rejected call and an expired one are told and never run', async () => {
  const desk = openDesk({ handlers: [asking({ background: true, ttlMs: 1000 })] })
  const finance = inbox('finance')
  const worker = await desk.start({ notify: [finance] })
  await desk.gate.decide(await propose(desk.gate, { amount: 1 }), { response: false, by: 'ana' })
  await propose(desk.gate, { amount: 2 })
  await worker.drain()
  desk.clock.ms += 1001
  await worker.drain()
  const ends = finance.events.filter(({ type }) => type === 'ended').map(({ approval }) => approval.status)
  expect(ends).toEqual(['rejected', 'expired'])
  expect(desk.paid).toEqual([])
})

test.each([
  ['JSON Schema', { properties: { amount: { type: 'number', minimum: 1 } } }],
  ['Standard Schema', z.object({ amount: z.number().min(1) })],
])("an edit runs only if it fits the tool's %s", async (_, inputSchema) => {
  const desk = openDesk()
  const worker = await desk.start({ tools: [{ ...desk.refund, inputSchema }] })
  const ids = []
  for (const amount of [50, -50]) {
    ids.push(await propose(desk.gate, { amount: 500 }))
    await desk.gate.decide(ids.at(-1), { response: true, by: 'ana', input: { amount } })
  }
  await worker.drain()
  expect(desk.paid).toEqual([50])
  expect(await desk.gate.get(ids[1])).toMatchObject({
    status: 'pending',
    editProblem: expect.stringContaining('amount'),
  })
})

test('the tool is told whom the call is for, and one that throws is not run again', async () => {
  const desk = openDesk()
  const seen = []
  const run = (_, { principal, sessionId }) => {
    seen.push([principal, sessionId])
    throw new Error('The bank is closed.')
  }
  const worker = await desk.start({ tools: [{ ...desk.refund, run }] })
  const id = await desk.approved(5, { sessionId: 'chat-7' })
  await worker.drain()
  desk.clock.ms += 600_000
  await worker.drain()
  expect(seen).toEqual([['customer', 'chat-7']])
  expect((await desk.gate.get(id)).status).toBe('done')
})

test('a worker without the tool or the handler reports the call once, and leaves it to one that has both', async () => {
  const desk = openDesk()
  const ops = inbox('ops')
  const id = await desk.approved(5)
  const bare = createGate({ handlers: [], store: desk.store, now: desk.now })
  for (const [lacking, reason] of [
    [{ tools: [] }, 'no tool "refund"'],
    [{ gate: bare }, 'lacks a handler'],
  ]) {
    const worker = await desk.start({ ...lacking, notify: [ops] })
    await worker.drain()
    desk.clock.ms += 5000
    await worker.drain()
    expect((await worker.status()).stuck).toMatchObject([{ approvalId: id, reason: expect.stringContaining(reason) }])
    await worker.stop()
  }
  expect(desk.paid).toEqual([])

  const whole = await desk.start({ notify: [ops] })
  await whole.drain()
  expect(desk.paid).toEqual([5])
  expect(ops.types()).toEqual(['asked', 'answered', 'stuck', 'stuck', 'ended'])
  expect((await whole.status()).stuck).toEqual([])
})

test('a handler that keeps failing holds the call back, and its words stay out of the event', async () => {
  let isDown = false
  const fraud: Handler = {
    name: 'fraud',
    final: true,
    beforeToolCall() {
      if (isDown) throw new Error('key sk-123 was refused')
      return proceed()
    },
  }
  const desk = openDesk({ handlers: [asking({ background: true }), fraud] })
  const ops = inbox('ops')
  const worker = await desk.start({ notify: [ops] })
  await desk.approved(5)
  isDown = true
  for (let attempt = 0; attempt < 4; attempt++) {
    await worker.drain()
    desk.clock.ms += 10_000
  }
  expect(desk.paid).toEqual([])
  expect(ops.types()).toEqual(['asked', 'answered', 'stuck'])
  expect(JSON.stringify(ops.events)).not.toContain('sk-123')

  isDown = false
  await worker.drain()
  expect(desk.paid).toEqual([5])
})

test('a slow tool delays no other call, and keeps its result after it was reported as in doubt', async () => {
  const desk = openDesk()
  const ops = inbox('ops')
  const slow = { name: 'export', inputSchema: {}, run: ({ amount }) => (amount === 0 ? 'Empty.' : release.opened) }
  const worker = await desk.start({ tools: [slow, desk.refund], notify: [ops], pollMs: 10, concurrency: 2 })
  const release = latch()
  const statusOf = async (id) => (await desk.gate.get(id)).status
  const first = await desk.approved(1, { name: 'export' })
  const quick = await desk.approved(0, { name: 'export' })
  await until(async () => expect(await statusOf(quick)).toBe('done'))
  await desk.approved(2, { name: 'export' })
  await desk.approved(3, { name: 'export' })
  const refund = await desk.approved(5)
  await until(async () => expect(await statusOf(refund)).toBe('done'))

  desk.clock.ms += 600_001
  await until(() => expect(ops.types().filter((type) => type === 'stuck')).toHaveLength(2))
  expect((await worker.status()).inDoubt).toHaveLength(2)
  release.open()
  await until(async () => expect(await statusOf(first)).toBe('done'))
})

test('stop() waits for the running tool, and starts no other', async () => {
  const desk = openDesk()
  const run = async (input) => desk.refund.run(input) && release.opened
  const worker = await desk.start({ tools: [{ ...desk.refund, run }], pollMs: 10, concurrency: 1 })
  const release = latch()
  const ids = [await desk.approved(1), await desk.approved(2)]
  await until(() => expect(desk.paid).toEqual([1]))
  const stopped = worker.stop()
  setTimeout(release.open, 50)
  await stopped
  expect(await Promise.all(ids.map(async (id) => (await desk.gate.get(id)).status))).toEqual(['done', 'answered'])
  await expect(worker.drain()).rejects.toThrow('has been stopped')
})

test('two workers without a queue still pay each call once', async () => {
  const desk = openDesk()
  const workers = [await desk.start(), await desk.start()]
  const amounts = Array.from({ length: 20 }, (_, index) => index + 1)
  for (const amount of amounts) await desk.approved(amount)
  await Promise.all(workers.map((worker) => worker.drain()))
  expect(desk.paid.toSorted((a, b) => a - b)).toEqual(amounts)
})

test('a tool that asks a question of its own goes on once that is answered', async () => {
  const desk = openDesk()
  const run = (_, { interrupt }) => desk.paid.push(interrupt({ name: 'account', reason: 'Which account?' }))
  const finance = inbox('finance')
  const worker = await desk.start({ tools: [{ ...desk.refund, run }], notify: [finance] })
  await desk.approved(5)
  await worker.drain()
  await desk.gate.decide(finance.events.at(-1).approval.id, { response: 'savings', by: 'ana' })
  await worker.drain()
  expect(desk.paid).toEqual(['savings'])
  expect(finance.types()).toEqual(['asked', 'answered', 'asked', 'answered', 'ended'])
})
