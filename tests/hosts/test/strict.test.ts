// The suite itself: a driver that crashes must not pass it.
import { describe, expect, test } from 'vitest'
import { adapterSuite } from '../../../apps/simulator/src/adapter-suite/index.ts'
import { Rig } from '../../../apps/simulator/src/adapter-suite/rig.ts'
import { bedrockHost } from '../../../apps/simulator/src/hosts/bedrock.ts'
import { failedStop } from '../../../apps/simulator/src/hosts/host.ts'
import { describeAdapter, expectFailure } from './describe-adapter.ts'

const CRASH = new TypeError('history is not iterable')
const CRASHES = { throws: () => Promise.reject(CRASH), 'reports as a failed stop': async () => failedStop(CRASH) }

/** A sound driver, but for its `nth` invocation, which does its work and then crashes. */
function crashing(nth, crash) {
  const seen = { invocations: 0, crashed: false }
  const spoil =
    (invoke) =>
    async (...args) => {
      if (++seen.invocations !== nth) return invoke(...args)
      await invoke(...args).catch(() => {})
      seen.crashed = true
      return crash()
    }
  const host = (turns, options) => {
    const session = bedrockHost(turns, { ...options, transport: 'memory' })
    const start = (setup) => {
      const { send, resume } = session.start(setup)
      return { send: spoil(send), resume: spoil(resume) }
    }
    return { ...session, start }
  }
  return { host, seen }
}

const caseOf = (host, name) => adapterSuite(host).find((check) => check.name === name)
const NAMES = new Set(adapterSuite(bedrockHost).map(({ name }) => name))

describe.each(Object.entries(CRASHES))('a crash that the driver %s', (_, crash) => {
  test.each([...NAMES])(
    'at any invocation fails: %s',
    async (name) => {
      for (let nth = 1; ; nth++) {
        const { host, seen } = crashing(nth, crash)
        const passed = await caseOf(host, name)
          .run()
          .then(
            () => true,
            () => false,
          )
        expect(passed, `with a crash at invocation ${nth}`).toBe(!seen.crashed)
        if (seen.invocations < nth) return
      }
    },
    15_000,
  )
})

test('a stop that a case does not assert fails it', async () => {
  const rig = new Rig(bedrockHost, false)
  rig.begin([], [])
  await rig.send()
  rig.close()
  expect(() => rig.assertEveryStopAsserted()).toThrow(/did not assert/)
})

test('an expected failure accepts only the error that it names', async () => {
  const name = 'a yes after the time limit runs nothing'
  const crashes = () => caseOf(crashing(2, CRASHES.throws).host, name)
  await expectFailure(crashes(), { error: /^TypeError: history/ })
  await expect(expectFailure(crashes(), { error: /^AssertionError/ })).rejects.toThrow(/TypeError/)
  await expect(expectFailure(caseOf(bedrockHost, name), { error: /^TypeError/ })).rejects.toThrow(/passed/)
  expect(() => describeAdapter('Bedrock', bedrockHost, { [name]: { why: 'None.' } })).toThrow(/must name the error/)
})
