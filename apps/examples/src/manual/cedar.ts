import { createGate } from '@reins/core'
import { CedarAuthorization } from '@reins/handlers/cedar'

const policies = `
  permit (principal, action == Action::"refund", resource);

  @confirm("Refund over 100?") @approverRoles("finance")
  forbid (principal, action == Action::"refund", resource)
  when { context.input.amount.greaterThan(decimal("100.0")) };`

const gate = createGate({ handlers: [new CedarAuthorization({ policies })] })
const run = await gate.open({ sessionId: 'chat-1', invocationId: 'message-1', principal: 'customer-7' })
for (const amount of [12.5, 500, '500']) {
  const outcome = await run.execute({ name: 'refund', toolUseId: 'call-1', input: { amount } }, () => 'Paid.')
  console.log(outcome.kind) // done, paused, blocked
}
