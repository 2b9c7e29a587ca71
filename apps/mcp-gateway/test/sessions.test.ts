// What becomes of a call whose client has stopped waiting, when sessions are closed.
import { setTimeout as sleep } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { ASK_TO_PAY, bank, httpClient, listening, TOKENS } from './http-rig.ts'
import { soon, textOf, YES } from './rig.ts'

const KIM = { to: 'kim' }
const withoutStream = async (url, init) =>
  init.method === 'GET' ? new Response(null, { status: 405 }) : fetch(url, init)

/** Ann's call is approved, and her request times out: before the yes, or with `running` after the call has started. */
async function approvedCall(era, flags, { running = false } = {}) {
  const remote = await bank(2025)
  const g = await listening(ASK_TO_PAY, remote.url, flags)
  const connect = (as = era, token = TOKENS.ann) => httpClient(as, g.url, token, { fetch: withoutStream })
  const ann = await connect()
  const [timeOut, held] = [new AbortController(), Promise.withResolvers()]
  if (running) remote.intercept = ({ method }) => method === 'tools/call' && held.promise
  ann.call('pay', KIM, { signal: timeOut.signal }).catch(() => {})
  const [{ id }] = await g.asked()
  if (running) {
    await g.gate.decide(id, YES)
    await soon(() => expect(remote.count('tools/call')).toBe(1))
  }
  timeOut.abort()
  await ann.client.listTools()
  if (!running) await g.gate.decide(id, YES)
  const reaches = (status) => soon(async () => expect((await g.gate.get(id)).status).toBe(status))
  return { g, remote, ann, connect, reaches, finish: () => held.resolve() }
}

test('at the limit a session with no calls gives way before an older one that holds a yes', async () => {
  const { ann, connect, remote } = await approvedCall(2026, ['--max-sessions', '2'])
  for (let others = 0; others < 3; others++) await soon(() => connect(2025))
  expect([textOf(await ann.call('pay', KIM)), remote.paid]).toEqual(['payment 1', ['kim']])
})

test('a session whose call runs is closed neither at the limit nor for being idle', async () => {
  const flags = ['--max-sessions', '1', '--idle-seconds', '2']
  const { ann, connect, remote, finish } = await approvedCall(2026, flags, { running: true })
  await sleep(2500)
  await expect(connect(2025)).rejects.toThrow('sessions in use')
  const retry = ann.call('pay', KIM)
  finish()
  expect([textOf(await retry), remote.paid]).toEqual(['payment 1', ['kim']])
})

test.each([2025, 2026])('a yes that is closed with a session of %i is logged, and the retry is told', async (era) => {
  const { g, connect, remote, reaches } = await approvedCall(era, ['--idle-seconds', '2'])
  await reaches('cancelled')
  await soon(() => expect(g.log()).toContain('closed after --idle-seconds, and with it: pay (waiting)'))
  const [bob, ann] = [await connect(era, TOKENS.bob), await connect()]
  bob.call('pay', KIM).catch(() => {})
  expect(textOf(await ann.call('pay', KIM))).toMatch(/did not run, because its session was closed/)
  ann.call('pay', KIM).catch(() => {})
  await g.asked(2)
  expect(remote.paid).toEqual([])
})

test('a call runs to its end after its client has ended the session, and a retry in the next is told', async () => {
  const { g, ann, connect, remote, finish, reaches } = await approvedCall(2025, [], { running: true })
  await ann.transport.terminateSession()
  const again = await connect()
  finish()
  await reaches('done')
  await soon(() => expect(g.log()).toContain('closed by its client, and with it: pay (finished)'))
  expect(textOf(await again.call('pay', KIM))).toMatch(/was started and may have taken effect/)
  expect([remote.paid, await g.pending()]).toEqual([['kim'], []])
})
