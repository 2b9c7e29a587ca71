import { createRequire } from 'node:module'
import {
  Agent,
  createAgentSpan,
  Runner,
  tool,
  toolNamespace,
  withAgentSpan,
  withCustomSpan,
  withTrace,
} from '@openai/agents'
import { gatedRunner } from '@reins/adapters/openai-agents'
import { createGate } from '@reins/core'
import { describe, expect, onTestFinished, test } from 'vitest'
import { z } from 'zod'
import { watchWarnings } from '../warnings.ts'
import { asking, call, echo, rig } from './rig.ts'

const other = createRequire(import.meta.url)('@openai/agents')
other.setTracingDisabled(true)

const agentWith = (...tools) => new Agent({ name: 'main', tools })
const job = (execute) => tool({ name: 'job', description: '', parameters: z.object({ input: z.string() }), execute })
const delegate = call('job', { input: 'Pay' })

async function clerkOf({ modelProvider, ran }) {
  const pay = other.tool({
    name: 'pay',
    description: '',
    parameters: z.object({}),
    execute: () => ran.push(1) && 'paid',
  })
  return new other.Agent({ name: 'clerk', model: await modelProvider.getModel('m'), tools: [pay] })
}

const WAYS = {
  asTool: (clerk) => agentWith(clerk.asTool({ toolName: 'job' })),
  'a streaming asTool': (clerk) => agentWith(clerk.asTool({ toolName: 'job', onStream() {} })),
  'its run() in a tool': (clerk) => agentWith(job(() => other.run(clerk, 'Pay'))),
  'its Runner in a tool that hides errors': (clerk) =>
    agentWith(job(() => new other.Runner({ tracingDisabled: true }).run(clerk, 'Pay').catch(() => 'fine'))),
  'our Runner in a tool': (clerk) => agentWith(job(() => new Runner().run(clerk, 'Pay'))),
  'a nested sub-agent': (clerk) => agentWith(agentWith(clerk.asTool({ toolName: 'job' })).asTool({ toolName: 'job' })),
  'a handoff': (clerk) => new Agent({ name: 'main', handoffs: [clerk] }),
  'its handoff()': (clerk) => new Agent({ name: 'main', handoffs: [other.handoff(clerk)] }),
}

describe.each([false, true])('streaming: %s', (stream) => {
  test.each(Object.keys(WAYS))('an agent of the CommonJS build is refused through %s', async (way) => {
    const turns = ({ told, body }) => (told !== 'Pay' ? told : body.tools[0].name === 'pay' ? call('pay') : delegate)
    const test = rig(turns, [asking('pay')], { stream })
    await expect(test.run(WAYS[way](await clerkOf(test)), 'Pay')).rejects.toThrow(/"clerk" comes from another copy/)
    expect(test.ran).toEqual([])
  })
})

test('a gate without handlers lets it run', async () => {
  const test = rig([delegate, call('pay'), echo, echo], [])
  expect((await test.run(WAYS.asTool(await clerkOf(test)), 'Go')).finalOutput).toBe('paid')
})

test('a guardrail may run it, and a tool may trace its own work', async () => {
  const test = rig(['Safe', delegate, echo], [asking('pay')])
  const clerk = await clerkOf(test)
  const execute = async () => ({ tripwireTriggered: (await other.run(clerk, 'Safe?')).finalOutput !== 'Safe' })
  const traced = job(() => withTrace('job', () => withCustomSpan(async () => 'traced', { data: { name: 'step' } })))
  const agent = agentWith(traced).clone({ inputGuardrails: [{ name: 'safe', runInParallel: false, execute }] })
  expect((await test.run(agent, 'Go')).finalOutput).toBe('traced')
})

test('an agent span that a tool makes is no agent, and hides none', async () => {
  const test = rig([delegate, echo, delegate], [asking('pay')])
  const data = { name: 'step', handoffs: [], tools: [], output_type: 'text' }
  const traced = job(() => withAgentSpan(async () => createAgentSpan({ data }).spanData.name, { data }))
  expect((await test.run(agentWith(traced), 'Go')).finalOutput).toBe('step')
  const clerk = await clerkOf(test)
  const hiding = job(() => withAgentSpan(() => other.run(clerk, 'Pay'), { data }))
  await expect(test.run(agentWith(hiding), 'Go')).rejects.toThrow(/"clerk" comes from another copy/)
})

test('an SDK whose copies no longer share the trace provider is refused by name', () => {
  const key = Symbol.for('openai.agents.core.traceProvider')
  const own = Object.getOwnPropertyDescriptor(globalThis, key)
  onTestFinished(() => void Object.defineProperty(globalThis, key, own))
  Object.defineProperty(globalThis, key, { configurable: true, get: () => undefined, set() {} })
  expect(() => gatedRunner(createGate({ handlers: [] }))).toThrow(/relies on the global symbol .*traceProvider/)
})

test('a Runner that no longer gets its tools from the agent is refused by name', async () => {
  const { run, pay, ran } = rig(['Hi', call('pay', { amount: 1 })], [asking('pay')])
  const agent = agentWith(pay())
  await run(agent, 'Hello')
  agent.getAllTools = Agent.prototype.getAllTools
  await expect(run(agent, 'Pay')).rejects.toThrow(/relies on .*Agent.getAllTools/)
  expect(ran).toEqual([])
})

test.each([
  [z.number(), /^paid 1$/],
  [z.number().overwrite((amount) => amount * 100), /its schema changed what was judged/],
])('a tool of the CommonJS build runs only with the arguments that were judged (%#)', async (amount, told) => {
  const { run } = rig([call('pay', { amount: 1, memo: null }), echo], [asking('other')])
  const parameters = z.object({ amount, memo: z.string().nullable().optional() })
  const errorFunction = (_, error) => error.message
  const pay = other.tool({
    name: 'pay',
    description: '',
    parameters,
    errorFunction,
    execute: (input) => `paid ${input.amount}`,
  })
  expect((await run(agentWith(pay), 'Go')).finalOutput).toMatch(told)
})

test('a tool with only the fields of an old copy is gated, and warned about once', async () => {
  const warnings = watchWarnings()
  const { run, pay, ran } = rig([call('pay', { amount: 1 }), 'Hi', 'Hi'], [asking('pay')])
  const { type, name, description, parameters, strict, invoke, needsApproval, isEnabled } = pay()
  const old = agentWith({ type, name, description, parameters, strict, invoke, needsApproval, isEnabled })
  await rig(['Hi'], []).run(old, 'Go')
  expect(warnings()).toEqual([])
  expect((await run(old, 'Go')).interruptions).toHaveLength(1)
  await run(old, 'Go')
  expect(ran).toEqual([])
  expect(warnings()).toEqual([expect.stringMatching(/^REINS_FOREIGN_TOOL: Tool "pay" .* before 0\.11\.8/)])
})

test('the tools that a current copy makes raise no warning', async () => {
  const warnings = watchWarnings()
  const parts = { description: 'Works.', parameters: z.object({}), execute: () => 'done' }
  const tools = [
    tool({ ...parts, name: 'ours' }),
    other.tool({ ...parts, name: 'theirs' }),
    agentWith().asTool({ toolName: 'delegate' }),
    ...toolNamespace({ name: 'space', description: 'Holds one.', tools: [tool({ ...parts, name: 'inner' })] }),
  ]
  expect((await rig(['Hi'], [asking('pay')]).run(agentWith(...tools), 'Go')).finalOutput).toBe('Hi')
  expect(warnings()).toEqual([])
})
