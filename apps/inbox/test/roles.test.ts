import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { confirm, createGate } from '@reins/core'
import { sqliteStore } from '@reins/stores/sqlite'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { createInbox } from '../dist/index.js'
import { cli, scratch, start } from './rig.ts'

const tokenOf = (name) => `${name}-token-0123456789`
const TOKENS = {
  controller: { token: tokenOf('controller'), roles: ['finance'] },
  treasurer: { token: tokenOf('treasurer'), roles: ['on-call', 'finance'] },
  customer: { token: tokenOf('customer'), roles: ['finance'] },
  intern: tokenOf('intern'),
}

/** A refund that two people in finance must approve. */
async function refund(terms = {}) {
  const folder = scratch()
  const path = join(folder, 'reins.db')
  const store = sqliteStore(path)
  onTestFinished(() => store.close())
  const beforeToolCall = () => confirm('Pay?', { approvers: { roles: ['finance'], count: 2 }, ...terms })
  const gate = createGate({ handlers: [{ name: 'large', beforeToolCall }], store })
  const paid = []
  async function resume() {
    const run = await gate.open({ sessionId: 's', invocationId: 'i', principal: 'customer' })
    const call = { name: 'refund', toolUseId: 't', input: { amount: 900 } }
    return run.execute(call, (input) => paid.push(input), { validate: (input) => input })
  }
  return { ...(await resume()).approval, folder, path, gate, paid, resume }
}

const request = (origin, { id, digest }, name, extra = {}) =>
  new Request(new URL(`api/approvals/${id}/answer`, origin), {
    method: 'POST',
    headers: { authorization: `Bearer ${tokenOf(name)}`, 'content-type': 'application/json' },
    body: JSON.stringify({ response: true, digest, ...extra }),
  })

describe('the server', () => {
  test('takes roles from the tokens file, never from the body', async () => {
    const call = await refund()
    const file = join(call.folder, 'tokens.json')
    writeFileSync(file, JSON.stringify(TOKENS))
    const { link } = await start(['serve', '--store', call.path, '--tokens', file])
    const yes = (name, extra) => fetch(request(link, call, name, extra))

    expect((await yes('intern', { roles: ['finance'] })).status).toBe(400)
    expect((await yes('intern')).status).toBe(404)
    const own = await yes('customer')
    expect([own.status, (await own.json()).error.code]).toEqual([403, 'not_allowed'])
    expect((await call.gate.get(call.id)).votes).toEqual([])
    expect(await (await yes('controller')).json()).toMatchObject({ status: 'pending', votes: [{ roles: ['finance'] }] })
    expect((await (await yes('treasurer')).json()).status).toBe('answered')
    await call.resume()
    expect(call.paid).toEqual([{ amount: 900 }])
  })

  test('gives the single token the roles of --role', async () => {
    const call = await refund()
    const flags = ['--by', 'lead', '--role', 'finance', '--token', tokenOf('lead')]
    const { link } = await start(['serve', '--store', call.path, ...flags])
    expect((await (await fetch(request(link, call, 'lead'))).json()).votes).toMatchObject([{ by: 'lead' }])
  })

  test('takes only a name and a list of roles from authenticate', async () => {
    const call = await refund()
    const log = vi.spyOn(console, 'error').mockImplementation(() => {})
    onTestFinished(() => log.mockRestore())
    const yes = (person) =>
      createInbox({ gate: call.gate, authenticate: () => person })(request('http://localhost', call))

    expect((await yes({ roles: ['finance'] })).status).toBe(401)
    expect((await yes('controller')).status).toBe(404)
    expect((await yes({ by: 'controller', roles: 'finance' })).status).toBe(500)
    expect(log.mock.calls[0][0]).toContain('`roles` as a list')
    const voted = await yes({ by: 'controller', roles: ['finance'], response: false })
    expect(await voted.json()).toMatchObject({ status: 'pending', votes: [{ by: 'controller' }] })
  })

  test.each([
    [{ lead: { token: tokenOf('lead'), roles: 'finance' } }, 'roles must be a list'],
    [{ lead: { token: tokenOf('lead'), role: ['finance'] } }, 'give only "token" and "roles"'],
    [{ lead: { roles: ['finance'] } }, 'at least 16'],
    [{ lead: { token: tokenOf('lead') }, other: tokenOf('lead') }, 'two names share a token'],
  ])('refuses the tokens %j', (tokens, problem) => {
    expect(() => createInbox({ gate: createGate({ handlers: [] }), tokens })).toThrow(problem)
  })
})

test('the terminal answers with --role, and says whom the call still waits for', async () => {
  const call = await refund({ details: { refundsThisYear: 3 } })
  const run = (...args) => cli([...args, '--store', call.path])
  expect(await run('approve', call.id, '--by', 'intern')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('intern may not answer'),
  })
  const first = await run('approve', '--role', 'finance', '--role', 'on-call', call.id, '--by', 'treasurer')
  expect(first.stdout).toContain('treasurer (finance, on-call). It waits for 1 more person with the role finance.')
  expect((await run('show', call.id)).stdout).toMatch(/"refundsThisYear":3}\nVote +treasurer.*\nWaits for +1 more/)

  const edit = await run('approve', call.id, '--by', 'controller', '--role', 'finance', '--input', '{"amount":800}')
  const [, id] = /The edited call has the id (\S+)\. Approved so far by controller \(finance\)\./.exec(edit.stdout)
  expect((await run('approve', id, '--by', 'treasurer', '--role', 'finance')).stdout).toContain('Approved by treasurer')
  await call.resume()
  expect(call.paid).toEqual([{ amount: 800 }])
})
