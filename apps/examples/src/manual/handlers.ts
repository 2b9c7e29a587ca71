import { confirm, createGate, deny, type Handler, proceed } from '@reins/core'

const refundRules: Handler = {
  name: 'refund-rules',
  final: true,
  beforeToolCall({ toolUse }) {
    const amount = Number(toolUse.input.amount)
    if (amount <= 100) return proceed()
    return amount <= 1000 ? confirm(`Refund ${amount}?`) : deny('Refunds stop at 1,000.')
  },
}

const run = await createGate({ handlers: [refundRules] }).open({ sessionId: 'chat-1', invocationId: 'message-1' })
for (const amount of [20, 500, 5000]) {
  const outcome = await run.execute({ name: 'refund', toolUseId: 'call-1', input: { amount } }, () => 'Paid.')
  console.log(outcome.kind) // done, paused, blocked
}
