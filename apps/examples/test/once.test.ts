import { createGate } from '@reins/core'
import { expect, test, vi } from 'vitest'
import { refunds } from '../src/once.ts'

test('a small refund is paid once without a question, and a large one waits', async () => {
  const gate = createGate({ handlers: [refunds] })
  const pay = vi.fn(() => 'paid')
  const kinds = []
  for (const amount of [40, 40, 400]) {
    const run = await gate.open({ sessionId: 's', invocationId: 'i' })
    kinds.push((await run.execute({ name: 'refund', toolUseId: 'a', input: { amount } }, pay)).kind)
  }
  expect(kinds).toEqual(['done', 'done', 'paused'])
  expect(pay).toHaveBeenCalledOnce()
})
