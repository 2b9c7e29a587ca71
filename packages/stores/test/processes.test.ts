import { fork } from 'node:child_process'
import { once } from 'node:events'
import { appendFileSync, readFileSync } from 'node:fs'
import { beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest'
import { ALLOWANCE } from './allowance.ts'
import { backends, scratch } from './backends.ts'
import { connect, gateOn, refund } from './refunds.ts'

const ORDERS = Array.from({ length: 200 }, (_, order) => order)
const YES = { response: true, by: 'approver' }
const SLOW = { timeout: 240_000 }

function start(job) {
  const child = fork(`${import.meta.dirname}/worker.ts`, [JSON.stringify(job)], { execArgv: ['--no-warnings'] })
  onTestFinished(() => void child.kill('SIGKILL'))
  const messages = []
  child.on('message', (message) => messages.push(message))
  const ended = once(child, 'close').then(([code, signal]) => ({ code, signal, result: messages.at(-1)?.result }))
  return { child, ended, ready: Promise.race([once(child, 'message'), ended]) }
}

async function fourAtOnce(job) {
  const workers = [job, job, job, job].map(start)
  await Promise.all(workers.map(({ ready }) => ready))
  for (const { child } of workers) child.send('go')
  const ends = await Promise.all(workers.map(({ ended }) => ended))
  expect(ends.map(({ code }) => code)).toEqual([0, 0, 0, 0])
  return ends.map(({ result }) => result)
}

function effects() {
  const log = scratch('effects.log')
  appendFileSync(log, '')
  const lines = (start) =>
    readFileSync(log, 'utf8')
      .split('\n')
      .filter((line) => line.startsWith(start))
  return { log, lines, count: (line) => lines(line).filter((found) => found === line).length }
}

async function openGate(place) {
  const store = await connect(place)
  onTestFinished(() => store.close?.())
  return gateOn(store)
}

async function pauseAll(gate, then = async (_id) => {}) {
  const ids = []
  for (let at = 0; at < ORDERS.length; at += 10) {
    const batch = ORDERS.slice(at, at + 10).map(async (order) => {
      ids[order] = (await refund(gate, order, () => expect.unreachable())).approval.id
      await then(ids[order])
    })
    await Promise.all(batch)
  }
  return ids
}

const listed = async (gate, status) => (await gate.list({ status, limit: 1000 })).approvals.map(({ id }) => id)

for (const backend of backends) {
  describe.runIf(backend.present)(backend.name, () => {
    let server = {}
    beforeAll(async () => {
      server = await backend.start()
      return server.stop
    })

    test('four processes open a new store at once, and one wins the first write', async () => {
      const won = await fourAtOnce({ name: 'open', place: await backend.place(server) })
      expect(won.sort()).toEqual([false, false, false, true])
    })

    test('four processes resuming the same 200 approvals give exactly 200 tool runs', SLOW, async () => {
      const place = await backend.place(server)
      const gate = await openGate(place)
      const ids = await pauseAll(gate, (id) => gate.decide(id, YES))
      const { log, lines } = effects()

      const outcomes = await fourAtOnce({ name: 'resume', place, ids, log })

      expect(lines('ran').sort()).toEqual(ORDERS.map((order) => `ran ${order}`).sort())
      for (const order of ORDERS) {
        const settled = outcomes.map((seen) => seen[order]).filter(({ kind }) => kind !== 'in-doubt')
        expect(new Set(settled.map(({ result }) => result))).toEqual(new Set([`refunded ${order}`]))
      }
      expect((await listed(gate, 'ended')).sort()).toEqual(ids.toSorted())
      for (const status of ['pending', 'answered', 'running']) expect(await listed(gate, status)).toEqual([])
    })

    test('four processes that race for the same orders and one allowance use it up exactly', SLOW, async () => {
      const { log, lines } = effects()
      const outcomes = await fourAtOnce({ name: 'spend', place: await backend.place(server), log })
      expect(new Set(outcomes.flat())).toEqual(new Set(['done', 'DENIED: repeat', 'DENIED: spent']))
      expect([lines('ran').length, new Set(lines('ran')).size]).toEqual([ALLOWANCE, ALLOWANCE])
    })

    test('a kill at each step from pause to result gives no second run and loses no answer', SLOW, async () => {
      const place = await backend.place(server)
      const gate = await openGate(place)
      const { log, count } = effects()
      const tool = ({ order }) => appendFileSync(log, `ran ${order}\n`)
      const aftermaths = new Set()

      for (let order = 1; ; order++) {
        const end = await start({ name: 'lifecycle', place, log, order, killAt: order }).ended
        if (end.signal !== 'SIGKILL') {
          expect([end.result, count(`ran ${order}`)]).toEqual(['done', 1])
          break
        }
        const ranBefore = count(`ran ${order}`)
        const statuses = ['pending', 'answered', 'running', 'ended']
        const pages = await Promise.all(statuses.map((status) => gate.list({ status })))
        const found = pages.flatMap((page) => page.approvals).filter(({ toolUse }) => toolUse.input.order === order)
        expect(found.length).toBeLessThanOrEqual(1)
        if (count(`paused ${order}`)) expect(found).toHaveLength(1)
        if (count(`answered ${order}`)) expect(found[0].answer).toMatchObject(YES)
        aftermaths.add(`${found[0]?.status ?? 'unrecorded'}, ran ${ranBefore}`)

        let outcome = await refund(gate, order, tool, found[0]?.id)
        if (outcome.kind === 'paused') {
          expect(await listed(gate, 'pending')).toEqual([outcome.approval.id])
          await gate.decide(outcome.approval.id, YES)
          outcome = await refund(gate, order, tool, outcome.approval.id)
        }
        const expected = found[0]?.status === 'running' ? ['in-doubt', ranBefore] : ['done', 1]
        expect([outcome.kind, count(`ran ${order}`)]).toEqual(expected)
      }

      expect([...aftermaths]).toEqual([
        ...['unrecorded, ran 0', 'pending, ran 0', 'answered, ran 0'],
        ...['running, ran 0', 'running, ran 1', 'done, ran 1'],
      ])
    })

    if (backend.name !== 'PostgreSQL') return

    test('a server crash in mid-run gives no second run and loses no answer', SLOW, async () => {
      // Left to itself, a server with this setting forgets its last commits when it crashes.
      const place = { url: `${await server.database()}?options=-c%20synchronous_commit%3Doff` }
      const gate = await openGate(place)
      const ids = await pauseAll(gate)
      const { log, lines, count } = effects()
      const until = (holds) => vi.waitUntil(holds, { timeout: 60_000, interval: 2 })

      const finished = fourAtOnce({ name: 'resume', place, ids, log, answer: true, outlastFailures: true })
      await until(() => lines('ran').length >= 40)
      await server.restart(() => until(() => count('failed') > 0))
      await finished

      for (const order of ORDERS) {
        const { status, answer } = await gate.get(ids[order])
        expect(answer).toMatchObject(YES)
        expect(['done, ran 1', 'running, ran 0', 'running, ran 1']).toContain(`${status}, ran ${count(`ran ${order}`)}`)
      }
      // Each worker has one call under way when the server goes.
      expect((await listed(gate, 'running')).length).toBeLessThanOrEqual(4)
    })
  })
}
