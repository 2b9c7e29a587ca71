import { describe, expect, test } from 'vitest'
import { HumanInTheLoop, requireApproval, resolveInterventions } from '../src/index.ts'
import { rig } from './gate-rig.ts'

const principal = 'customer'
const approvers = { roles: ['finance'], count: 2 }
const NOT_ALLOWED = { code: 'not_allowed' }

describe.each([
  ['requireApproval', async (options) => [requireApproval({ tools: 'pay', ...options })]],
  ['HumanInTheLoop', async (options) => [new HumanInTheLoop(options)]],
  ['a preset', (options) => resolveInterventions('ask', options)],
])('%s', (_, make) => {
  test('a paused call runs once two of the right people have approved', async () => {
    const { call, vote, ran } = rig(await make({ approvers }))
    const { approval, answer } = await call('pay', { amount: 5 }, { principal })
    await expect(vote(approval, principal)).rejects.toMatchObject(NOT_ALLOWED)
    await expect(vote(approval, 'sam', ['sales'])).rejects.toMatchObject(NOT_ALLOWED)
    expect((await answer(true, { by: 'ann', roles: ['finance'] })).kind).toBe('paused')
    expect((await answer(true, { by: 'bo', roles: ['finance'] })).kind).toBe('done')
    expect(ran).toEqual([['pay', { amount: 5 }]])
  })

  test('a background call escalates, shows its details, and is run by another process', async () => {
    let lookUps = 0
    const escalate = { afterMs: 1000, approvers: { ids: ['cfo'] } }
    const options = { approvers, escalate, ttlMs: 5000, background: true, details: async () => ({ seen: ++lookUps }) }
    const { call, vote, clock, store } = rig(await make(options))
    const { approval } = await call('pay', {}, { principal })
    expect(approval).toMatchObject({ background: true, details: { seen: 1 }, expiresAt: clock.now + 5000 })
    await expect(vote(approval, 'cfo', [])).rejects.toMatchObject(NOT_ALLOWED)
    clock.now += 1000
    await vote(approval, 'cfo', [])
    await vote(approval, 'ann')
    const worker = rig(await make(options), { store })
    expect((await worker.work(approval)).status).toBe('done')
    expect(worker.ran).toHaveLength(1)
  })

  test('after an edit, the prompt does not show the next approver the old arguments', async () => {
    const { call, vote } = rig(await make({ approvers }))
    const { approval } = await call('pay', { amount: 5 }, { principal })
    const { prompt } = await vote(approval, 'ann', ['finance'], { input: { amount: 900 } })
    expect(prompt).toMatch(/^The arguments have been edited \D*: Approve "pay"\?$/)
  })

  test('an edit that raises the amount needs the approvers of the new amount', async () => {
    const byAmount = ({ toolUse }) => ({ roles: ['finance'], count: toolUse.input.amount > 100 ? 2 : 1 })
    const { call, vote, work, ran } = rig(await make({ approvers: byAmount, background: true }))
    const { approval } = await call('pay', { amount: 5 }, { principal })
    const again = await work(await vote(approval, 'ann', ['finance'], { input: { amount: 500 } }))
    expect([again.status, ran]).toEqual(['pending', []])
    await work(await vote(again, 'bo'))
    expect(ran).toEqual([['pay', { amount: 500 }]])
  })

  test.each([undefined, null, false, { roles: undefined }, { role: 'finance' }, ['finance']])(
    'an approvers function that gives %j lets nobody approve',
    async (given) => {
      const { call, gate, ran } = rig(await make({ approvers: () => given }))
      await call('pay', {}, { principal }).catch(() => {})
      expect([await Array.fromAsync(gate.pending()), ran]).toEqual([[], []])
    },
  )

  test.each([
    [{ approvers: { role: ['finance'] } }, 'no "role"'],
    [{ approvers: { roles: 'finance' } }, 'approvers.roles must be a list'],
    [{ approvers: { roles: [] } }, 'names nobody'],
    [{ approvers: { ids: ['a'], count: 2 } }, 'only 1 can answer'],
    [{ approvers: ['finance'] }, 'approvers must be an object'],
    [{ approvers: null }, 'approvers must be an object'],
    [{ approver: approvers }, '"approver" is not one of'],
    [{ approvers, ask: () => true }, 'cannot be used with ask'],
    [{ approvers: () => approvers, ask: 'stdio' }, 'cannot be used with ask'],
    [{ approvers, evaluate: () => true }, 'evaluate'],
    [{ approvers, enableTrust: true }, 'enableTrust'],
    [{ approvers, response: true }, 'response'],
    [{ background: true, ask: () => true }, 'background cannot be used with ask'],
    [{ ttlMs: 0 }, 'ttlMs must be a positive'],
    [{ escalate: { afterMs: 5 } }, 'escalate.approvers'],
    [{ details: 1n }, 'details must be JSON'],
  ])('%o is refused at set-up', async (options, words) => {
    await expect(make(options)).rejects.toMatchObject({
      code: 'invalid_config',
      message: expect.stringContaining(words),
    })
  })
})

test('trust in one handler does not lift the rule of another', async () => {
  const when = ({ toolUse }) => toolUse.input.amount > 100
  const { call, ran } = rig([new HumanInTheLoop({ enableTrust: true }), requireApproval({ when, approvers })])
  await (await call('pay', { amount: 1 }, { principal })).answer('trust')
  expect((await call('pay', { amount: 2 }, { principal })).kind).toBe('done')
  expect((await call('pay', { amount: 500 }, { principal })).approval.waitsFor).toContain('2 people')
  expect(ran).toHaveLength(2)
})

test('terms that no preset would use are refused, unless everything is off', async () => {
  await expect(resolveInterventions(new HumanInTheLoop(), { approvers })).rejects.toThrow('approvers would be ignored')
  expect(await resolveInterventions('off', { approvers })).toEqual([])
})
