// A slice of `npm run soak`, and proof that the simulation notices a broken gate or store. See docs/soak.md.
import { expect, test } from 'vitest'
import * as core from '../src/index.ts'
import { on, storeWithoutCompareAndSwap } from './harness.ts'
import { FEATURES, NEWER_FEATURES } from './simulation/features.ts'
import * as sharedCore from './simulation/shared-core.ts'
import { simulate } from './simulation/simulate.ts'

const seeds = (count) => Array.from({ length: count }, (_, index) => index + 1)

async function lawsBrokenBy(broken) {
  const laws = new Set()
  for (const seed of seeds(150)) {
    for (const { law } of (await simulate({ ...core, ...broken }, seed)).violations) laws.add(law)
  }
  return [...laws]
}

test('every law holds in a thousand schedules, which between them reach every feature', async () => {
  const unreached = new Map(Object.entries({ ...FEATURES, ...NEWER_FEATURES }))
  const failures = []
  for (const seed of seeds(1000)) {
    const { world, violations } = await simulate(core, seed)
    failures.push(...violations.map(({ law, detail }) => `seed ${seed}: ${law}: ${detail}`))
    for (const [feature, reached] of unreached) if (reached(world)) unreached.delete(feature)
  }
  expect(failures).toEqual([])
  expect([...unreached.keys()]).toEqual([])
})

test('every law holds when limits are kept in shared state', async () => {
  const failures = []
  let limitsReached = 0
  for (const seed of seeds(300)) {
    const { world, violations } = await simulate(sharedCore, seed)
    failures.push(...violations.map(({ law, detail }) => `seed ${seed}: ${law}: ${detail}`))
    const isShared = [...world.stored.keys()].some((key) => key.startsWith('shared/'))
    if (isShared && FEATURES['a limit is reached'](world)) limitsReached++
  }
  expect(failures).toEqual([])
  expect(limitsReached).toBeGreaterThan(10)
})

test('a seed gives the same trace whatever ran before it', async () => {
  async function traces(order) {
    const bySeed = {}
    for (const seed of order) {
      bySeed[seed] = []
      await simulate(core, seed, (line) => bySeed[seed].push(line))
    }
    return bySeed
  }
  const forwards = await traces(seeds(30))
  expect(forwards[1]).not.toEqual(forwards[2])
  expect(await traces(seeds(30).reverse())).toEqual(forwards)
})

test('a store without compare-and-swap is caught running a call twice', async () => {
  expect(await lawsBrokenBy({ memoryStore: storeWithoutCompareAndSwap })).toContain('noRunRepeated')
})

test('a gate that denies everything is caught', async () => {
  const createGate = (options) => core.createGate({ ...options, handlers: [on('never', () => core.deny('no'))] })
  expect(await lawsBrokenBy({ createGate })).toContain('noBlockWithoutReason')
})

test('a gate that consults no handler is caught by the laws about handlers', async () => {
  const createGate = (options) => core.createGate({ ...options, handlers: [] })
  expect(await lawsBrokenBy({ createGate })).toEqual(
    expect.arrayContaining(['noRunUnapproved', 'noRunAltered', 'noRunForbidden', 'noSecretRead', 'limitsHold']),
  )
})
