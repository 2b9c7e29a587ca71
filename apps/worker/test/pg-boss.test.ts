import { createGate } from '@reins/core'
import { postgresStore } from '@reins/stores/postgres'
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { available, type Postgres, startPostgres } from '../../../tooling/services.ts'
import { startWorker } from '../src/index.ts'
import { pgBossQueue } from '../src/pg-boss.ts'
import { asking, inbox, latch, openDesk, propose, until } from './desk.ts'

describe.runIf(available('postgres'))('workers on pg-boss', () => {
  let postgres: Postgres
  beforeAll(async () => {
    postgres = await startPostgres()
  })
  afterAll(() => postgres.stop())

  async function openFleet(background = true) {
    const url = await postgres.database()
    const store = postgresStore(url)
    onTestFinished(() => store.close())
    const desk = openDesk({ handlers: [asking({ background })], store, now: Date.now })
    const start = (options) => desk.start({ queue: pgBossQueue(url), now: Date.now, pollMs: 50, ...options })
    const startTwo = (options) => Promise.all([start(options), start(options)])
    return { ...desk, url, start, startTwo }
  }

  test('two workers that start together deliver each event once, in order', async () => {
    const fleet = await openFleet()
    const finance = inbox("finance's hook; 財務")
    await fleet.startTwo({ notify: [finance] })
    const ids = []
    for (let amount = 1; amount <= 10; amount++) ids.push(await fleet.approved(amount))
    await until(() => expect(finance.events).toHaveLength(30))
    for (const id of ids) {
      const types = finance.events.filter(({ approval }) => approval.id === id).map(({ type }) => type)
      expect(types).toEqual(['asked', 'answered', 'ended'])
    }
    expect(fleet.paid).toHaveLength(10)
    expect(fleet.errors).toEqual([])
  })

  test('drain() does all the work', async () => {
    const fleet = await openFleet()
    const finance = inbox('finance')
    const worker = await fleet.start({ notify: [finance], pollMs: Infinity })
    await fleet.approved(5)
    await worker.drain()
    expect([fleet.paid, finance.types()]).toEqual([[5], ['asked', 'answered', 'ended']])
  })

  test('retryAfterMs binds every worker', async () => {
    const fleet = await openFleet()
    const times: number[] = []
    function limited() {
      if (times.push(Date.now()) === 1) throw Object.assign(new Error('HTTP 429'), { retryAfterMs: 2500 })
    }
    await fleet.startTwo({ notify: [limited] })
    await propose(fleet.gate, { amount: 5 })
    await until(() => expect(times).toHaveLength(2))
    expect(times[1] - times[0]).toBeGreaterThanOrEqual(2490)
  })

  test('a session has one resume at a time among all workers', async () => {
    const fleet = await openFleet(false)
    const started: string[] = []
    await fleet.startTwo({
      resume: ({ sessionId }) => started.push(sessionId) && sessionId === 'slow' && release.opened,
    })
    const release = latch()
    for (const sessionId of ['slow', 'slow', 'slow', 'quick']) await fleet.approved(5, { sessionId })
    await until(() => expect(started).toContain('quick'))
    expect(started.toSorted()).toEqual(['quick', 'slow'])
    release.open()
    await until(() => expect(started).toHaveLength(4))
  })

  test('a worker goes on after PostgreSQL has crashed', async () => {
    const fleet = await openFleet()
    const finance = inbox('finance')
    await fleet.start({ notify: [finance] })
    const id = await propose(fleet.gate, { amount: 5 })
    await until(() => expect(finance.types()).toEqual(['asked']))
    await postgres.restart(() => until(() => expect(fleet.errors).not.toEqual([])))
    await until(() => fleet.approve(id))
    await until(() => expect(finance.types()).toContain('ended'))
    expect(fleet.paid).toEqual([5])
  })

  test('a database that is not there is refused at the start', async () => {
    const { url, store } = await openFleet()
    const starting = startWorker({ gate: createGate({ handlers: [], store }), queue: pgBossQueue(`${url}_missing`) })
    await expect(starting).rejects.toThrow(/pg-boss queue could not start: database .* does not exist/)
  })
})
