import { Agent, MemorySession, setTraceProcessors, setTracingDisabled } from '@openai/agents'
import { gatedRunner } from '@reins/adapters/openai-agents'
import { deny } from '@reins/core'
import { expect, test } from 'vitest'
import { z } from 'zod'
import { asking, call, echo, rig } from './rig.ts'

let spans = []
const idle = async () => {}
const onSpanEnd = async (span) => void spans.push({ ...span.spanData, error: span.error })
// This replaces the exporter, so nothing is uploaded.
setTraceProcessors([
  { onTraceStart: idle, onTraceEnd: idle, onSpanStart: idle, onSpanEnd, shutdown: idle, forceFlush: idle },
])
setTracingDisabled(false)

async function traced(turns, handlers, payTool, input = 'Go') {
  spans = []
  const { gate, modelProvider, pay } = rig(turns, handlers)
  const session = new MemorySession()
  const agent = new Agent({ name: 'main', tools: [pay(payTool)] })
  const result = await gatedRunner(gate, { config: { modelProvider } }).run(agent, input, { session })
  expect(spans.length).toBeGreaterThan(0)
  return { result, kept: JSON.stringify([spans, await session.getItems(), result.state]) }
}

const payment = [call('pay', { amount: 1 }), echo]
const withhold = { name: 'withhold', afterToolCall: () => deny('no') }
const fail = () => Promise.reject(new Error('hunter2'))

test.each([
  ['a result', payment, withhold, { execute: () => 'hunter2' }],
  ['an error', payment, withhold, { execute: fail }],
  ['an error with its own text', payment, withhold, { execute: fail, errorFunction: (_, error) => error.message }],
  ['an error that would end the run', payment, withhold, { execute: fail, errorFunction: null }],
  ['a response', ['hunter2'], { name: 'no', afterModelCall: () => deny('no') }, {}],
])('%s that is withheld is in no span, session or state', async (_, turns, handler, payTool) => {
  expect((await traced(turns, [handler], payTool)).kept).not.toContain('hunter2')
})

test('reading a call’s arguments adds no span', async () => {
  await traced(payment, [])
  const bare = spans.map(({ type, name }) => [type, name])
  await traced(payment, [asking('other')])
  expect(spans.map(({ type, name }) => [type, name])).toEqual(bare)
})

test('a tool with an output schema can be blocked, and one with a time-out still times out', async () => {
  const typed = { outputSchema: z.object({ ok: z.boolean() }), execute: () => ({ ok: true }) }
  const no = { name: 'no', beforeToolCall: () => deny('no') }
  expect((await traced(payment, [no], typed)).result.finalOutput).toMatch('DENIED')
  expect((await traced(payment, [asking('other')], typed)).result.finalOutput).toBe('{"ok":true}')
  const stuck = { timeoutMs: 1, execute: () => new Promise(() => {}) }
  expect((await traced(payment, [asking('other')], stuck)).result.finalOutput).toMatch('timed out')
})
