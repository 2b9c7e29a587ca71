import { createGate, proceed } from '@reins/core'
import { openStore } from '@reins/stores'

const store = await openStore(process.env.REINS_STORE ?? 'reins.db')
const gate = createGate({ store, handlers: [{ name: 'once', beforeToolCall: () => proceed({ once: true }) }] })

const run = await gate.open({ sessionId: 'chat-1', invocationId: 'message-1' })
await run.execute({ name: 'refund', toolUseId: 'call-1', input: {} }, () => console.log('Refunded.'))
