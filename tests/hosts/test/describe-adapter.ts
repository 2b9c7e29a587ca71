import { describe, expect, test } from 'vitest'
import { adapterSuite } from '../../../apps/simulator/src/adapter-suite/index.ts'

/**
 * `exceptions` maps a case's name to `{ why, error }`: why the host cannot pass it, and a pattern for the
 * "Name: message" that it fails with. Such a case must go on failing, and in that way.
 */
export function describeAdapter(hostName, host, exceptions = {}) {
  const checks = adapterSuite(host)
  const keysOf = ({ name, streaming }) => [name, `${name} (streaming: ${streaming})`]
  const known = checks.flatMap(keysOf)
  for (const [key, { error }] of Object.entries(exceptions)) {
    if (!known.includes(key)) throw new Error(`The suite has no case "${key}".`)
    if (!(error instanceof RegExp)) throw new Error(`The exception for "${key}" must name the error that it expects.`)
  }
  describe.each([false, true])(`${hostName}, streaming: %s`, (mode) => {
    for (const check of checks.filter(({ streaming }) => streaming === mode)) {
      const exception = keysOf(check)
        .map((key) => exceptions[key])
        .find(Boolean)
      if (exception) test(`cannot: ${check.name}. ${exception.why}`, () => expectFailure(check, exception), 15_000)
      else test(check.name, check.run, 15_000)
    }
  })
}

export async function expectFailure({ run }, { error }) {
  const outcome = await run().then(
    () => 'The case passed.',
    ({ name, message }) => `${name}: ${message}`,
  )
  expect(outcome).toMatch(error)
}
