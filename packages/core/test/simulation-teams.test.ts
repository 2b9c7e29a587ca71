// A slice of `npm run soak -- --team`, and proof that its laws notice a broken gate or store. See docs/soak.md.
import { expect, test } from 'vitest'
import * as core from '../src/index.ts'
import { storeWithoutCompareAndSwap } from './harness.ts'
import { simulateTeam } from './simulation/team/simulate.ts'

const seeds = (count) => Array.from({ length: count }, (_, index) => index + 1)
const anyEvent = (test) => (team) => team.deliveries.some(({ event }) => test(event))

const FEATURES = {
  ...Object.fromEntries(
    ['asked', 'voted', 'answered', 'escalated', 'stuck'].map((type) => [
      type,
      anyEvent((event) => event.type === type),
    ]),
  ),
  ...Object.fromEntries(
    ['done', 'rejected', 'cancelled', 'expired', 'blocked'].map((status) => [
      status,
      anyEvent(({ type, approval }) => type === 'ended' && approval.status === status),
    ]),
  ),
  'a paid edit': anyEvent(({ approval }) => approval.status === 'done' && approval.edits?.length),
  'a paid call of a sub-agent': anyEvent(({ approval }) => approval.status === 'done' && approval.agentPath.length),
  'a paid background call': ({ payments }) => payments.some(({ callId }) => callId),
  'a paid paused call': ({ payments }) => payments.some(({ callId }) => !callId),
  'a refused vote': ({ votes }) => votes.some(({ error }) => error?.code === 'not_allowed'),
  'a vote on voided arguments': ({ votes }) => votes.some(({ error }) => error?.code === 'digest_mismatch'),
  'a call in doubt': ({ reconciled }) => reconciled.length > 0,
  'a repeated delivery': ({ deliveries }) =>
    new Set(deliveries.map(({ to, event }) => to + event.id)).size < deliveries.length,
}

test('every law holds in 400 schedules, which between them reach every feature', async () => {
  const unreached = new Map(Object.entries(FEATURES))
  const failures = []
  for (const seed of seeds(400)) {
    const { world, violations } = await simulateTeam(core, seed)
    failures.push(...violations.map(({ law, detail }) => `seed ${seed}: ${law}: ${detail}`))
    for (const [feature, reached] of unreached) if (reached(world)) unreached.delete(feature)
  }
  expect(failures).toEqual([])
  expect([...unreached.keys()]).toEqual([])
})

const gateWith = (change) => ({
  createGate(options) {
    const gate = core.createGate(options)
    return { ...gate, ...change(gate) }
  },
})

let aliases = 0

test.each([
  [
    'a person who counts twice',
    'noRunWithoutVotes',
    gateWith((gate) => ({ decide: (id, answer) => gate.decide(id, { ...answer, by: `alias-${aliases++}` }) })),
  ],
  [
    'roles that go unchecked',
    'onlyEligiblePeopleCount',
    gateWith((gate) => ({ decide: (id, answer) => gate.decide(id, { ...answer, roles: ['finance', 'legal'] }) })),
  ],
  [
    'clearing what only one recipient has had',
    'noEventLost',
    gateWith(({ outbox }) => ({ outbox: { ...outbox, clear: (id, [first]) => outbox.clear(id, [first]) } })),
  ],
  ['a store without compare-and-swap', 'noRunRepeated', { memoryStore: storeWithoutCompareAndSwap }],
])('%s is caught by %s', async (_, law, broken) => {
  const breaks = async (seed) =>
    (await simulateTeam({ ...core, ...broken }, seed)).violations.some((each) => each.law === law)
  let seed = 1
  while (seed <= 400 && !(await breaks(seed))) seed++
  expect(seed).toBeLessThanOrEqual(400)
})
