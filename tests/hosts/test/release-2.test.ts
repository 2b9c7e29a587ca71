// What each host and its adapter stored in release 2. Never edit a fixture: see tooling/fixtures.ts.
import { confirm, createGate, memoryStore, proceed, transform } from '@reins/core'
import { describe, expect, onTestFinished, test } from 'vitest'
import { HOST_NAMES, hostByName } from '../../../apps/simulator/src/hosts/by-name.ts'
import { storeFixture } from '../../../tooling/fixtures.ts'

const WRITTEN_AT = Date.UTC(2026, 0, 1)
const PAY = { name: 'pay', input: { amount: 5 } }
const LOOK_UP = { name: 'lookup', input: {} }

const asker = (name, terms = {}) => ({
  name,
  beforeToolCall: ({ toolUse }) => (toolUse.name === 'pay' ? confirm('Pay?', terms) : proceed()),
})

/** `write` plays `before`, and gives what to keep. The application that comes back has restarted, and plays `after`. */
async function stored(host, story, { handlers, before, write, after, hasStore = true }) {
  async function application(store, turns, saved?) {
    const session = (await hostByName(host))(turns, { saved, transport: 'memory' })
    onTestFinished(session.close)
    const ran = []
    const tool = (name) => {
      const run = (input) => `Result ${ran.push([name, input])} of ${name}.`
      return { name, description: name, inputSchema: { type: 'object' }, parse: (input) => input, run }
    }
    const tools = [tool('pay'), tool('lookup')]
    const options = { handlers, now: () => WRITTEN_AT, processName: 'web-1' }
    const gate = createGate({ ...options, ...(hasStore && { store }) })
    const subAgents = story === 'sub-agent' ? [{ name: 'clerk', tools }] : []
    const start = () => session.start({ gate, sessionId: 's', principal: 'customer', tools, subAgents })
    const sent = () => JSON.stringify(session.requests.at(-1).body)
    return { gate, session, start, tools, ran, sent }
  }
  const path = `${import.meta.dirname}/fixtures/release-2/${host}/${story}.json`
  const { store, saved, ...kept } = await storeFixture(path, memoryStore, async (store) => {
    const first = await application(store, before)
    return { ...(await write(first)), saved: JSON.parse(await first.session.save()) }
  })
  const restart = (text) => application(store, after, text)
  return { ...(await restart(JSON.stringify(saved))), ...kept, saved, restart }
}

const pause = async ({ start }) => ({ id: (await start().send('Pay 5.')).approvals[0].id })

describe.each(HOST_NAMES)('%s', (host) => {
  const secondQuestion = {
    handlers: [asker('first'), asker('second', { evaluate: (response) => response === true })],
    before: [{ calls: [LOOK_UP, PAY] }],
    async write(app) {
      const { id } = await pause(app)
      return { id: (await app.start().resume([{ id, response: true }])).approvals[0].id }
    },
    after: ['Done.'],
  }

  test('a pause at a second question resumes, and neither call runs twice', async () => {
    const { start, id, ran, sent, session } = await stored(host, 'paused', secondQuestion)
    expect(await start().resume([{ id, response: true }])).toMatchObject({ ends: 'finished', reply: 'Done.' })
    expect(ran).toEqual([['pay', { amount: 5 }]])
    for (const part of ['Pay 5.', 'Result 1 of lookup.', 'Result 1 of pay.']) expect(sent()).toContain(part)
    expect(session.refusals).toEqual([])
  })

  test('a new message cancels that pause, and leaves a valid history', async () => {
    const { start, id, ran, sent, session, gate } = await stored(host, 'paused', secondQuestion)
    expect((await start().send('Never mind.')).ends).toBe('finished')
    expect([(await gate.get(id)).status, ran, session.refusals]).toEqual(['cancelled', [], []])
    expect(sent()).toContain('Result 1 of lookup.')
  })

  test('a paused sub-agent goes on from where it was', async () => {
    const { start, id, ran, session } = await stored(host, 'sub-agent', {
      handlers: [asker('ask')],
      before: [{ calls: [{ name: 'clerk', input: { input: 'Pay 5.' } }] }, { calls: [LOOK_UP] }, { calls: [PAY] }],
      write: pause,
      after: ['Paid.', 'Done.'],
    })
    expect(await start().resume([{ id, response: true }])).toMatchObject({ ends: 'finished', reply: 'Done.' })
    expect([ran, session.refusals]).toEqual([[['pay', { amount: 5 }]], []])
    expect(JSON.stringify(session.requests[0].body)).toContain('Result 1 of lookup.')
  })

  test('a background call runs once, and the next request shows its result', async () => {
    const { start, gate, tools, ran, sent } = await stored(host, 'background', {
      handlers: [asker('ask', { background: true })],
      before: [{ calls: [PAY] }, 'It waits for approval.'],
      write: async ({ start }) => void (await start().send('Pay 5.')),
      after: ['It is paid.'],
    })
    const [{ id }] = await Array.fromAsync(gate.pending())
    await gate.decide(id, { response: true, by: 'approver' })
    for (const _ of [1, 2]) await gate.outbox.run(id, tools)
    await start().send('Is it paid?')
    expect([ran, sent()]).toEqual([[['pay', { amount: 5 }]], expect.stringContaining('Result 1 of pay.')])
  })
})

test('Strands resumes from its session alone, in a gate without a store', async () => {
  const story = { handlers: [asker('ask')], before: [{ calls: [PAY] }], write: pause, after: ['Done.'] }
  const { start, id, ran } = await stored('strands', 'carried', { ...story, hasStore: false })
  expect((await start().resume([{ id, response: true }])).ends).toBe('finished')
  expect(ran).toEqual([['pay', { amount: 5 }]])
})

test('Strands goes on with the same invocation after a model error', async () => {
  const counts = []
  const counter = {
    name: 'counter',
    beforeToolCall({ state }) {
      counts.push(state.invocation.get('calls') ?? 0)
      state.invocation.set('calls', counts.at(-1) + 1)
      return proceed()
    },
  }
  const { start } = await stored('strands', 'unfinished', {
    handlers: [counter],
    before: [{ calls: [LOOK_UP] }, { fault: 'unavailable' }],
    write: ({ start }) =>
      expect(start().send('Pay 5.'))
        .rejects.toThrow()
        .then(() => ({})),
    after: [{ calls: [PAY] }, 'Done.'],
  })
  expect([(await start().resume()).ends, counts.at(-1)]).toEqual(['finished', 1])
})

test("what a handler made of a message replaces the client's own copy of it", async () => {
  let hides = true
  const hide = ({ input: [{ content }] }) => (content[0].text = content[0].text.replace('hunter2', '[hidden]'))
  const { saved, restart } = await stored('ai-sdk', 'edited-input', {
    handlers: [{ name: 'hide', beforeInvocation: () => (hides ? transform(hide) : proceed()) }],
    before: ['Noted.'],
    write: async ({ start }) => void (await start().send('My password is hunter2.')),
    after: ['No.'],
  })
  hides = false
  const { start, sent } = await restart(JSON.stringify(saved).replace('[hidden]', 'hunter2'))
  await start().send('Do you know it?')
  expect(sent()).toContain('My password is [hidden].')
})
