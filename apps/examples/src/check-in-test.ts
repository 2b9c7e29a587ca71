import assert from 'node:assert/strict'
import { test } from 'node:test'
import { checkHandlers, formatCheck } from '@reins/simulator'

test('the handlers are sound', async () => {
  const report = await checkHandlers({ config: `${import.meta.dirname}/../src/check.config.ts`, seed: 1, runs: 200 })
  assert.equal(report.findings.length, 0, formatCheck(report))
})
