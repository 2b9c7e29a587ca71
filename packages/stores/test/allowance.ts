// Two rules on shared state, which every call has to commit together: each order once, and so many orders in all.
import { createGate, deny, proceed } from '@reins/core'

export const ALLOWANCE = 15

const counter = (name, limit, keyOf) => ({
  name,
  async beforeToolCall({ state, toolUse }) {
    const scope = await state.shared(keyOf(toolUse.input))
    const used = scope.get('used') ?? 0
    scope.set('used', used + 1)
    return used < limit ? proceed() : deny(name)
  },
})

export function allowanceOn(store) {
  const handlers = [counter('repeat', 1, ({ order }) => `order ${order}`), counter('spent', ALLOWANCE, () => 'all')]
  const gate = createGate({ handlers, store })
  return async (order, tool) => {
    const run = await gate.open({ sessionId: crypto.randomUUID(), invocationId: 'i' })
    const outcome = await run.execute({ name: 'refund', toolUseId: 't', input: { order } }, tool)
    return outcome.message ?? outcome.kind
  }
}
