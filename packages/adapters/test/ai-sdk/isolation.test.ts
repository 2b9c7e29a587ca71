import { AsyncResource } from 'node:async_hooks'
import { withGate } from '@reins/adapters/ai-sdk'
import { createGate, deny, proceed } from '@reins/core'
import { generateText, Output, ToolLoopAgent, tool } from 'ai'
import { expect, test } from 'vitest'
import { z } from 'zod'
import { asker, echo, pay, rig } from './rig.ts'

const job = (execute) => ({ tools: { job: tool({ inputSchema: z.object({}), execute }) } })
const startJob = { calls: [{ name: 'job' }] }
const as = (user) => ({ sessionId: user, principal: user })

test('concurrent users of one agent keep their own principals', async () => {
  const r = rig(({ told }) => pay(Number(told)), [asker])
  const agent = new ToolLoopAgent({ ...r.settings, prepareCall: (call) => withGate(r.gate, call, as(call.options)) })
  await Promise.all(['1', '2', '3'].map((user) => agent.generate({ prompt: user, options: user })))
  const asked = await Array.fromAsync(r.gate.pending())
  expect(asked.map(({ principal, toolUse }) => principal + toolUse.input.amount).sort()).toEqual(['11', '22', '33'])
})

test('a call from a timer or queue that a finished tool set up is no sub-agent', async () => {
  const r = rig([startJob, 'Queued', pay(1)], [asker])
  let later = null
  const start = () => {
    later = AsyncResource.bind((work) => work())
  }
  await r.send('Go', job(start), as('ann'))
  await later(async () => generateText(await withGate(r.gate, { ...r.settings, prompt: 'Pay' }, as('bob'))))
  expect(await Array.fromAsync(r.gate.pending())).toMatchObject([{ ...as('bob'), agentPath: [] }])
})

test.each([
  [{ sessionId: 'bob' }, /another session/],
  [{ principal: 'bob' }, /another principal/],
  [as('ann'), /^Hello$/],
])('a sub-agent may name only its parent’s session and principal: %j', async (options, told) => {
  const r = rig((request) => (request.told === 'Go' ? startJob : request.told), [asker])
  const nested = async () =>
    (await generateText(await withGate(r.gate, { ...r.settings, prompt: 'Hello' }, options))).text
  expect((await r.send('Go', job(nested), as('ann'))).text).toMatch(told)
})

test('gated settings serve one call, with the input that was judged', async () => {
  const r = rig(['Hello'], [{ name: 'screen', beforeInvocation: () => proceed() }])
  const gated = () => withGate(r.gate, { ...r.settings, prompt: 'Hi' }, as('ann'))
  const call = await gated()
  await generateText(call)
  await expect(generateText(call)).rejects.toThrow(/each call/)
  const messages = [{ role: 'user', content: 'Unjudged' }]
  await expect(generateText({ ...(await gated()), messages })).rejects.toThrow(/each call/)
  await expect(new ToolLoopAgent(await gated()).generate({ messages })).rejects.toThrow(/each call/)
  expect(r.requests).toHaveLength(1)
})

test.each([true, false])('tools that replace the gated ones do not run (withGate had tools: %s)', async (had) => {
  const r = rig([pay(1)], [{ name: 'withhold', afterToolCall: () => deny('No.') }])
  const { tools } = r.settings
  const call = await withGate(r.gate, { ...r.settings, tools: had ? tools : undefined, prompt: 'Go' }, as('ann'))
  await expect(generateText({ ...call, tools })).rejects.toThrow(/"pay" was not among/)
  expect(r.ran).toEqual([])
})

test('a schema with a random default resumes with the value that was shown', async () => {
  const inputSchema = z.object({ amount: z.number(), key: z.string().default(() => crypto.randomUUID()) })
  const r = rig([pay(2, 2), echo], [asker], { inputSchema, execute: ({ key }) => key })
  await r.send('Go')
  const shown = (await Array.fromAsync(r.gate.pending())).map(({ toolUse }) => toolUse.input.key)
  expect((await r.answer([true, true])).text).toBe(shown.join('\n'))
})

test.each([
  [
    'its Zod schema',
    ({ pay }) => ({ tools: { pay: { ...pay, inputSchema: z.object({ amount: z.number().max(1) }) } } }),
  ],
  ["the application's own rule", () => ({ toolApproval: { pay: 'denied' } })],
])('an approved call that %s now refuses ends blocked', async (_, deployed) => {
  const r = rig([pay(2), echo], [asker])
  await r.send('Go')
  const [{ id }] = await Array.fromAsync(r.gate.pending())
  await r.answer([true], deployed(r.settings.tools))
  expect([(await r.gate.get(id)).status, r.ran]).toEqual(['blocked', []])
})

test('a schema that gives a Set works until a call has to be stored', async () => {
  const inputSchema = z.object({ amount: z.string().transform((text) => new Set([text])) })
  const allowed = rig([pay('2020-01-01'), echo], [{ name: 'allow', beforeToolCall: () => proceed() }], { inputSchema })
  await allowed.send('Go')
  expect(allowed.ran).toEqual([new Set(['2020-01-01'])])
  const asked = rig([pay('2020-01-01'), echo], [asker], { inputSchema })
  expect([(await asked.send('Go')).text, asked.ran]).toEqual([expect.stringContaining('amount is Set'), []])
})

test('a blocked call with a structured output rejects with the message', async () => {
  const r = rig([], [{ name: 'screen', beforeInvocation: () => deny('No.') }])
  const output = Output.object({ schema: z.object({ sum: z.number() }) })
  await expect(r.send('Go', { output })).rejects.toMatchObject({ text: 'DENIED: No.' })
})

test.each([
  [undefined, 'From the model'],
  [async () => 'From the gate', 'From the gate'],
])('the judge is the settings’ model, unless the gate has one (%#)', async (judge, verdict) => {
  const asks = {
    name: 'asks',
    beforeInvocation: async (e) => deny(await e.judge({ system: 'Judge', prompt: 'Safe?' })),
  }
  const { settings } = rig(['From the model'], [])
  const call = { ...settings, prompt: 'Go' }
  const gate = createGate({ handlers: [asks], judge })
  expect((await generateText(await withGate(gate, call, as('ann')))).text).toBe(`DENIED: ${verdict}`)
  await expect(withGate(gate, call, { ...as('ann'), judge } as never)).rejects.toThrow('no option "judge"')
})
