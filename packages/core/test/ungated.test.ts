// The hidden `evaluate` of a Confirm with terms is for Strands alone. Its test on Strands is in apps/examples.
import { expect, onTestFinished, test, vi } from 'vitest'
import { confirm, createGate } from '../src/index.ts'

const TERMS = { ttlMs: 60_000 }

async function outcomeOf(action, response) {
  const gate = createGate({ handlers: [{ name: 'ask', beforeToolCall: () => action }] })
  const attempt = async (resume) => {
    const run = await gate.open({ sessionId: 's', invocationId: 'i' })
    return run.execute({ name: 'pay', toolUseId: 't', input: {} }, () => 'paid', { resume })
  }
  const { approval } = await attempt()
  await gate.decide(approval.id, { response, by: 'lead' })
  return (await attempt(approval.id)).kind
}

test('a Confirm with terms compares and copies as plain data', () => {
  expect(Object.entries(confirm('Pay?', TERMS))).toEqual(Object.entries({ ...TERMS, type: 'confirm', prompt: 'Pay?' }))
})

test('a gate accepts a yes to one that another copy of core made', async () => {
  vi.resetModules()
  const other = await import('../src/api/actions.ts')
  expect(await outcomeOf(other.confirm('Pay?', TERMS), true)).toBe('done')
})

test('an evaluate that is assigned later judges the answer, also in a copy', async () => {
  const action = Object.assign(confirm('Code?', TERMS), { evaluate: (answer) => answer === '1234' })
  expect([await outcomeOf({ ...action }, 'yes'), await outcomeOf({ ...action }, '1234')]).toEqual(['blocked', 'done'])
})

test('a gate accepts a yes when a wrapper has passed each option on', async () => {
  const { prompt, ttlMs, evaluate } = confirm('Pay?', TERMS)
  expect(await outcomeOf(confirm(prompt, { ttlMs, evaluate }), true)).toBe('done')
})

test('a wrapper that calls the hidden evaluate is told what to wrap, and that works', async () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {})
  onTestFinished(() => warn.mockRestore())
  const wrap = (action) => ({ ...action, evaluate: (answer) => action.evaluate?.(answer) ?? answer === true })
  expect(await outcomeOf(wrap({ ...confirm('Pay?', TERMS) }), true)).toBe('done')
  expect(await outcomeOf(wrap(confirm('Pay?', TERMS)), true)).toBe('blocked')
  expect(warn.mock.calls).toEqual([[expect.stringContaining('wrap `{ ...action }.evaluate`')]])
})
