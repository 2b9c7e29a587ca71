import { createGate, memoryStore } from '@reins/core'
import { expect, test, vi } from 'vitest'
import { asking, inbox, latch, openDesk, propose, until } from './desk.ts'

const named = (id, notifier) => Object.assign(notifier, { id })

test('a failing notifier gets the same event again and none after it, while the others and the tool go on', async () => {
  const desk = openDesk()
  const [healthy, tried] = [inbox('healthy'), inbox('tried')]
  let isDown = true
  const flaky = named('flaky', (event) => {
    tried(event)
    if (isDown) throw new Error('HTTP 500')
  })
  const worker = await desk.start({ notify: [flaky, healthy] })
  await desk.approved(5)
  await worker.drain()
  expect(desk.paid).toEqual([5])
  expect(healthy.types()).toEqual(['asked', 'answered', 'ended'])
  desk.clock.ms += 1000
  expect(await worker.status()).toMatchObject({
    undelivered: [
      { notifier: 'flaky', count: 3, oldestAgeMs: 1000 },
      { notifier: 'healthy', count: 0 },
    ],
    failures: [{ task: 'notifier flaky', attempt: 1, message: expect.stringContaining('HTTP 500') }],
  })

  isDown = false
  await worker.drain()
  expect(tried.events).toEqual([healthy.events[0], ...healthy.events])
  expect(healthy.events).toHaveLength(3)
})

test('the wait doubles up to maxRetryMs, and retryAfterMs overrides it', async () => {
  const desk = openDesk()
  const times: number[] = []
  const down = () => {
    times.push(desk.clock.ms)
    throw Object.assign(new Error('Down.'), times.length === 5 && { retryAfterMs: 20_000 })
  }
  const worker = await desk.start({ notify: [down], maxRetryMs: 4000 })
  await propose(desk.gate, { amount: 5 })
  for (; times.length < 6; desk.clock.ms += 100) await worker.drain()
  const waits = times.slice(1).map((time, index) => time - times[index])
  for (const [index, longest] of [1000, 2000, 4000, 4000].entries()) {
    expect(waits[index]).toBeLessThanOrEqual(longest)
    expect(waits[index]).toBeGreaterThanOrEqual(longest * 0.75)
  }
  expect(waits[4]).toBe(20_000)
})

test('a hanging notifier delays no other and no tool', async () => {
  const desk = openDesk()
  const healthy = inbox('healthy')
  await desk.start({ notify: [named('hangs', () => release.opened), healthy], pollMs: 10, notifyTimeoutMs: 600_000 })
  const release = latch()
  for (let amount = 1; amount <= 20; amount++) await desk.approved(amount)
  await until(() => expect(healthy.events).toHaveLength(60))
  expect(desk.paid).toHaveLength(20)
})

test('a delivery that returns only because it timed out has not been made', async () => {
  const desk = openDesk()
  const quiet = (_, { signal }) => new Promise((resolve) => signal.addEventListener('abort', resolve))
  const worker = await desk.start({ notify: [quiet], notifyTimeoutMs: 20 })
  await propose(desk.gate, { amount: 5 })
  await worker.drain()
  expect(desk.errors).toEqual([expect.stringContaining('did not finish within 20 ms')])
  expect((await worker.status()).undelivered).toMatchObject([{ notifier: 'quiet', count: 1 }])
})

test('after a restart with the notifiers in another order, each gets only what it has missed', async () => {
  const desk = openDesk()
  const got = { mail: [], pager: [] }
  let isDown = true
  const mail = ({ type }) => got.mail.push(type)
  const pager = ({ type }) => (isDown ? Promise.reject(new Error('Down.')) : got.pager.push(type))
  await desk.approved(5)
  const first = await desk.start({ notify: [mail, pager] })
  await first.drain()
  await first.stop()
  await desk.gate.prune({ olderThanMs: 0 })

  isDown = false
  const second = await desk.start({ notify: [pager, mail] })
  expect((await second.status()).failures).toMatchObject([{ task: 'notifier pager' }])
  await second.drain()
  expect(got).toEqual({ mail: ['asked', 'answered', 'ended'], pager: ['asked', 'answered', 'ended'] })
  desk.clock.ms += 86_400_000
  expect((await second.status()).failures).toEqual([])
})

test('an escalation is told when its time comes', async () => {
  const escalate = { afterMs: 60_000, approvers: { roles: ['on-call'] } }
  const desk = openDesk({ handlers: [asking({ approvers: { roles: ['finance'] }, escalate })] })
  const finance = inbox('finance')
  const worker = await desk.start({ notify: [finance] })
  await propose(desk.gate, { amount: 5 })
  for (const types of [['asked'], ['asked', 'escalated'], ['asked', 'escalated']]) {
    await worker.drain()
    expect(finance.types()).toEqual(types)
    desk.clock.ms += 60_000
  }
})

test('polls do not read a call whose stamp has not changed', async () => {
  const desk = openDesk()
  const [calls, read] = [vi.spyOn(desk.gate.outbox, 'calls'), vi.spyOn(desk.gate.outbox, 'read')]
  await propose(desk.gate, { amount: 5 })
  await desk.start({ notify: [() => Promise.reject(new Error('Down.'))], pollMs: 5 })
  await until(() => expect(desk.errors).toHaveLength(1))
  calls.mockClear()
  read.mockClear()
  await until(() => expect(calls.mock.calls.length).toBeGreaterThan(5))
  expect(read).not.toHaveBeenCalled()
})

test('whatever a notifier or onError throws, the worker goes on and its log line stays one line', async () => {
  const desk = openDesk()
  const thrown = [undefined, Object.create(null), new Error('a\n\u001b[2Jb')]
  const odd = () => (thrown.length > 0 ? Promise.reject(thrown.shift()) : undefined)
  const worker = await desk.start({ notify: [odd], onError: () => Promise.reject(new Error('No log.')) })
  await propose(desk.gate, { amount: 5 })
  for (let attempt = 0; attempt < 4; attempt++, desk.clock.ms += 10_000) await worker.drain()
  const { undelivered, failures } = await worker.status()
  expect(undelivered).toEqual([{ notifier: 'odd', count: 0 }])
  expect(failures).toHaveLength(3)
  expect(failures[2].message).toContain('a\\n\\u001b[2Jb')
})

test('whichever one use of the store fails, before or after its effect, no event is lost and nothing runs twice', async () => {
  for (let failAt = 1, uses = failAt; failAt <= uses; failAt++) {
    for (const when of ['before', 'after']) {
      const real = memoryStore()
      uses = 0
      const faulty =
        (method) =>
        async (...args) => {
          const fails = ++uses === failAt
          const result = fails && when === 'before' ? undefined : await real[method](...args)
          if (fails) throw new Error('The store is down.')
          return result
        }
      const desk = openDesk({ store: real })
      const store = { get: faulty('get'), put: faulty('put'), list: faulty('list') }
      const gate = createGate({ handlers: [asking({ background: true })], store, now: desk.now })
      const finance = inbox('finance')
      const worker = await desk.start({ gate, notify: [finance] })
      const id = await desk.approved(5)
      for (let round = 0; round < 3; round++, desk.clock.ms += 700_000) await worker.drain().catch(() => {})

      const isDone = (await desk.gate.get(id)).status === 'done'
      expect([...new Set(finance.types())], `${when} ${failAt}`).toEqual([
        'asked',
        'answered',
        isDone ? 'ended' : 'stuck',
      ])
      expect(isDone ? [1] : [0, 1]).toContain(desk.paid.length)
    }
  }
})
