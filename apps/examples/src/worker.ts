// node worker.ts: a customer asks for a refund, two people approve it, and a worker in this process pays it.
import { createGate } from '@reins/core'
import { startWorker } from '@reins/worker'
import config from './worker.config.ts'

const gate = createGate(config)
const worker = await startWorker({ gate, tools: config.tools, notify: config.notify })

// In an application, an adapter proposes the call, and people answer from Slack or the inbox.
const run = await gate.open({ sessionId: 'chat-7', invocationId: crypto.randomUUID(), principal: 'customer-7' })
await run.review({ name: 'refund', toolUseId: 'call-1', input: { amount: 250 } })
for await (const { id } of gate.pending()) {
  for (const by of ['ana', 'ben']) await gate.decide(id, { response: true, by })
}

await worker.drain()
await worker.stop()
