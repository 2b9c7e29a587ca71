import { join } from 'node:path'
import { tokenBudget } from '@reins/handlers'
import { checkHandlers, formatCheck, formatResult, runScenarios } from '@reins/simulator'
import { expect, test } from 'vitest'
import { emptyFolder } from './empty-folder.ts'
import { checkedConfig, TWINS, writeTwin } from './twins.ts'

const source = (file) => join(import.meta.dirname, '../src', file)

test.each([
  ['budget', 3],
  ['at-most-once', 2],
  ['provenance', 2],
])('the %s example passes its scenarios on every host', async (name, count) => {
  const { scenarios } = await runScenarios([source(`${name}.yaml`)], {
    config: source(`${name}.config.ts`),
    host: 'all',
  })
  expect(scenarios.map((result) => result.passed || formatResult(result))).toEqual(Array(5 * count).fill(true))
})

test.each([...new Set(TWINS.map(([name]) => name))])('the %s example passes a check', async (name) => {
  const report = await checkHandlers({ config: source(checkedConfig(name)), seed: 1, runs: 100 })
  expect(report.findings, formatCheck(report)).toEqual([])
})

test.each(TWINS)('the %s example is caught with %s changed to %s', async (name, right, wrong, invariant) => {
  const config = writeTwin(emptyFolder(), name, right, wrong)
  // A short check plays the first runs of the default 600, and mostly suffices.
  let findings = []
  for (const runs of [30, 100, 600])
    if (!findings.length) ({ findings } = await checkHandlers({ config, seed: 1, runs }))
  expect(findings).toMatchObject([{ invariant: expect.stringContaining(invariant) }])
  const failed = async (config) => (await runScenarios([findings[0].scenario], { config })).summary.failed
  expect([await failed(config), await failed(source(checkedConfig(name)))]).toEqual([1, 0])
})

test('a token budget is caught if it counts per invocation and was meant per session', async () => {
  // A generated response costs 15 tokens.
  const invariants = { short: ({ messages }) => messages.filter(({ role }) => role === 'assistant').length <= 4 }
  const check = (per) =>
    checkHandlers({ config: () => ({ handlers: [tokenBudget({ max: 60, per })], invariants }), seed: 1, runs: 30 })
  expect((await check('session')).findings).toEqual([])
  expect((await check('invocation')).findings).toMatchObject([{ invariant: 'short' }])
})
