// Keys, default names and values are all stored format. A change to any of them would free budgets and pay orders again.
import { expect, test } from 'vitest'
import { atMostOnce, budget, callLimit, rateLimit, requireProvenance } from '../src/index.ts'
import records from './fixtures/format-2.json' with { type: 'json' }
import { rig } from './gate-rig.ts'

const DAY = 86_400_000

const guards = [
  budget({ tools: 'pay', amount: 'amount', max: 100, windowMs: DAY, per: 'principal' }),
  atMostOnce({ tools: 'ship', key: 'order' }),
  callLimit({ tools: 'call', max: 1, per: 'session', onlyStarted: true }),
  rateLimit({ tools: 'text', max: 1, windowMs: DAY, per: () => 'all' }),
  requireProvenance({ tools: 'mail', arguments: 'to' }),
]

test('guards go on from the records of format 2', async () => {
  const r = rig(guards)
  for (const [key, record] of Object.entries(records)) await r.store.put(key, JSON.stringify(record), undefined)
  const input = { amount: 60, order: 'A-17', to: 'me@example.com' }
  for (const tool of ['pay', 'ship', 'call', 'text', 'mail']) await r.call(tool, input, { principal: 'u1' })
  await r.call('pay', { amount: 40 }, { principal: 'u1' })
  expect(r.ran).toEqual([
    ['mail', input],
    ['pay', { amount: 40 }],
  ])
})
