import { readdirSync } from 'node:fs'
import { deny, proceed } from '@reins/core'
import { callLimit } from '@reins/handlers'
import { expect, test } from 'vitest'
import { runScenarios } from '../src/scenario/run.ts'
import { sim } from './launch.ts'
import { scratch } from './scratch.ts'

const config = (module) => `import { once } from './${module}'
export default { handlers: [once], tools: [{ name: 'pay', inputSchema: { type: 'object' } }], invariants: { fine: () => true } }`

const files = {
  'broken.ts': config('counter.mjs'),
  'counter.mjs': `let paid = 0
export const once = { name: '../once', beforeToolCall: () => (paid++ ? { type: 'deny', reason: 'Paid.' } : { type: 'proceed' }) }`,
  'fixed.ts': config('limit.ts'),
  'limit.ts': `import { callLimit } from '@reins/handlers'
export const once = callLimit({ name: '../once', tools: 'pay', max: 1, per: 'session' })`,
}

test('state in a module is found and saved, and `run` fails the file until it is fixed', () => {
  const path = scratch(files)
  const found = sim(path(), 'check -c broken.ts --seed 1 --runs 10 --save found')
  expect([found.status, found.stdout]).toEqual([1, expect.stringMatching(/FOUND.*hidden-state.*--seed 1 --runs 10/s)])
  expect(readdirSync(path('found'))).toEqual([expect.stringMatching(/^hidden-state-once-\w+\.yaml$/)])
  expect(sim(path(), 'run found -c broken.ts')).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('event.state'),
  })
  expect(sim(path(), 'run found -c fixed.ts').status).toBe(0)
  const clean = sim(path(), 'check -c fixed.ts --runs 10 --json')
  expect([clean.status, JSON.parse(clean.stdout)]).toMatchObject([0, { findings: [], runs: 10, invariants: ['fine'] }])
})

test.each(['--runs 0', '--seed 1.5'])('%s is refused', (flag) => {
  const { status, stderr } = sim(scratch(files)(), `check -c fixed.ts ${flag}`)
  expect([status, stderr]).toEqual([2, expect.stringContaining('must be a whole number')])
})

const paying = { prompt: 'Pay.', model: { calls: { name: 'pay' } } }
const play = (scenario, handlers) => runScenarios([scenario], { config: { handlers } })

test('sessions have their own state, principal, results and outages', async () => {
  const handlers = [
    callLimit({ name: 'once', tools: 'pay', max: 1, per: 'session' }),
    { name: 'staff', beforeToolCall: ({ principal }) => (principal === 'eve' ? deny('Staff only.') : proceed()) },
  ]
  const followUps = [
    { ...paying, session: 'b', together: true, results: { pay: { returns: 'own' } }, expect: { told: 'own' } },
    { ...paying, session: 'c', principal: 'eve', expect: { told: 'Staff only.' } },
    { ...paying, session: 'd', down: 'once', expect: { told: 'the check "once" failed' } },
    { ...paying, session: 'd', expect: { ran: 'pay' } },
    { ...paying, expect: { ran: [] } },
  ]
  const { scenarios } = await play({ ...paying, expect: { ran: 'pay' }, followUps }, handlers)
  expect([scenarios[0].failures, scenarios[0].ran.length]).toEqual([[], 3])
})

test('an unknown handler under `down`, and one session twice at once, are refused', async () => {
  await expect(play({ ...paying, down: 'nobody' }, [])).rejects.toThrow('no handler "nobody"')
  await expect(play({ ...paying, followUps: [{ ...paying, together: true }] }, [])).rejects.toThrow('own `session`')
})
