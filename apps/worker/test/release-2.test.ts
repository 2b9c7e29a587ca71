// What release 2's worker and notifiers left behind. Never edit a fixture: see tooling/fixtures.ts.
import { memoryStore } from '@reins/core'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { dumpPostgres, storeFixture, textFixture } from '../../../tooling/fixtures.ts'
import { available, psql, startPostgres } from '../../../tooling/services.ts'
import { slackActions } from '../src/index.ts'
import { pgBossQueue } from '../src/pg-boss.ts'
import { asking, inbox, openDesk, propose } from './desk.ts'
import { SIGNING_SECRET, slackMock } from './notifiers/slack-mock.ts'

const WRITTEN_AT = Date.UTC(2026, 0, 1)
const FOLDER = `${import.meta.dirname}/fixtures/release-2`
const CHAT = { sessionId: 's' }

const isDown = () => Promise.reject(new Error('It is down.'))

async function stored(name, terms, write) {
  function deskOn(store) {
    const desk = openDesk({ handlers: [asking(terms)], store, now: () => desk.clock.ms, processName: 'worker-1' })
    desk.clock.ms = WRITTEN_AT
    return desk
  }
  const { store, ...kept } = await storeFixture(`${FOLDER}/${name}.json`, memoryStore, (store) => write(deskOn(store)))
  return { ...deskOn(store), ...kept }
}

async function drainAndStop(desk, options) {
  const worker = await desk.start(options)
  await worker.drain()
  await worker.stop()
}

test('each event reaches only those who have not had it, and a stuck call is explained and then runs', async () => {
  const heard = []
  const byName = function audit({ type }) {
    heard.push(type)
  }
  const desk = await stored('deliveries', { background: true }, async (desk) => {
    const id = await propose(desk.gate, { amount: 5 }, CHAT)
    await desk.approve(id, 'approver')
    await drainAndStop(desk, { tools: [], notify: [inbox('chat'), byName, Object.assign(isDown, { id: 'mail' })] })
  })
  heard.length = 0
  desk.clock.ms += 1000
  const [chat, mail] = [inbox('chat'), inbox('mail')]
  const worker = await desk.start({ notify: [chat, byName, mail] })
  const { stuck, failures } = await worker.status()
  expect(stuck).toMatchObject([{ reason: expect.stringContaining('refund') }])
  expect(failures).toContainEqual(expect.objectContaining({ task: 'notifier mail' }))
  await worker.drain()
  expect([desk.paid, chat.types(), heard]).toEqual([[5], ['ended'], ['ended']])
  expect(mail.types()).toEqual(['asked', 'answered', 'stuck', 'ended'])
})

test.each(['worker/failures', 'worker/stuck/ID'])('a later format of %s is refused, and kept', async (name) => {
  const desk = openDesk({ handlers: [asking({ background: true })] })
  const id = await propose(desk.gate, { amount: 5 }, CHAT)
  await desk.approve(id, 'approver')
  const key = name.replace('ID', id)
  const version = await desk.gate.store.put(key, '{"format":2}', undefined)
  const worker = await desk.start({ tools: [] })
  await worker.drain()
  await expect(worker.status()).rejects.toMatchObject({ code: 'newer_format', message: expect.stringContaining(key) })
  expect(await desk.gate.store.get(key)).toEqual({ value: '{"format":2}', version })
})

test('a resume that failed is tried again, and one that was made is not', async () => {
  const desk = await stored('resumes', {}, async (desk) => {
    for (const sessionId of ['made', 'failed']) {
      await desk.approve(await propose(desk.gate, { amount: 5 }, { sessionId }), 'approver')
    }
    const resume = ({ sessionId }) => (sessionId === 'failed' ? isDown() : undefined)
    await drainAndStop(desk, { resume, notify: [Object.assign(() => isDown(), { id: 'mail' })] })
  })
  const resume = vi.fn()
  await drainAndStop(desk, { resume })
  expect(resume.mock.calls.map(([{ sessionId }]) => sessionId)).toEqual(['failed'])
})

test('the button of a message in Slack still approves, and that message is updated', async () => {
  const slack = await slackMock()
  const desk = await stored('slack', { background: true }, async (desk) => {
    await propose(desk.gate, { amount: 5 }, CHAT)
    await drainAndStop(desk, { notify: [slack.notifier()] })
    const { channel, ts, buttons } = slack.messages.pop()
    return { message: { channel, ts, buttons } }
  })
  slack.messages.push(desk.message)
  const work = []
  const identify = () => ({ by: 'approver' })
  const handle = slackActions({
    gate: desk.gate,
    identify,
    signingSecret: SIGNING_SECRET,
    waitUntil: (p) => work.push(p),
  })
  await handle(slack.click(desk.message.buttons.Approve, 'U1'))
  await Promise.all(work)
  await drainAndStop(desk, { notify: [slack.notifier()] })
  expect(desk.paid).toEqual([5])
  expect(slack.messages).toMatchObject([{ ts: desk.message.ts, shows: expect.stringContaining('approver') }])
})

describe.runIf(available('postgres'))('pg-boss', () => {
  test('a job in its tables is taken, and offering it again adds none', async () => {
    const postgres = await startPostgres()
    onTestFinished(() => postgres.stop())
    const job = { id: 'evt_1', key: 'chat', callId: 'call-1' }
    async function withLane(url, use) {
      const queue = await pgBossQueue(url).open((error) => expect.unreachable(String(error)))
      await use(await queue.lane('tool:refund')).finally(() => queue.close())
    }
    const dump = await textFixture(`${FOLDER}/pg-boss.sql`, async () => {
      const url = await postgres.database()
      await withLane(url, (lane) => lane.offer([job]))
      return dumpPostgres(url)
    })
    const url = await postgres.database()
    psql(url, dump)
    // pg-boss deletes a job that nobody has taken in two weeks.
    psql(url, "UPDATE reins_queue.job SET start_after = now(), keep_until = now() + interval '1 day'")
    await withLane(url, async (lane) => {
      await lane.offer([{ ...job, callId: 'a repeat' }])
      const taken = await lane.take('new', 10)
      expect(taken).toMatchObject([{ id: job.id, callId: job.callId, attempt: 1 }])
      await taken[0].finish()
    })
    expect(psql(url, 'SELECT count(*) FROM reins_queue.job')).toBe('0')
  })
})
