import { proceed } from '@reins/core'
import { expect, test, vi } from 'vitest'
import { asking, inbox, latch, openDesk, until } from './desk.ts'

const pausing = () => openDesk({ handlers: [asking({})] })

test('a session has one resume at a time, and holds up no other session', async () => {
  const desk = pausing()
  const started: string[] = []
  const resume = ({ sessionId }) => started.push(sessionId) && sessionId === 'slow' && release.opened
  await desk.start({ resume, pollMs: 10 })
  const release = latch()
  for (const [amount, sessionId] of ['slow', 'slow', 'quick'].entries()) await desk.approved(amount, { sessionId })
  await until(() => expect(started).toContain('quick'))
  expect(started).toEqual(['slow', 'quick'])
  release.open()
  await until(() => expect(started).toEqual(['slow', 'quick', 'slow']))
})

test('a resume that fails is tried again with back-off, reported as stuck, and not repeated once it works', async () => {
  const desk = pausing()
  const ops = inbox('ops')
  const resume = vi.fn().mockRejectedValue(new Error('The model is down.'))
  const worker = await desk.start({ resume, notify: [ops] })
  const id = await desk.approved(5)
  for (const attempts of [1, 2, 3]) {
    await worker.drain()
    await worker.drain()
    expect(resume).toHaveBeenCalledTimes(attempts)
    desk.clock.ms += 10_000
  }
  expect(ops.types()).toEqual(['asked', 'answered', 'stuck'])
  expect(await worker.status()).toMatchObject({ resumes: { count: 1 }, stuck: [{ approvalId: id }] })

  resume.mockResolvedValue(undefined)
  await worker.drain()
  await worker.stop()
  const restarted = await desk.start({ resume, notify: [ops] })
  await restarted.drain()
  expect(resume).toHaveBeenCalledTimes(4)
  expect(await restarted.status()).toMatchObject({ resumes: { count: 0 }, stuck: [] })
})

test('a resume that fails after its tool has run is called again, so that the agent can finish', async () => {
  const desk = pausing()
  const statuses: string[] = []
  async function resume({ id, status, sessionId, invocationId, principal, toolUse, turn }, { gate }) {
    const run = await gate.open({ sessionId, invocationId, principal })
    await run.execute(toolUse, desk.refund.run, { resume: id, turn })
    if (statuses.push(status) === 1) throw new Error('The model is down.')
  }
  const worker = await desk.start({ resume })
  await desk.approved(5)
  for (let round = 0; round < 3; round++, desk.clock.ms += 10_000) await worker.drain()
  expect(statuses).toEqual(['answered', 'done'])
  expect(desk.paid).toEqual([5])
  expect(await Array.fromAsync(desk.gate.outbox.calls())).toEqual([])
})

test('a failed resume is given up once a new message has cancelled the call', async () => {
  const desk = pausing()
  const resume = vi.fn().mockRejectedValue(new Error('The model is down.'))
  const worker = await desk.start({ resume })
  await desk.approved(5, { sessionId: 'chat' })
  await worker.drain()
  const next = await desk.gate.open({ sessionId: 'chat', invocationId: 'next', principal: 'customer' })
  await next.beforeInvocation({ input: [{ role: 'user', content: [{ type: 'text', text: 'Never mind.' }] }] })
  desk.clock.ms += 10_000
  await worker.drain()
  expect(resume).toHaveBeenCalledOnce()
  expect(await Array.fromAsync(desk.gate.outbox.calls())).toEqual([])
})

test("an agent is resumed if the user's own resume had claimed the call and then had to give it back", async () => {
  const counter = {
    name: 'counter',
    final: true,
    beforeToolCall: ({ state }) => state.session.set('n', 1) ?? proceed(),
  }
  const desk = openDesk({ handlers: [asking({}), counter] })
  const resume = vi.fn()
  const worker = await desk.start({ resume })
  const id = await desk.approved(5)
  const { sessionId, invocationId, principal, toolUse } = await desk.gate.get(id)
  const put = desk.store.put.bind(desk.store)
  const seen: string[] = []
  vi.spyOn(desk.store, 'put').mockImplementation(async (key, ...rest) => {
    if (!key.startsWith('session/')) return put(key, ...rest)
    seen.push((await desk.gate.get(id)).status)
    await worker.drain()
    throw new Error('The store is down.')
  })
  const run = await desk.gate.open({ sessionId, invocationId, principal })
  await expect(run.execute(toolUse, desk.refund.run, { resume: id })).rejects.toThrow('The store is down.')
  expect([seen[0], resume.mock.calls, desk.paid]).toEqual(['running', [], []])
  await worker.drain()
  expect(resume).toHaveBeenCalledExactlyOnceWith(expect.objectContaining({ status: 'answered' }), expect.anything())
})

test('a background call resumes nothing', async () => {
  const desk = openDesk()
  const resume = vi.fn()
  const worker = await desk.start({ resume })
  await desk.approved(5)
  await worker.drain()
  expect(desk.paid).toEqual([5])
  expect(resume).not.toHaveBeenCalled()
  expect(await Array.fromAsync(desk.gate.outbox.calls())).toEqual([])
})
