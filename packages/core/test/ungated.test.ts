// The hidden `evaluate` of a Confirm with approvers is for Strands alone. Its test on Strands is in apps/examples.
import { expect, test, vi } from 'vitest'
import { confirm, createGate, memoryStore } from '../src/index.ts'

const TERMS = { approvers: { ids: ['lead'] } }

async function outcomeOf(action, response) {
  const gate = createGate({ store: memoryStore(), handlers: [{ name: 'ask', beforeToolCall: () => action }] })
  const attempt = async (resume) => {
    const run = await gate.open({ sessionId: 's', invocationId: 'i', principal: { id: 'customer' } })
    return run.execute({ name: 'pay', toolUseId: 't', input: {} }, () => 'paid', { resume })
  }
  const { approval } = await attempt()
  await gate.decide(approval.id, { response, by: 'lead', digest: approval.digest })
  return (await attempt(approval.id)).kind
}

test('a Confirm with approvers compares and copies as plain data', () => {
  expect(Object.entries(confirm('Pay?', TERMS))).toEqual(Object.entries({ ...TERMS, type: 'confirm', prompt: 'Pay?' }))
})

test('a gate accepts a yes to one that another copy of core made', async () => {
  vi.resetModules()
  const other = await import('../src/api/actions.ts')
  expect(await outcomeOf(other.confirm('Pay?', TERMS), true)).toBe('done')
})

test('a gate accepts a yes when a wrapper has passed each option on', async () => {
  const { prompt, approvers, evaluate } = confirm('Pay?', TERMS)
  expect(await outcomeOf(confirm(prompt, { approvers, evaluate }), true)).toBe('done')
})

test.each([{ ttlMs: 60_000 }, { also: [{ ttlMs: 60_000 }] }])(
  'a wrapper may call the evaluate of a Confirm that can have one: %j',
  async (terms) => {
    const inner = confirm('Pay?', terms)
    const evaluate = (answer) => inner.evaluate?.(answer) ?? answer === true
    expect(await outcomeOf({ ...inner, evaluate }, true)).toBe('done')
  },
)
