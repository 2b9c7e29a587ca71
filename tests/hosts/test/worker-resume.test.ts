import { confirm, createGate, memoryStore, proceed } from '@reins/core'
import { startWorker } from '@reins/worker'
import { describe, expect, onTestFinished, test } from 'vitest'
import { HOST_NAMES, hostByName } from '../../../apps/simulator/src/hosts/by-name.ts'

const pay = (amount) => ({ name: 'pay', input: { amount } })

/** Pauses an agent, and starts a worker that builds it afresh for each resume. */
async function pause(hostName, turns, { inSubAgent = false } = {}) {
  const clock = { ms: Date.now() }
  const now = () => clock.ms
  const beforeToolCall = ({ toolUse }) => (toolUse.name === 'pay' ? confirm('Pay?', { ttlMs: 60_000 }) : proceed())
  const gate = createGate({ handlers: [{ name: 'ask', beforeToolCall }], store: memoryStore(), events: true, now })
  const [paid, stops, errors] = [[], [], []]
  const inputSchema = { type: 'object', properties: { amount: { type: 'number' } } }
  const tools = [{ name: 'pay', description: 'Pays.', inputSchema, run: ({ amount }) => paid.push(amount) && 'Paid.' }]
  const session = (await hostByName(hostName))(turns, {})
  onTestFinished(() => session.close())
  const offered = inSubAgent ? { tools: [], subAgents: [{ name: 'clerk', tools }] } : { tools }
  const agent = () => session.start({ gate, sessionId: 's', principal: 'customer', ...offered })
  const resume = async () => stops.push(await agent().resume())
  const worker = await startWorker({ gate, resume, now, pollMs: Infinity, onError: (error) => errors.push(error) })
  onTestFinished(() => worker.stop())
  const { approvals } = await agent().send('Pay.')
  await worker.drain()
  expect(stops).toEqual([])

  /** Gives the replies of the resumes so far. */
  async function drain() {
    await worker.drain()
    expect(errors).toEqual([])
    expect(await Array.fromAsync(gate.outbox.calls())).toEqual([])
    return stops.map(({ ends, reply }) => (ends === 'finished' ? reply : ends))
  }
  const decide = (index, response) => gate.decide(approvals[index].id, { response, by: 'ana' })
  return { agent, approvals, clock, paid, decide, drain }
}

describe.each(HOST_NAMES)('the worker on %s', (name) => {
  test.each([
    ['approved', [5], (paused) => paused.decide(0, true)],
    ['rejected', [], (paused) => paused.decide(0, false)],
    ['expired', [], ({ clock }) => (clock.ms += 60_001)],
  ])('resumes once when the call is %s', async (_, paid, act) => {
    const paused = await pause(name, [{ calls: [pay(5)] }, 'Done.'])
    await act(paused)
    expect(await paused.drain()).toEqual(['Done.'])
    expect(paused.paid).toEqual(paid)
  })

  test('resumes once for two calls that were both answered', async () => {
    const paused = await pause(name, [{ calls: [pay(1), pay(2)] }, 'Done.'])
    await paused.decide(0, true)
    await paused.decide(1, false)
    expect(await paused.drain()).toEqual(['Done.'])
    expect(paused.paid).toEqual([1])
  })

  test('finishes when two calls are answered at different times', async () => {
    const paused = await pause(name, [{ calls: [pay(1), pay(2)] }, 'Done.'])
    await paused.decide(1, true)
    expect(await paused.drain()).toEqual(['paused'])
    await paused.decide(0, true)
    expect(await paused.drain()).toEqual(['paused', 'Done.'])
    expect(paused.paid.toSorted()).toEqual([1, 2])
  })

  test("resumes the main agent for a sub-agent's call", async () => {
    const turns = [{ calls: [{ name: 'clerk', input: { input: 'Pay.' } }] }, { calls: [pay(5)] }, 'Paid.', 'Done.']
    const paused = await pause(name, turns, { inSubAgent: true })
    await paused.decide(0, true)
    expect(await paused.drain()).toEqual(['Done.'])
    expect(paused.paid).toEqual([5])
  })

  test('leaves alone an agent that its own user has resumed', async () => {
    const paused = await pause(name, [{ calls: [pay(5)] }, 'Done.'])
    await paused.agent().resume([{ id: paused.approvals[0].id, response: true }])
    expect(await paused.drain()).toEqual([])
    expect(paused.paid).toEqual([5])
  })

  test('leaves alone an agent whose user has moved on', async () => {
    const paused = await pause(name, [{ calls: [pay(5)] }, 'Hello.'])
    await paused.decide(0, true)
    await paused.agent().send('Never mind.')
    expect(await paused.drain()).toEqual([])
    expect(paused.paid).toEqual([])
  })
})
