import { checkHandlers, formatCheck, formatResult, runScenarios } from '@reins/simulator'
import { expect, test } from 'vitest'

const config = `${import.meta.dirname}/support.config.ts`

test('the scenarios pass', async () => {
  const { scenarios } = await runScenarios([`${import.meta.dirname}/support-scenarios`], { config })
  for (const result of scenarios) expect.soft(result.passed, formatResult(result)).toBe(true)
}, 60_000)

test('generated runs find nothing', async () => {
  const report = await checkHandlers({ config, seed: 1, runs: 100 })
  expect(report.findings, formatCheck(report)).toHaveLength(0)
}, 60_000)
