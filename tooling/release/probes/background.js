import assert from 'node:assert/strict'
import { confirm } from '@reins/core'
import { startWorker } from '@reins/worker'
import { refunds } from './refunds.js'

/** Approves a background call, and waits until a worker with these options has paid it and told of its end. */
export async function paysInTheBackground(store, { notify = [], ...options }) {
  const handlers = [{ name: 'ask', beforeToolCall: () => confirm('Pay?', { background: true }) }]
  const { gate, spec, pay, check } = refunds({ store, handlers })
  const sessionId = crypto.randomUUID()
  const run = await gate.open({ sessionId, invocationId: 'i' })
  const { approval } = await run.execute({ toolUseId: 't', name: 'refund', input: { amount: 5 } }, pay)
  await gate.decide(approval.id, { response: true, by: 'lead' })

  const ended = Promise.withResolvers()
  const onEvent = (event) => void (event.type === 'ended' && ended.resolve(event.approval.status))
  const tools = [{ ...spec, inputSchema: { properties: { amount: { type: 'number' } } }, run: pay }]
  const worker = await startWorker({ gate, tools, notify: [onEvent, ...notify], onError: ended.reject, ...options })
  try {
    assert.equal(await ended.promise, 'done')
    await worker.drain()
  } finally {
    await worker.stop()
    await store.close()
  }
  check()
}
