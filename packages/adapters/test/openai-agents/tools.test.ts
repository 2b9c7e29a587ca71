import { fileURLToPath } from 'node:url'
import {
  Agent,
  MCPServerStdio,
  MemorySession,
  Runner,
  RunState,
  toolNamespace,
  Usage,
  webSearchTool,
} from '@openai/agents'
import { gatedRunner } from '@reins/adapters/openai-agents'
import { createGate, deny, proceed, transform } from '@reins/core'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { z } from 'zod'
import { asking, call, echo, rig } from './rig.ts'

const agentWith = (...tools) => new Agent({ name: 'main', tools })
const setAmount = (amount) => ({
  name: 'set',
  beforeToolCall: () => transform((event) => void Object.assign(event.toolUse.input, { amount })),
})

describe.each([false, true])('streaming: %s', (stream) => {
  test('the item shows the arguments after Zod, and a default is drawn once', async () => {
    const { run, answer, pay, ran, requests } = rig([call('pay', { amount: '5' }), echo], [asking('pay')], { stream })
    const parameters = z.object({ amount: z.coerce.number(), key: z.string().default(() => crypto.randomUUID()) })
    const build = () => agentWith(pay({ parameters }))
    const paused = await run(build(), 'Go')
    const shown = JSON.parse(paused.interruptions[0].arguments)
    expect(shown).toEqual({ amount: 5, key: expect.any(String) })
    expect((await answer(paused, build(), [true])).finalOutput).toBe('paid')
    expect(ran).toEqual([shown])
    expect(JSON.stringify(requests[1].body.input)).not.toMatch(/reins|WAITING/)
  })

  test('a rejection message reaches the model, and a placeholder is never the final output', async () => {
    const { run, answer, pay, ran } = rig([call('pay', { amount: 1 })], [setAmount(2), asking('pay')], { stream })
    const build = () => new Agent({ name: 'main', tools: [pay()], toolUseBehavior: 'stop_on_first_tool' })
    const result = await answer(await run(build(), 'Go'), build(), ['too much'])
    expect(result.finalOutput).toMatch(/^CONFIRMATION_FAILED.*too much/)
    expect(ran).toEqual([])
  })

  test('a tool’s own needsApproval is asked first, and does not answer the gate', async () => {
    const { run, runner, answer, pay, ran } = rig([call('pay', { amount: 1 }), echo], [asking('pay')], { stream })
    const build = () => agentWith(pay({ needsApproval: async (_, { amount }) => amount > 0 }))
    const own = await run(build(), 'Go')
    expect([own.interruptions.length, await runner.approvals(own.state)]).toEqual([1, []])
    const gated = await answer(own, build(), [true])
    expect([(await runner.approvals(gated.state)).length, ran]).toEqual([1, []])
    await answer(gated, build(), [true])
    expect(ran).toEqual([{ amount: 1 }])
  })

  test('a pause that gate.decide answered in part can be saved, and answered on its items', async () => {
    const turns = [{ calls: [1, 2, 3].map((amount) => ({ name: 'pay', input: { amount } })) }, echo]
    const { run, runner, gate, answer, pay, ran } = rig(turns, [asking('pay')], { stream })
    const session = new MemorySession()
    const three = await run(agentWith(pay()), 'Go', { session })
    await gate.decide((await runner.approvals(three.state))[1].approval.id, { response: true, by: 'lead' })
    const two = await answer(three, agentWith(pay()), [], { session })
    const same = await answer(two, agentWith(pay()), [], { session })
    expect([same.interruptions, ran]).toMatchObject([[{ name: 'pay' }, { name: 'pay' }], [{ amount: 2 }]])
    const one = await answer(same, agentWith(pay()), [undefined, 'no'], { session })
    const result = await answer(one, agentWith(pay()), [true], { session })
    expect(ran).toEqual([{ amount: 2 }, { amount: 1 }])
    expect(result.finalOutput).toContain('CONFIRMATION_FAILED')
    expect((await session.getItems()).filter(({ type }) => type.startsWith('function_call'))).toHaveLength(6)
  })

  test('a handler’s failure rejects with its own error', async () => {
    const broken = { name: 'broken', beforeToolCall: () => Promise.reject(new Error('down')) }
    const { run, pay, ran } = rig([call('pay', { amount: 1 })], [broken], { stream })
    await expect(run(agentWith(pay()), 'Go')).rejects.toMatchObject({ name: 'ReinsError', code: 'handler_failed' })
    expect(ran).toEqual([])
  })

  test('input denied before the model call is not stored', async () => {
    const { run } = rig([], [{ name: 'no', beforeModelCall: () => deny('no') }], { stream })
    const session = new MemorySession()
    expect((await run(agentWith(), 'Bad', { session })).finalOutput).toBe('DENIED: no')
    expect(await session.getItems()).toEqual([])
  })
})

test('MCP tools pause, resume from text and have their results judged', async () => {
  const path = fileURLToPath(new URL('mcp-server.mjs', import.meta.url))
  const server = new MCPServerStdio({ name: 'files', command: process.execPath, args: [path] })
  await server.connect()
  onTestFinished(() => server.close())
  const redact = {
    name: 'redact',
    afterToolCall: () =>
      transform(({ result }) => {
        for (const block of result.content) block.text = block.text.replace('SECRET', '***')
      }),
  }
  const turns = [call('erase', { path: 'a' }), call('erase', { path: 'b' }), echo]
  const { run, answer } = rig(turns, [asking('erase'), redact])
  const build = () => new Agent({ name: 'main', mcpServers: [server] })
  const second = await answer(await run(build(), 'Go'), build(), ['no'])
  expect((await answer(second, build(), [true])).finalOutput).toBe('run 1 erased b for ***')
}, 15_000)

test('a Zod transform is applied once', async () => {
  const parameters = z.object({ amount: z.number().overwrite((euros) => euros * 100) })
  const { run, runner, answer, pay, ran } = rig([call('pay', { amount: 2 }), echo], [asking('pay')])
  const paused = await run(agentWith(pay({ parameters })), 'Go')
  expect((await runner.approvals(paused.state))[0].approval.toolUse.input).toEqual({ amount: 200 })
  await answer(paused, agentWith(pay({ parameters })), [true])
  expect(ran).toEqual([{ amount: 200 }])
})

test('a call does not run if its schema would change what was approved', async () => {
  const parameters = z.object({ amount: z.number().overwrite((euros) => euros * 100) })
  const { run, answer, pay, ran } = rig([call('pay', { amount: 2 }), echo], [setAmount(7), asking('pay')])
  const result = await answer(await run(agentWith(pay({ parameters })), 'Go'), agentWith(pay({ parameters })), [true])
  expect([result.finalOutput, ran]).toEqual([expect.stringContaining('did not run'), []])
})

describe('a namespaced tool', () => {
  const item = { type: 'function_call', callId: 'c', name: 'pay', namespace: 'bank', arguments: '{"amount":1}' }
  const model = { getResponse: async () => ({ usage: new Usage(), output: [item] }) }
  const agentIn = (namespaces, pay) => {
    const tools = namespaces.flatMap((name) => toolNamespace({ name, description: name, tools: [pay()] }))
    return new Agent({ name: 'main', model, tools, toolUseBehavior: 'stop_on_first_tool' })
  }

  test('is judged and listed under its full name', async () => {
    const seen = []
    const beforeToolCall = ({ toolUse, tools }) =>
      seen.push(
        toolUse.name,
        tools.map(({ name }) => name),
      ) && deny('no')
    const { run, pay, ran } = rig([], [{ name: 'watch', beforeToolCall }])
    const result = await run(agentIn(['bank', 'shop'], pay), 'Go')
    expect([result.finalOutput, seen, ran]).toEqual(['DENIED: no', ['bank.pay', ['bank.pay', 'shop.pay']], []])
  })

  const answeringWith = (named) => ({
    getResponse: vi.fn(async () => ({
      usage: new Usage(),
      output: [{ ...item, callId: crypto.randomUUID(), namespace: undefined, ...named }],
    })),
  })

  test.each([
    ['shop.pay', { name: 'pay', namespace: 'shop' }],
    ['pay', { name: 'pay' }],
    ['look', { name: 'look', namespace: 'look' }],
    ['bank.look', { name: 'look', namespace: 'bank' }],
    ['bank.transfer_to_clerk', { name: 'transfer_to_clerk', namespace: 'bank' }],
  ])('is not found as %s, and a model that keeps trying is stopped', async (_, named) => {
    const { run, pay, ran } = rig([], [asking('none')])
    const model = answeringWith(named)
    const tools = [...agentIn(['bank'], pay).tools, pay({ name: 'look' })]
    const agent = new Agent({ name: 'main', model, tools, handoffs: [new Agent({ name: 'clerk' })] })
    const { finalOutput } = await run(agent, 'Go', { toolNotFoundBehavior: 'return_error_to_model' })
    expect([finalOutput, model.getResponse.mock.calls.length, ran]).toEqual([expect.stringMatching(/8 turns/), 8, []])
  })

  test('that is deferred counts as blocked until tool search has loaded it', async () => {
    const { run, pay, ran } = rig([], [asking('none')])
    const tools = toolNamespace({ name: 'bank', description: 'bank', tools: [pay({ deferLoading: true })] })
    const runOn = (model) =>
      run(new Agent({ name: 'main', model, tools }), 'Go', { toolNotFoundBehavior: 'return_error_to_model' })
    const { getResponse } = answeringWith({ namespace: 'bank' })
    expect([(await runOn({ getResponse })).finalOutput, ran]).toEqual([expect.stringMatching(/8 turns/), []])

    const loaded = [{ type: 'tool_reference', functionName: 'pay', namespace: 'bank' }]
    async function afterSearch() {
      const { usage, output } = await getResponse()
      return { usage, output: [{ type: 'tool_search_output', status: 'completed', tools: loaded }, ...output] }
    }
    await expect(runOn({ getResponse: afterSearch })).rejects.toThrow('Max turns')
    expect(ran).toHaveLength(10)
  })

  test('can be called by its full name, and then waits for its approval', async () => {
    const { run, answer, pay, ran } = rig([], [asking('bank.pay')])
    const build = () => agentIn(['bank', 'shop'], pay).clone({ model: answeringWith({ name: 'bank.pay' }) })
    const paused = await run(build(), 'Go')
    expect(ran).toEqual([])
    expect([(await answer(paused, build(), [true])).finalOutput, ran]).toEqual(['paid', [{ amount: 1 }]])
  })

  test('that is gone on resume is not mistaken for its namesake in another namespace', async () => {
    const { run, runner, pay, ran } = rig([], [asking('bank.pay')])
    const text = (await run(agentIn(['bank', 'shop'], pay), 'Go')).state.toString()
    const agent = agentIn(['shop'], pay)
    const state = await runner.restore(agent, text)
    state.approve(state.getInterruptions()[0])
    expect([(await run(agent, state)).finalOutput, ran]).toEqual([
      expect.stringContaining('Unknown tool "bank.pay"'),
      [],
    ])
  })
})

test('a state resumes in memory, and history given as input has its open calls closed', async () => {
  const turns = [call('pay', { amount: 1 }), call('pay', { amount: 2 }), echo]
  const { run, gate, pay, ran } = rig(turns, [asking('pay')], { sessionId: ({ id }) => id })
  const [agent, context] = [agentWith(pay()), { id: 's' }]
  const first = await run(agent, 'Go', { context })
  first.state.approve(first.interruptions[0])
  const second = await run(agent, first.state)
  const history = [...second.history, second.interruptions[0].rawItem, { role: 'user', content: 'Stop' }]
  expect((await run(agent, history, { context })).finalOutput).toMatch(/^CANCELLED.*\nStop$/)
  expect([ran, await Array.fromAsync(gate.pending())]).toEqual([[{ amount: 1 }], []])
})

test('what a gate cannot honour is refused, and nothing runs', async () => {
  const { run, pay, ran } = rig([call('pay', { amount: 1 })], [asking('pay')])
  const agent = agentWith(pay())
  const text = (await run(agent, 'Go')).state.toString()
  const resume = async (change, from = text) => {
    const state = await RunState.fromString(agent, from)
    change(state, state.getInterruptions()[0])
    return run(agent, state)
  }
  await expect(resume((state, item) => state.approve(item, { alwaysApprove: true }))).rejects.toThrow('alwaysApprove')
  await expect(resume((state) => state.addInput('More'))).rejects.toThrow('addInput')
  const unmarked = text.replaceAll('"reins":', '"other":')
  await expect(resume((state, item) => state.approve(item), unmarked)).rejects.toThrow('gated run')
  await expect(run(agent, 'Go', { previousResponseId: 'resp_1' })).rejects.toThrow('Use a session')
  expect(() => gatedRunner(createGate({ handlers: [] }), { principle: 'u' } as never)).toThrow('"principle"')
  expect(ran).toEqual([])
})

test('hosted tools are refused unless named, behind a handoff too', async () => {
  const agent = new Agent({ name: 'main', handoffs: [new Agent({ name: 'web', tools: [webSearchTool()] })] })
  await expect(rig([], [asking('pay')]).run(agent, 'Go')).rejects.toThrow(/"web_search" of agent "web"/)
  const allowed = rig(['Hi'], [asking('pay')], { allowProviderTools: ['web_search'] })
  expect((await allowed.run(agent, 'Go')).finalOutput).toBe('Hi')
})

test('a blocked agent with a structured output rejects with the message', async () => {
  const { run } = rig([], [{ name: 'no', beforeInvocation: () => deny('no') }])
  const agent = new Agent({ name: 'main', outputType: z.object({ sum: z.number() }) })
  await expect(run(agent, 'Go')).rejects.toMatchObject({ refusal: 'DENIED: no' })
})

test('an agent is as it was outside a gated run', async () => {
  const turns = [call('pay', { amount: 1 }), echo, call('pay', { amount: 2 }), echo]
  const { run, pay, ran, modelProvider } = rig(turns, [{ name: 'no', beforeToolCall: () => deny('no') }])
  const model = await modelProvider.getModel('m')
  const agent = new Agent({ name: 'main', model, tools: [pay()] })
  expect((await run(agent, 'Go')).lastAgent).toBe(agent)
  await new Runner({ tracingDisabled: true }).run(agent, 'Go')
  expect([ran, agent.model === model]).toEqual([[{ amount: 2 }], true])
})

test('a request that a handler edits keeps its reasoning, images and system messages', async () => {
  const rewrite = {
    name: 'rewrite',
    beforeModelCall: () =>
      transform(({ messages }) => {
        for (const block of messages[0].content) if (block.text === 'Go') block.text = 'Start'
      }),
  }
  const image = { type: 'input_image', image: 'data:image/png;base64,AAAA' }
  const input = [
    { role: 'system', content: 'Be brief' },
    { role: 'user', content: [{ type: 'input_text', text: 'Go' }, image] },
  ]
  const sent = async (handler) => {
    const { run, pay, requests } = rig(
      [{ reasoning: 'Hm', text: 'Paying', ...call('pay', { amount: 1 }) }, echo],
      [handler],
    )
    await run(agentWith(pay()), input)
    return JSON.stringify(requests[1].body.input).replace(/_[\da-f]{32}/g, '')
  }
  const plain = await sent({ name: 'plain', beforeModelCall: () => proceed() })
  expect(JSON.parse(await sent(rewrite))).toEqual(JSON.parse(plain.replace('"Go"', '"Start"')))
})
