import { confirm, createGate } from '@reins/core'
import { expect, test } from 'vitest'
import { shadow } from '../src/index.ts'

const asking = () => confirm('Pay?', { approvers: { roles: ['finance'] } })

function passingOn() {
  const { prompt, approvers, evaluate } = asking()
  return confirm(prompt, { approvers, evaluate })
}

test.each([asking, passingOn])(
  'a shadowed handler may name approvers, as under a gate (%#)',
  async (beforeToolCall) => {
    const decisions = []
    const handlers = [shadow({ name: 'ask', beforeToolCall })]
    const gate = createGate({ handlers, onDecision: (decision) => decisions.push(decision) })
    const run = await gate.open({ sessionId: 's', invocationId: 'i' })
    await run.execute({ name: 'pay', toolUseId: 't', input: {} }, () => 'paid')
    expect(decisions).toContainEqual(expect.objectContaining({ action: 'proceed', text: 'would confirm: Pay?' }))
  },
)
