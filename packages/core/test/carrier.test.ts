import { expect, test } from 'vitest'
import { confirm, createGate, proceed } from '../src/index.ts'
import { asker, call, on, quota } from './harness.ts'

/** A host's session. Unless it is given a gate, each `open` is in a new process. */
function session(handlers, forwardOnly = true) {
  const host = { saved: '{}', runs: 0, forwardOnly }
  const tool = () => ++host.runs
  const open = (invocationId, gate = createGate({ handlers })) => {
    const save = (records) => (host.saved = JSON.stringify(records))
    const carrier = { load: () => JSON.parse(host.saved), save, forwardOnly: host.forwardOnly }
    return gate.open({ sessionId: 's', invocationId, carrier })
  }
  const pause = async (id) => (await (await open(id)).execute(call(), tool)).approval.id
  const resume = async (id, approval, { response = true, body = tool, gate } = {}) => {
    const run = await open(id, gate)
    await run.answer(approval, { response })
    return run.execute(call(), body, { resume: approval })
  }
  let messages = 100
  const talk = async (count) => {
    for (const end = messages + count; messages < end; messages++) {
      await resume(`m${messages}`, await pause(`m${messages}`), { response: messages % 2 === 0 })
    }
  }
  return Object.assign(host, { tool, open, pause, resume, talk })
}

test('what is saved stays flat, and session state lasts', async () => {
  const host = session([quota(50), asker()])
  await host.talk(10)
  const early = host.saved.length
  await host.talk(88)
  expect(host.saved.length).toBeLessThan(early * 1.1)
  await host.talk(1)
  expect((await (await host.open('last')).execute(call(), host.tool)).message).toBe('DENIED: over quota')
  expect(host.runs).toBe(50)
})

test('a call runs once, whether it is resumed again at once or long after', async () => {
  const host = session([asker()])
  const id = await host.pause('i')
  for (let i = 0; i < 2; i++) expect((await host.resume('i', id)).result).toBe(1)
  await host.talk(4)
  expect([(await host.resume('i', id)).kind, host.runs]).toEqual(['blocked', 3])
})

test('an old copy cannot run a call again once the gate has seen that the session has moved on', async () => {
  const host = session([asker()])
  const id = await host.pause('i')
  const snapshot = host.saved
  await host.resume('i', id)
  await host.talk(4)
  const gate = createGate({ handlers: [asker()] })
  await host.open('next', gate)
  host.saved = snapshot
  for (let i = 0; i < 2; i++) expect([(await host.resume('i', id, { gate })).kind, host.runs]).toEqual(['blocked', 3])
})

test('a waiting call, a call in doubt and its reconciliation outlast later messages', async () => {
  const host = session([asker()])
  const [waiting, doubted] = [await host.pause('a'), await host.pause('b')]
  await new Promise((entered) => host.resume('b', doubted, { body: () => new Promise(entered) }))
  await host.talk(4)
  const gate = createGate({ handlers: [asker()] })
  await host.open('c', gate)
  await gate.reconcile(doubted, { by: 'ops', ran: true, result: 'paid' })
  await host.open('c', gate)
  await host.talk(4)
  expect((await host.resume('b', doubted)).result).toBe('paid')
  expect((await host.resume('a', waiting)).result).toBe(5)
})

test('trust outlasts the call that granted it, and trusted calls are dropped', async () => {
  const trusting = on('t', async (e) => (!e.asked && (await e.trusted()) ? proceed() : confirm('Pay?', { trust: {} })))
  const host = session([trusting])
  await host.resume('i', await host.pause('i'), { response: 'trust' })
  for (let i = 0; i < 6; i++) await (await host.open(`m${i}`)).execute(call(), host.tool)
  expect([host.runs, host.saved.match(/"call\//g).length]).toEqual([7, 2])
})

test('a pruned call leaves with its invocation', async () => {
  const host = session([asker()])
  await host.talk(1)
  const gate = createGate({ handlers: [], now: () => Date.now() + 1000 })
  await host.open('i', gate)
  expect(await gate.prune({ olderThanMs: 0 })).toBe(1)
  await host.open('i', gate)
  expect(host.saved).toContain('pruned')
  await host.talk(2)
  expect(host.saved).not.toContain('pruned')
})

test('any other carrier keeps everything, and shrinks with its pause intact once it is forward only', async () => {
  const host = session([asker()], false)
  await host.talk(10)
  const id = await host.pause('i')
  expect(host.saved.match(/"call\//g)).toHaveLength(11)
  host.forwardOnly = true
  expect((await host.resume('i', id)).result).toBe(6)
  expect(host.saved.match(/"call\//g)).toHaveLength(1)
})
