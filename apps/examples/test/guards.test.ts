import { tokenBudget } from '@reins/handlers'
import { formatResult, runScenarios } from '@reins/simulator'
import { expect, test } from 'vitest'

const src = `${import.meta.dirname}/../src`
const results = ({ scenarios }) => scenarios.map((result) => result.passed || formatResult(result, { trace: true }))

test.each([
  ['guards', 4],
  ['redaction', 1],
  ['human', 1],
])('the %s example passes its scenarios', async (name, count) => {
  const report = await runScenarios([`${src}/${name}.yaml`], { config: `${src}/${name}.config.ts` })
  expect(results(report)).toEqual(Array(count).fill(true))
})

test.each(['invocation', 'session'])('a token budget per %s ends a loop', async (per) => {
  // A scripted response costs 15 tokens.
  const scenario = {
    prompt: 'Keep looking.',
    model: [{ calls: [{ name: 'look' }], times: 9 }],
    expect: { ran: ['look', 'look'], ends: 'blocked', reply: 'budget of 30 tokens' },
  }
  const report = await runScenarios([scenario], { config: { handlers: [tokenBudget({ max: 30, per })] } })
  expect(results(report)).toEqual([true])
})
