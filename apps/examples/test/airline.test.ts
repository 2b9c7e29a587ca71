import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { replay, runScenarios } from '@reins/simulator'
import { expect, test } from 'vitest'
import config from '../src/airline.config.ts'
import { shareStopped } from '../src/airline-replay.ts'

const example = (name) => join(import.meta.dirname, '../src', name)
const recorded = join(import.meta.dirname, '../../../../shared/data/airline/conversations.jsonl')

test('the sample log has a call for each verdict', async () => {
  const { summary } = await replay(example('airline.jsonl'), config)
  expect(summary).toEqual({ conversations: 3, toolCalls: 4, proceed: 1, deny: 1, guide: 1, confirm: 1 })
  expect(await shareStopped(example('airline.jsonl'))).toBe(0.5)
})

test('the sample scenario passes', async () => {
  const { summary } = await runScenarios([example('airline.yaml')], { config })
  expect(summary).toEqual({ scenarios: 1, passed: 1, failed: 0 })
})

if (existsSync(recorded)) {
  test("tau-bench's airline conversations give the counts of a separate script", async () => {
    const report = await replay(recorded, config)
    expect(report.summary).toEqual({
      conversations: 100,
      toolCalls: 577,
      proceed: 502,
      deny: 6,
      guide: 43,
      confirm: 26,
    })
    expect(report).toMatchObject({ problemCount: 0, handlerErrors: 0 })
  })
} else {
  console.warn(`The airline counts were not checked: ${recorded} is absent. That data is not part of the repository.`)
}
