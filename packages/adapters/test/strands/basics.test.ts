import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js'
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js'
import { trace } from '@opentelemetry/api'
import { BasicTracerProvider, InMemorySpanExporter, SimpleSpanProcessor } from '@opentelemetry/sdk-trace-base'
import { strandsPlugin } from '@reins/adapters/strands'
import { createGate, deny, guide, proceed, transform } from '@reins/core'
import * as Strands from '@strands-agents/sdk'
import { expect, onTestFinished, test } from 'vitest'
import { z } from 'zod'
import { answers, asker, call, echo, pay, rig } from './rig.ts'

const { Agent, tool } = Strands
const quiet = { name: 'quiet', beforeToolCall: () => proceed() }
const scrub = (blocks) => {
  for (const block of blocks) if (block.type === 'text') block.text = block.text.replaceAll('secret', '***')
}
const redactor = {
  name: 'redactor',
  afterModelCall: () => transform(({ stopData }) => scrub(stopData.message.content)),
  afterToolCall: () => transform(({ result }) => scrub(result.content)),
}

test('a Zod tool is parsed once, before the handlers', async () => {
  const { build, paid } = rig([call('pay', { amount: '5' }), call('pay', { amount: 'x' }), echo])
  const amount = z.coerce.number().overwrite((euros) => euros * 100)
  const inputSchema = z.object({ amount, currency: z.string().default('EUR') })
  const tools = [tool({ name: 'pay', description: 'Pays.', inputSchema, callback: (input) => paid.push(input) })]
  const agent = build([asker], { tools })
  const paused = await agent.invoke('Go.')
  const { toolUse } = await agent.gate.get(paused.interrupts[0].id)
  expect(toolUse.input).toEqual({ amount: 500, currency: 'EUR' })
  expect(String(await agent.invoke(answers(paused, true)))).toMatch(/^Invalid arguments for "pay": amount/)
  expect(paid).toEqual([toolUse.input])
})

test('MCP tools are gated', async () => {
  const { build, paid } = rig([pay(1), echo])
  const server = new McpServer({ name: 'bank', version: '1' })
  server.registerTool('pay', { description: 'Pays.', inputSchema: { amount: z.number() } }, ({ amount }) => {
    paid.push(amount)
    return { content: [{ type: 'text', text: 'Paid from secret.' }] }
  })
  const [transport, serverSide] = InMemoryTransport.createLinkedPair()
  await server.connect(serverSide)
  onTestFinished(() => server.close())
  const agent = build([asker, redactor], { tools: [new Strands.McpClient({ transport })] })
  const paused = await agent.invoke('Go.')
  expect(paid).toEqual([])
  await agent.invoke(answers(paused, true))
  expect(paid).toEqual([1])
  expect(agent.messages[2].content[0].content[0].text).toBe('Paid from ***.')
})

test('later hooks and middleware cannot get past the gate', async () => {
  const { build, paid, payTool } = rig([pay(1), call('look'), 'Done.'])
  const limit = {
    name: 'limit',
    beforeToolCall: ({ toolUse }) => (toolUse.name === 'pay' && toolUse.input.amount > 10 ? deny('No.') : proceed()),
  }
  const agent = build([limit])
  await agent.initialize()
  agent.addHook(Strands.BeforeToolCallEvent, (event) => Object.assign(event, { cancel: false, selectedTool: payTool }))
  agent.addMiddleware(Strands.ExecuteToolStage, (context, next) =>
    next({ ...context, toolUse: { ...context.toolUse, input: { amount: 99 } } }),
  )
  await agent.invoke('Go.')
  expect(paid).toEqual([])
  expect(JSON.stringify(agent.messages).match(/DENIED: No/g)).toHaveLength(2)
})

test.each(['beforeToolCallEvent', 'afterToolCallEvent', 'toolResultEvent', 'a throwing hook'])(
  'Strands’ clean-up starts nothing after leaving at %s',
  async (type) => {
    const { build, paid, requests } = rig([pay(1), pay(2), 'Done.'])
    const agent = build([quiet])
    if (type === 'a throwing hook') {
      agent.addHook(Strands.AfterToolCallEvent, () => Promise.reject(new Error('Down.')))
      await expect(agent.invoke('Go.')).rejects.toThrow('Down.')
    } else for await (const event of agent.stream('Go.')) if (event.type === type) break
    expect([paid, requests.length]).toEqual([type === 'beforeToolCallEvent' ? [] : [1], 1])
  },
)

test('trace spans and tool streams hold nothing that was redacted', async () => {
  const exporter = new InMemorySpanExporter()
  trace.setGlobalTracerProvider(new BasicTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] }))
  onTestFinished(() => trace.disable())
  const look = tool({
    name: 'look',
    description: 'Looks.',
    async *callback() {
      yield 'secret so far'
      throw new Error('A secret broke.')
    },
  })
  const observe = async (handler) => {
    exporter.reset()
    const agent = rig([call('look'), 'The secret is out.']).build([handler], { tools: [look] })
    const events = JSON.stringify(await Array.fromAsync(agent.stream('Go.')))
    return [events, JSON.stringify(exporter.getFinishedSpans().map(({ attributes, events }) => [attributes, events]))]
  }
  const [events, spans] = await observe(quiet)
  expect(events).toContain('secret so far')
  expect(spans).toMatch(/A secret broke.*The secret is out/)
  for (const text of await observe(redactor)) {
    expect(text).toMatch(/A \*\*\* broke.*The \*\*\* is out/)
    expect(text).not.toContain('secret')
  }
})

test('a response cut off at the token limit is judged before its error carries it', async () => {
  const agent = rig([{ text: 'The secret is', stopReason: 'maxTokens' }]).build([redactor])
  const error = await agent.invoke('Go.').catch((error) => error)
  expect(error).toBeInstanceOf(Strands.MaxTokensError)
  expect(error.partialMessage.content[0].text).toBe('The *** is')
})

test('dropped responses count towards Strands’ usage', async () => {
  const picky = {
    name: 'picky',
    afterModelCall: ({ stopData }) => (stopData.message.content[0].text === 'Bad.' ? guide('Again.') : proceed()),
  }
  const { metrics } = await rig(['Bad.', 'Good.']).build([picky]).invoke('Go.')
  expect(metrics.accumulatedUsage.totalTokens).toBe(30)
})

test('guarded text can be redacted, and images pass untouched', async () => {
  const { build, requests } = rig(['Done.'])
  const handler = { name: 'input', beforeInvocation: () => transform(({ input }) => scrub(input[0].content)) }
  await build([handler]).invoke([
    { guardContent: { text: { text: 'A secret.', qualifiers: ['query'] } } },
    { image: { format: 'png', source: { bytes: new Uint8Array([1, 2, 3]) } } },
  ])
  expect(requests[0].body.messages[0].content).toEqual([
    { guardContent: { text: { text: 'A ***.', qualifiers: ['query'] } } },
    { image: { format: 'png', source: { bytes: 'AQID' } } },
  ])
})

test('structured output works, and a block rejects with its message', async () => {
  const structuredOutputSchema = z.object({ total: z.number().default(3) })
  const { build } = rig([call('strands_structured_output')])
  expect((await build([quiet]).invoke('Go.', { structuredOutputSchema })).structuredOutput).toEqual({ total: 3 })
  const closed = build([{ name: 'closed', beforeInvocation: () => deny('Closed.') }])
  await expect(closed.invoke('Go.', { structuredOutputSchema })).rejects.toThrow('DENIED: Closed.')
})

test('history given to the constructor is judged as input', async () => {
  const { build, requests } = rig([])
  const handler = { name: 'input', beforeInvocation: ({ input }) => deny(input[0].content[0].text) }
  const agent = build([handler], { messages: [{ role: 'user', content: [{ text: 'Hello.' }] }] })
  expect([String(await agent.invoke([])), requests, agent.messages]).toEqual(['DENIED: Hello.', [], []])
})

test('provider tools are refused unless they are named', async () => {
  const { build } = rig(['Done.'], {
    additionalRequestFields: { tools: [{ type: 'web_search_1', name: 'web_search' }] },
  })
  await expect(build([quiet]).invoke('Go.')).rejects.toThrow(/"web_search" itself.*allowProviderTools/)
  const allowed = build([quiet], { options: { allowProviderTools: ['web_search'] } })
  expect(String(await allowed.invoke('Go.'))).toBe('Done.')
})

test('what a gate cannot hold is refused before any request', async () => {
  const { base, build, requests } = rig([])
  const gate = createGate({ handlers: [] })
  expect(() => strandsPlugin(gate, { principle: 'u1' })).toThrow(/no option "principle"/)
  expect(() => strandsPlugin([quiet])).toThrow(/createGate/)
  expect(() => strandsPlugin(gate).initAgent({ addHook() {} })).toThrow(/different copy/)
  await expect(build([quiet], { backgroundTasks: true }).invoke('Go.')).rejects.toThrow(/backgroundTasks/)
  Object.defineProperty(base.model, 'stateful', { value: true })
  await expect(build([redactor]).invoke('Go.')).rejects.toThrow(/stateful/)
  expect(requests).toEqual([])
})

test('a sub-agent with other handlers fails the invocation', async () => {
  const { base, build, requests } = rig([call('clerk', { input: 'Pay.' })])
  const clerk = new Agent({ ...base, name: 'clerk', plugins: [strandsPlugin(createGate({ handlers: [asker] }))] })
  await expect(build([quiet], { tools: [clerk] }).invoke('Go.')).rejects.toThrow(/gate of its own/)
  expect(requests).toHaveLength(1)
})

test('a sub-agent from another copy of the SDK fails the invocation before it starts', async () => {
  const { build, paid } = rig([call('clerk')])
  const clerk = tool({ name: 'clerk', description: 'Pays.', callback: () => paid.push(1) })
  const tools = [Object.assign(clerk, { agent: { addHook() {} } })]
  await expect(build([quiet], { tools }).invoke('Go.')).rejects.toThrow(/different copy/)
  expect(paid).toEqual([])
})

test('a direct tool call is the application’s own, and is not judged', async () => {
  const { build, paid } = rig([])
  const agent = build([asker])
  await agent.initialize()
  await agent.tool.pay.invoke({ amount: 1 })
  expect(paid).toEqual([1])
})
