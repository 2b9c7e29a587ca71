import { createGate } from '@reins/core'
import { startWorker } from '@reins/worker'
import config from './manager.config.ts'

const worker = await startWorker({
  gate: createGate(config),
  tools: config.tools,
  notify: [({ type, approval }) => console.log(`${type}: ${approval.status}`)],
})
await worker.drain() // A server would leave it running.
await worker.stop()
