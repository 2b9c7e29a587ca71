import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { formatResult, runScenarios } from '@reins/simulator'
import { expect, test } from 'vitest'
import { SUPPORT } from '../../simulator/src/demo/support.ts'

const at = (name) => join(import.meta.dirname, '../src/cedar-support', name)
const play = async (config) => (await runScenarios([at('scenarios.yaml')], { config })).scenarios

test('the support agent passes its scenarios', async () => {
  const scenarios = await play(at('reins.config.ts'))
  expect(scenarios.map((result) => result.passed || formatResult(result))).toEqual([true, true])
})

test('the demo shows this agent: the same policy, and the same verdicts in every scenario', async () => {
  expect(SUPPORT.policy).toBe(readFileSync(at('policy.cedar'), 'utf8').trimEnd())
  const judgements = async (config) =>
    (await play(config)).flatMap(({ trace }) => trace.filter(({ type }) => type === 'judgement'))
  const own = await judgements(at('reins.config.ts'))
  expect(own.length).toBeGreaterThan(10)
  expect(await judgements(SUPPORT.config)).toEqual(own)
})
