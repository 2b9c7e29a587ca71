// What an approver is offered for a tool with a Zod schema, and where a host's list of tools would not tell.
import { Agent, toolNamespace, Usage } from '@openai/agents'
import { confirm } from '@reins/core'
import { BeforeToolCallEvent, tool as strandsTool } from '@strands-agents/sdk'
import { jsonSchema } from 'ai'
import { createMiddleware, humanInTheLoopMiddleware, tool as langchainTool } from 'langchain'
import { describe, expect, test } from 'vitest'
import { z } from 'zod'
import * as aiSdk from './ai-sdk/rig.ts'
import * as bedrock from './bedrock/rig.ts'
import * as langchain from './langchain/rig.ts'
import * as openai from './openai-agents/rig.ts'
import * as strands from './strands/rig.ts'

const PAYMENT = z.object({ amount: z.number() })
const PAYMENT_JSON = { type: 'object', properties: { amount: { type: 'number' } }, required: ['amount'] }
const WITHOUT_JSON_FORM = z.object({ at: z.date() })

const pendingIn = async (gate) => (await gate.inbox.list({ status: 'pending' })).calls[0]

async function editAsOffered(gate) {
  const { approval, inputSchema, whyNoEdit } = await pendingIn(gate)
  expect(inputSchema).toMatchObject(PAYMENT_JSON)
  expect(whyNoEdit).toBeUndefined()
  await gate.decide(approval.id, { response: true, by: 'approver', input: { amount: 2 } })
}

test('Bedrock: a Zod tool', async () => {
  const { agent, gate, tool, ran } = bedrock.rigFor(false)([bedrock.calls(bedrock.pay(1)), 'Done.'], [bedrock.asker])
  const tools = [tool('pay', undefined, PAYMENT)]
  await agent({ tools }).invoke('Go')
  await editAsOffered(gate())
  await agent({ tools }).invoke([])
  expect(ran).toEqual([['pay', { amount: 2 }]])
})

describe('Strands', () => {
  test('a Zod tool', async () => {
    const { build, paid } = strands.rig([strands.pay(1), 'Done.'])
    const agent = build([strands.asker])
    await agent.invoke('Go')
    await editAsOffered(agent.gate)
    await agent.invoke([])
    expect(paid).toEqual([2])
  })

  test('a tool that a hook has swapped in', async () => {
    const { build, payTool } = strands.rig([strands.pay(1)])
    const listed = strandsTool({ name: 'pay', description: 'Any.', inputSchema: z.object({}), callback: () => '' })
    const agent = build([strands.asker], { tools: [listed] })
    agent.addHook(BeforeToolCallEvent, (event) => {
      event.selectedTool = payTool
    })
    await agent.invoke('Go')
    await editAsOffered(agent.gate)
  })
})

describe('AI SDK', () => {
  test.each([
    ['a Zod tool', {}],
    ['a tool whose schema is a promise', { inputSchema: jsonSchema(async () => PAYMENT_JSON) }],
  ])('%s, after its own approval', async (_, payTool) => {
    const { gate, send, answer, ran } = aiSdk.rig([aiSdk.pay(1), 'Done.'], [aiSdk.asker], payTool)
    const more = { toolApproval: { pay: 'user-approval' } }
    await send('Go', more)
    await answer([true], more)
    await editAsOffered(gate)
    await answer([], more)
    expect(ran).toEqual([2])
  })
})

describe('LangChain', () => {
  const turns = [langchain.calls(1), 'Done.']

  test('a Zod tool beside one with no JSON form', async () => {
    const plan = langchainTool(() => '', { name: 'plan', description: 'Plans.', schema: WITHOUT_JSON_FORM })
    const onlyPay = createMiddleware({
      name: 'only-pay',
      wrapModelCall: (request, handler) => handler({ ...request, tools: request.tools.slice(0, 1) }),
    })
    const more = ({ pay, reins }) => ({ tools: [pay, plan], middleware: [reins, onlyPay] })
    const { gate, send, resume, ran } = langchain.build(turns, [langchain.asker], { more })
    await send()
    await editAsOffered(gate)
    await resume({})
    expect(ran).toEqual([2])
  })

  test("a call that is first judged after LangChain's own pause", async () => {
    const more = ({ reins }) => ({ middleware: [humanInTheLoopMiddleware({ interruptOn: { pay: true } }), reins] })
    const { gate, send, resume } = langchain.build(turns, [langchain.asker], { more })
    await send()
    await resume({ decisions: [{ type: 'approve' }] })
    await editAsOffered(gate)
  })
})

describe('OpenAI Agents', () => {
  test('a Zod tool', async () => {
    const { gate, run, answer, pay, ran } = openai.rig(
      [openai.call('pay', { amount: 1 }), 'Done.'],
      [openai.asking('pay')],
    )
    const build = () => new Agent({ name: 'main', tools: [pay()] })
    const paused = await run(build(), 'Go')
    await editAsOffered(gate)
    await answer(paused, build(), [])
    expect(ran).toEqual([{ amount: 2 }])
  })

  test.each(['bank', undefined])('one of two tools with the same name, in the namespace %s', async (namespace) => {
    const { gate, run, pay } = openai.rig([], [{ name: 'asker', beforeToolCall: () => confirm('Sure?') }])
    const item = { type: 'function_call', callId: 'c', name: 'pay', namespace, arguments: '{"amount":1}' }
    const model = { getResponse: async () => ({ usage: new Usage(), output: [item] }) }
    const within = (name, tool) => (name ? toolNamespace({ name, description: name, tools: [tool] }) : [tool])
    const tools = [...within('shop', pay({ parameters: z.object({ sku: z.string() }) })), ...within(namespace, pay())]
    await run(new Agent({ name: 'main', model, tools }), 'Go')
    await editAsOffered(gate)
  })

  test('a handoff, which only an inline question can hold, takes no edit', async () => {
    let report: unknown
    const ask = async () => {
      report = await pendingIn(gate)
      return true
    }
    const inline = { name: 'asker', beforeToolCall: () => confirm('Hand over?', { ask }) }
    const { gate, run } = openai.rig([openai.call('transfer_to_clerk'), 'Hello'], [inline])
    await run(new Agent({ name: 'desk', handoffs: [new Agent({ name: 'clerk' })] }), 'Go')
    expect(report).toMatchObject({ inputSchema: undefined, whyNoEdit: expect.stringMatching(/no schema check/) })
  })
})
