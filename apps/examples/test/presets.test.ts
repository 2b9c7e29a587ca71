import { join } from 'node:path'
import { formatResult, runScenarios } from '@reins/simulator'
import { expect, test } from 'vitest'
import { gate } from '../src/presets.ts'

test('the Cedar file decides first, and a person is asked about the rest', async () => {
  const run = await gate.open({ sessionId: 's', invocationId: 'i' })
  const kindOf = async (name) => (await run.execute({ name, toolUseId: name, input: {} }, () => 'ok')).kind
  expect(await Promise.all(['lookup_order', 'refund', 'delete'].map(kindOf))).toEqual(['done', 'paused', 'blocked'])
})

test('a config of presets and steering passes its scenario', async () => {
  const at = (name) => join(import.meta.dirname, '../src/judged', name)
  const [result] = (await runScenarios([at('scenario.yaml')], { config: at('reins.config.ts') })).scenarios
  expect(result.passed, formatResult(result)).toBe(true)
})
