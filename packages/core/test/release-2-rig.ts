import { storeFixture } from '../../../tooling/fixtures.ts'
import { memoryStore } from '../src/index.ts'
import { world } from './harness.ts'

const WRITTEN_AT = Date.UTC(2026, 0, 1)
export const HOUR = 3_600_000

export const fixturePath = (name) => `${import.meta.dirname}/fixtures/release-2/${name}.json`

/** A gate on the fixture that `write` left, with whatever it returned. `ran` holds only what runs from now on. */
export async function stored(name, handlers, write, options = {}) {
  const worldOn = (store) => {
    const clock = { now: WRITTEN_AT }
    const w = world(handlers, { ...options, store, now: () => clock.now, processName: 'web-1' })
    const vote = (id, by, more = {}) => w.gate.decide(id, { response: true, by, roles: ['finance'], ...more })
    return { ...w, clock, vote }
  }
  const { store, ...kept } = await storeFixture(fixturePath(name), memoryStore, (store) => write(worldOn(store)))
  return { ...worldOn(store), ...kept }
}
