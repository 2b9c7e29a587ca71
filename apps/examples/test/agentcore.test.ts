import { once } from 'node:events'
import { createServer } from 'node:net'
import { memoryStore } from '@reins/core'
import { scriptedModel } from '@reins/simulator'
import { expect, onTestFinished, test, vi } from 'vitest'
import { MEMORY_ID, memoryService } from '../../simulator/test/agentcore-memory-service.ts'
import { memoryEndpoint, runtimeApp } from '../src/agentcore.ts'
import { readersProject } from './readers-project.ts'

async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1')
  await once(probe, 'listening')
  const { port } = probe.address()
  await once(probe.close(), 'close')
  return port
}

async function invoke(port, body, session = 'a'.repeat(33)) {
  await vi.waitFor(() => fetch(`http://127.0.0.1:${port}/ping`), 30_000)
  const headers = {
    'content-type': 'application/json',
    accept: 'application/json',
    'x-amzn-bedrock-agentcore-runtime-session-id': session,
  }
  const request = { method: 'POST', headers, body: JSON.stringify(body) }
  return (await fetch(`http://127.0.0.1:${port}/invocations`, request)).json()
}

test('the program in agentcore.md asks, and refunds after the yes', async () => {
  const port = await freePort()
  const server = readersProject({ HOST: '127.0.0.1', PORT: String(port) }).start('agentcore.ts')
  const ended = server.catch(() => {})
  onTestFinished(() => server.child.kill() && ended)
  const { interrupts } = await invoke(port, { message: 'Refund me' })
  const responses = [{ interrupt_id: interrupts[0].interrupt_id, response: 'yes' }]
  expect(await invoke(port, { responses })).toEqual({ status: 'done', message: 'Refunded 250.' })
})

test("in the bedrock-agentcore package's own app, a question from one instance is answered on another", async () => {
  const model = scriptedModel([{ calls: [{ name: 'refund' }] }, 'Refunded.'], { transport: 'memory' })
  const run = vi.fn(() => 'ok')
  const parts = { ...model, store: memoryStore(), tools: [{ name: 'refund', inputSchema: { type: 'object' }, run }] }
  async function post(body, session) {
    const port = await freePort()
    runtimeApp(parts).run({ port, host: '127.0.0.1' })
    return invoke(port, body, session)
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
