import { createGate } from '@reins/core'
import { requireApproval } from '@reins/handlers'

const rule = requireApproval({ tools: 'refund', approvers: { roles: ['finance'], count: 2 } })
const gate = createGate({ handlers: [rule] })

const run = await gate.open({ sessionId: 'chat-1', invocationId: 'message-1', principal: 'customer-7' })
await run.execute({ name: 'refund', toolUseId: 'call-1', input: {} }, () => 'Paid.')

for await (const { id } of gate.pending()) {
  for (const by of ['u-204', 'u-311']) {
    const { status } = await gate.decide(id, { response: true, by, roles: ['finance'] })
    console.log(status) // pending, answered
  }
}
