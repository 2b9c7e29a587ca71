import { spawnSync } from 'node:child_process'
import { join } from 'node:path'
import { BedrockAgent } from '@reins/adapters/bedrock'
import { confirm, createGate, memoryStore } from '@reins/core'
import { scriptedModel } from '@reins/simulator'
import { expect, onTestFinished, test, vi } from 'vitest'
import { available, startPostgres } from '../../../tooling/services.ts'
import { oneOfMany, resumeAgents } from '../src/worker-resume.ts'
import { emptyFolder } from './empty-folder.ts'

const path = (file) => join(import.meta.dirname, '../..', file)
const node = (...args) => spawnSync(process.execPath, args, { cwd: emptyFolder(), encoding: 'utf8', input: '' })
const config = ['--config', path('examples/src/manual/manager.config.ts')]

test('the worker, the simulator and the gateway take the same config', () => {
  const server = [process.execPath, path('mcp-gateway/test/fixtures/server.mjs')]
  for (const args of [
    [path('worker/dist/bin.js'), 'status', ...config],
    [path('simulator/dist/bin.js'), 'check', '--seed', '1', '--runs', '1', ...config],
    [path('mcp-gateway/dist/bin.js'), ...config, '--', ...server],
  ]) {
    const { status, stdout, stderr } = node(...args)
    expect(status, stdout + stderr).toBe(0)
  }
})

async function pausedAgent(...faults) {
  const handlers = [{ name: 'ask', beforeToolCall: () => confirm('Refund?') }]
  const gate = createGate({ handlers, store: memoryStore(), events: true })
  const model = scriptedModel([{ calls: [{ name: 'refund', input: {} }] }, ...faults, 'It is paid.'])
  onTestFinished(() => model.close())
  const run = vi.fn(() => 'Refunded.')
  const tools = [{ name: 'refund', description: 'Refunds.', inputSchema: { type: 'object' }, run }]
  const agentFor = ({ sessionId }) =>
    new BedrockAgent({ gate, sessionId, tools, client: model.client, modelId: model.modelId })
  const { interrupts } = await agentFor({ sessionId: 's' }).invoke('Refund me.')
  await gate.decide(interrupts[0].id, { response: true, by: 'ana' })
  return { gate, agentFor, model, run, id: interrupts[0].id }
}

async function lastWords(agentFor) {
  return (await agentFor({ sessionId: 's' }).messages()).at(-1).content[0].text
}

async function drainOnce(gate, agentFor) {
  const worker = await resumeAgents(gate, agentFor)
  await worker.drain()
  await worker.stop()
}

test('the worker resumes a paused Bedrock agent', async () => {
  const { gate, agentFor, model, run } = await pausedAgent()
  await drainOnce(gate, agentFor)
  expect(run).toHaveBeenCalledOnce()
  expect(model.requests).toHaveLength(2)
})

test('an agent whose model request fails after the refund is resumed again', async () => {
  const { gate, agentFor, run } = await pausedAgent({ fault: 'throttled' })
  await drainOnce(gate, agentFor)
  await drainOnce(gate, agentFor)
  expect(await lastWords(agentFor)).toBe('It is paid.')
  expect(run).toHaveBeenCalledOnce()
})

test('an agent whose call was in doubt is resumed again once it is reconciled', async () => {
  const { gate, agentFor, run, id } = await pausedAgent()
  const started = Promise.withResolvers<void>()
  run.mockImplementation(() => new Promise(() => started.resolve()))
  // As a worker that died inside the tool leaves it.
  const { events } = await gate.outbox.read(id)
  await gate.outbox.markDelivered(events.at(-1).event.id, 'resume:started')
  void agentFor({ sessionId: 's' }).invoke([])
  await started.promise

  await drainOnce(gate, agentFor)
  await gate.reconcile(id, { by: 'ops', ran: true })
  await drainOnce(gate, agentFor)
  expect(await lastWords(agentFor)).toBe('It is paid.')
  expect(run).toHaveBeenCalledOnce()
})

test.runIf(available('postgres'))('a worker on pg-boss resumes it too', async () => {
  const postgres = await startPostgres()
  onTestFinished(postgres.stop)
  const { gate, agentFor, run } = await pausedAgent()
  const resume = (approval) => agentFor(approval).invoke([])
  const worker = await oneOfMany({ gate, resume }, await postgres.database())
  await worker.drain()
  await worker.stop()
  expect(run).toHaveBeenCalledOnce()
})
