import { createGate, deny } from '@reins/core'
import { describe, expect, test } from 'vitest'
import { checkLaws } from '../src/properties/check-laws.ts'

const results = await checkLaws({ seed: 2024, runs: 500, agentRuns: 10 })

test.each(results)('$law', ({ runs, agentRuns, failure }) => {
  expect(failure).toBeUndefined()
  expect([runs, agentRuns]).toEqual([500, 10])
})

describe('a broken gate fails the law it breaks', () => {
  const changing = (change) => (options) => createGate({ ...options, ...change(options) })
  const eachHandler = (change) => changing(({ handlers }) => ({ handlers: handlers.map((h) => ({ ...h, ...change })) }))
  const reversed = changing(({ handlers }) => ({ handlers: handlers.toReversed() }))
  const denyAll = changing(({ handlers }) => ({
    handlers: [...handlers, { name: 'no', beforeToolCall: () => deny('no') }],
  }))
  const broken = async (gate) =>
    (await checkLaws({ gate, runs: 200, agentRuns: 0 })).filter(({ failure }) => failure).map(({ law }) => law)

  test('denying everything fails every law', async () => {
    expect(await broken(denyAll)).toEqual(results.map(({ law }) => law))
  })

  test.each([
    ['the first Deny ends evaluation', reversed],
    ['Guides are joined in order', reversed],
    ['retry limits end every loop', changing(({ maxGuides }) => ({ maxGuides: maxGuides + 1 }))],
    ['retry limits end every loop', changing(({ maxBlockedTurns }) => ({ maxBlockedTurns: maxBlockedTurns + 1 }))],
    ['Deny outranks Guide outranks Confirm', changing(({ handlers }) => ({ handlers: handlers.slice(0, 1) }))],
    ['what was judged and shown is what runs', eachHandler({ final: false })],
    ['a failing handler gets its onError', eachHandler({ onError: 'proceed' })],
  ])('%s', async (law, gate) => {
    expect(await broken(gate)).toContain(law)
  })
})

test('a seed reproduces its counterexample', async () => {
  const options = { seed: 7, agentRuns: 0, gate: () => createGate({ handlers: [] }) }
  const first = await checkLaws(options)
  expect(first[0].failure).toContain('Counterexample')
  expect(await checkLaws(options)).toEqual(first)
})
