import { createGate } from '@reins/core'
import { allowTools, callLimit, requireOrder } from '@reins/handlers'

const handlers = [
  allowTools({ tools: ['lookup_*', 'refund'] }),
  requireOrder({ tools: 'refund', after: 'lookup_order' }),
  callLimit({ name: 'one-refund', tools: 'refund', max: 1, per: 'session' }),
]
const run = await createGate({ handlers }).open({ sessionId: 'chat-1', invocationId: 'message-1' })
for (const name of ['refund', 'lookup_order', 'refund', 'refund', 'delete']) {
  await run.execute({ name, toolUseId: crypto.randomUUID(), input: {} }, () => console.log(name)) // lookup_order, refund
}
