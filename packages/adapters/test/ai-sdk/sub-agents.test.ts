import { toolContext, withGate } from '@reins/adapters/ai-sdk'
import { confirm, deny, memoryStore, proceed } from '@reins/core'
import { generateText, isStepCount, streamText, tool } from 'ai'
import { expect, test } from 'vitest'
import { z } from 'zod'
import { asker, pay, rig } from './rig.ts'

const job = (execute) => ({ tools: { job: tool({ inputSchema: z.object({}), execute }) } })
const turns = ({ told }) =>
  told === 'Go' ? { calls: [{ name: 'job' }] } : /^\d$/.test(told) ? pay(Number(told)) : `${told}!`
const overOne = { name: 'limit', beforeToolCall: (e) => (e.toolUse.input.amount > 1 ? confirm('Pay?') : proceed()) }
const clerk = (r, prompt, more = {}) => withGate(r.gate, { ...r.settings, prompt, ...more })
const remembered = (r) => r.gate.store.list({ prefix: 'sub-agents/', limit: 9 })

test.each([generateText, streamText])('a sub-agent that has finished does not run again (%#)', async (call) => {
  const r = rig(turns, [overOne])
  const each = job(async () => {
    const replies = []
    for (const prompt of ['1', '2', '3']) {
      const result = await call({ ...(await clerk(r, prompt)), onError() {} })
      if ('stream' in result) for await (const part of result.stream) if (part.type === 'error') throw part.error
      replies.push(await result.text)
    }
    return replies.join(' ')
  })
  await r.send('Go', each)
  await r.answer([true], each)
  const { text } = await r.answer([true], each)
  expect([r.ran, text]).toEqual([[1, 2, 3], 'paid 1! paid 2! paid 3!!'])
})

test('a sub-agent that stopped on its results, or was blocked, ends the same way after its tool’s interrupt', async () => {
  const screen = {
    name: 'screen',
    beforeInvocation: ({ input }) => (input[0].content[0].text === '0' ? deny('No.') : proceed()),
  }
  const r = rig(turns, [screen])
  const asking = job(async () => {
    const { toolResults } = await generateText(await clerk(r, '1', { stopWhen: isStepCount(1) }))
    const { text } = await generateText(await clerk(r, '0'))
    toolContext().interrupt({ name: 'sure' })
    return `${toolResults[0].output} ${text}`
  })
  await r.send('Go', asking)
  expect([(await r.answer([true], asking)).text, r.ran]).toEqual(['paid 1 DENIED: No.!', [1]])
})

test('a sub-agent that is under way when another pauses keeps what it has done', async () => {
  const { promise: paused, resolve } = Promise.withResolvers()
  const execute = async ({ amount }) => {
    r.ran.push(amount)
    if (amount === 1) await paused
    return `paid ${amount}`
  }
  const r = rig(turns, [overOne], { execute })
  let work = []
  const both = job(async () => {
    work = ['1', '2'].map(async (prompt) => (await generateText(await clerk(r, prompt))).text)
    return (await Promise.all(work)).join(' ')
  })
  await r.send('Go', both)
  resolve(undefined)
  await Promise.allSettled(work)
  expect([(await r.answer([true], both)).text, r.ran]).toEqual(['paid 1! paid 2!!', [1, 2]])
})

test.each([
  ['an answer', (r, tools) => r.answer([true], tools)],
  ['a new message', (r, tools) => r.send('Stop', tools)],
])('a paused sub-agent’s messages are erased after %s', async (_, next) => {
  const r = rig(turns, [overOne])
  const one = job(async () => (await generateText(await clerk(r, '2'))).text)
  await r.send('Go', one)
  const [{ key, value }] = await remembered(r)
  expect(value).toContain('amount')
  await next(r, one)
  expect([await remembered(r), (await r.gate.store.get(key)).value]).toEqual([[], '{"format":1}'])
})

/** A tool that has one clerk for each amount that `order` gives, all at once, and reports what each said. */
function clerks(r, order) {
  const clerk = async (prompt) => (await generateText(await withGate(r.gate, { ...r.settings, prompt }))).text
  const execute = async () => {
    const prompts = order()
    const said = await Promise.allSettled(prompts.map(clerk))
    return Object.fromEntries(prompts.map((prompt, at) => [prompt, said[at].value]))
  }
  return { tools: { batch: tool({ inputSchema: z.object({}), execute }) } }
}

const clerkModel = ({ told }) => {
  if (told === 'Go') return { calls: [{ name: 'batch' }] }
  return /^\d/.test(told) ? pay(Number.parseInt(told, 10)) : told
}

test('sub-agents of one name that start in another order on resume each go on with their own task', async () => {
  const r = rig(clerkModel, [asker])
  const prompts = ['1', '2']
  const settings = clerks(r, () => prompts.reverse())
  await r.send('Go', settings)
  for await (const { id, toolUse } of r.gate.pending()) {
    await r.gate.decide(id, { response: toolUse.input.amount === 1, by: 'lead' })
  }
  const { text } = await r.answer([], settings)
  expect(JSON.parse(text)).toEqual({ 1: 'paid 1', 2: expect.stringMatching(/^CONFIRMATION_FAILED/) })
  expect(r.ran).toEqual([1])
})

test.each([
  ['asks again', '1, at a later time'],
  ['answers without the call', 'Nothing to pay'],
])('a sub-agent that is given other input on resume, and %s, fails the resume', async (_, later) => {
  const r = rig(clerkModel, [asker])
  const prompts = ['1', later]
  const settings = clerks(r, () => [prompts.shift()])
  await r.send('Go', settings)
  await expect(r.answer([true], settings)).rejects.toThrow(/"agent" was given other input than before/)
  expect(r.ran).toEqual([])
})

test("a store failure that the tool swallows does not cost its sub-agent's yes", async () => {
  const base = memoryStore()
  let isDown = false
  const get = (key) => (isDown && key.startsWith('sub-agents/') ? Promise.reject(new Error('reset')) : base.get(key))
  const store = { get, list: (query) => base.list(query), put: (...args) => base.put(...args) }
  const r = rig(clerkModel, [asker], {}, { store })
  const settings = clerks(r, () => ['1'])
  await r.send('Go', settings)
  isDown = true
  await expect(r.answer([true], settings)).rejects.toMatchObject({ code: 'store_failed' })
  isDown = false
  expect([(await r.answer([], settings)).text, r.ran]).toEqual(['{"1":"paid 1"}', [1]])
})
