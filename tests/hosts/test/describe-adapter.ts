import { describe, expect, test } from 'vitest'
import { adapterSuite } from '../../../apps/simulator/src/adapter-suite/index.ts'

/** `exceptions` maps a case's name to why the host cannot pass it. Such a case must go on failing. */
export function describeAdapter(hostName, host, exceptions = {}) {
  const checks = adapterSuite(host)
  describe.each([false, true])(`${hostName}, streaming: %s`, (mode) => {
    for (const { name, streaming, run } of checks) {
      if (streaming !== mode) continue
      const reason = exceptions[name] ?? exceptions[`${name} (streaming: ${mode})`]
      if (reason) test(`cannot: ${name}. ${reason}`, () => expect(run()).rejects.toThrow(), 15_000)
      else test(name, run, 15_000)
    }
  })
}
