import { once } from 'node:events'
import { createServer } from 'node:net'
import { memoryStore } from '@reins/core'
import { scriptedModel } from '@reins/simulator'
import { expect, onTestFinished, test, vi } from 'vitest'
import { MEMORY_ID, memoryService } from '../../simulator/test/agentcore-memory-service.ts'
import { memoryEndpoint, runtimeApp } from '../src/agentcore.ts'

async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1')
  await once(probe, 'listening')
  const { port } = probe.address()
  await once(probe.close(), 'close')
  return port
}

test("in the bedrock-agentcore package's own app, a question from one instance is answered on another", async () => {
  const model = scriptedModel([{ calls: [{ name: 'refund' }] }, 'Refunded.'], { transport: 'memory' })
  const run = vi.fn(() => 'ok')
  const parts = { ...model, store: memoryStore(), tools: [{ name: 'refund', inputSchema: { type: 'object' }, run }] }
  async function post(body, session = 'a'.repeat(33)) {
    const port = await freePort()
    runtimeApp(parts).run({ port, host: '127.0.0.1' })
    await vi.waitFor(() => fetch(`http://127.0.0.1:${port}/ping`), 10_000)
    const headers = {
      'content-type': 'application/json',
      accept: 'application/json',
      'x-amzn-bedrock-agentcore-runtime-session-id': session,
    }
    return (
      await fetch(`http://127.0.0.1:${port}/invocations`, { method: 'POST', headers, body: JSON.stringify(body) })
    ).json()
  }

  const { interrupts } = await post({ message: 'Refund me.' })
  const responses = [{ interrupt_id: interrupts[0].interrupt_id, response: 'yes' }]
  expect((await post({ responses }, 'b'.repeat(33))).error).toContain('no interrupt of this session')
  expect(run).not.toHaveBeenCalled()
  expect(await post({ responses })).toEqual({ status: 'done', message: 'Refunded.' })
  expect(run).toHaveBeenCalledOnce()
})

test('with a Memory store for each session, an approval runs once and within the quotas', async () => {
  const service = memoryService()
  onTestFinished(service.close)
  const model = scriptedModel([{ calls: [{ name: 'refund' }] }, 'Refunded.'], { transport: 'memory' })
  const run = vi.fn(() => 'ok')
  const parts = { ...model, tools: [{ name: 'refund', inputSchema: { type: 'object' }, run }] }
  const memory = { memoryId: MEMORY_ID, actorId: 'reins', client: service.client() }
  const post = (body, sessionId = 'mine') => memoryEndpoint(parts, memory).process(body, { sessionId })

  const { interrupts } = await post({ prompt: 'Refund me.' })
  const responses = [{ interrupt_id: interrupts[0].interrupt_id, response: 'yes' }]
  expect(await post({ responses }, 'theirs')).toMatchObject({ status: 'error', http_status: 404 })
  expect(await post({ responses })).toEqual({ status: 'done', message: 'Refunded.' })
  expect(run).toHaveBeenCalledOnce()
  expect(service.overQuota).toEqual([])
})
