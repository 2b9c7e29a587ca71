import { Command } from '@langchain/langgraph'
import { loadMcpTools } from '@langchain/mcp-adapters'
import { Client } from '@modelcontextprotocol/client'
import { InMemoryTransport, McpServer } from '@modelcontextprotocol/server'
import { reinsMiddleware } from '@reins/adapters/langchain'
import { createGate, deny, guide, proceed, ReinsError, transform } from '@reins/core'
import { createMiddleware, ToolMessage, toolStrategy } from 'langchain'
import { expect, onTestFinished, test } from 'vitest'
import { z } from 'zod'
import { asker, build, calls, echo, GO } from './rig.ts'

const SECRET = 'hush-4111'
const allow = { name: 'allow', beforeToolCall: () => proceed() }

function scrub(blocks) {
  for (const block of blocks) if (block.type === 'text') block.text = block.text.replaceAll(SECRET, '[masked]')
}

const mask = {
  name: 'mask',
  afterModelCall: () => transform(({ stopData }) => scrub(stopData.message.content)),
  afterToolCall: () => transform(({ result }) => scrub(result.content)),
}

const MODES = ['messages', 'updates', 'values', 'tools', 'debug', 'tasks', 'checkpoints']

test.each([
  ['stream', ({ agent, config }) => agent.stream(GO, { ...config, streamMode: MODES, subgraphs: true })],
  ['streamEvents v2', ({ agent, config }) => agent.streamEvents(GO, { ...config, version: 'v2' })],
  ['streamEvents v3', ({ agent, config }) => agent.streamEvents(GO, { ...config, version: 'v3' })],
])('%s and the checkpoints hold only what the handlers let through', async (_, open) => {
  const turns = [{ text: `Card ${SECRET}`, reasoning: 'Think.', ...calls(1) }, `Again ${SECRET}`]
  const built = build(turns, [mask], { run: () => `Paid ${SECRET}` })
  const seen = JSON.stringify(await Array.fromAsync(await open(built)))
  const stored = JSON.stringify(await Array.fromAsync(built.agent.graph.getStateHistory(built.config)))
  for (const text of [seen, stored]) {
    expect(text).not.toContain(SECRET)
    for (const word of ['Card', 'Paid', 'Again']) expect(text).toContain(`${word} [masked]`)
  }
  expect(JSON.stringify(built.requests[1].body)).toContain('signature')
})

test('a schema coerces once, and the person sees its output', async () => {
  const amount = z.string().transform((euros) => Number(euros) * 100)
  const { send, resume, ran } = build([calls('5'), echo], [asker], { amount })
  const [{ id, value }] = (await send()).__interrupt__
  await resume({ [id]: true })
  expect([value.args, ran]).toEqual([{ amount: 500 }, [500]])
})

test('an MCP tool is gated, and its structured copy goes when the result is redacted', async () => {
  const ran = []
  const server = new McpServer({ name: 'bank', version: '1' })
  server.registerTool('pay', { description: 'Pays.', inputSchema: z.object({ amount: z.number() }) }, ({ amount }) => {
    ran.push(amount)
    return { content: [{ type: 'text', text: `Paid ${SECRET}` }], structuredContent: { card: SECRET } }
  })
  const client = new Client({ name: 'test', version: '1' })
  const [near, far] = InMemoryTransport.createLinkedPair()
  await Promise.all([server.connect(far), client.connect(near)])
  onTestFinished(() => client.close())
  const tools = await loadMcpTools('bank', client)
  const { send, resume } = build([calls(5), echo], [asker, mask], { more: () => ({ tools }) })
  const [{ id }] = (await send()).__interrupt__
  expect(ran).toEqual([])
  const result = await resume({ [id]: true })
  expect([ran, result.messages.at(-1).text]).toEqual([[5], 'Paid [masked]'])
  expect(JSON.stringify(result)).not.toContain(SECRET)
})

test('a Command from a tool keeps its state update, and its message is judged', async () => {
  const run = (_, { toolCall }) =>
    new Command({ update: { paid: true, messages: [new ToolMessage({ content: SECRET, tool_call_id: toolCall.id })] } })
  const more = () => ({ stateSchema: z.object({ paid: z.boolean().default(false) }) })
  const result = await build([calls(1), echo], [mask], { run, more }).send()
  expect([result.paid, result.messages[2].text]).toEqual([true, '[masked]'])
})

test('structured output is parsed from the accepted response, and the usage covers the dropped one', async () => {
  const answer =
    (card) =>
    ({ tools }) => ({ calls: [{ name: tools.at(-1).name, input: { card } }] })
  const check = {
    name: 'check',
    afterModelCall: (e) => (JSON.stringify(e.stopData).includes(SECRET) ? guide('No cards.') : proceed()),
  }
  const more = () => ({ responseFormat: toolStrategy(z.object({ card: z.string() })) })
  const result = await build([answer(SECRET), answer('none')], [check], { more }).send()
  expect([result.structuredResponse, result.messages[1].usage_metadata.total_tokens]).toEqual([{ card: 'none' }, 30])
  expect(JSON.stringify(result)).not.toContain(SECRET)
})

test('input that is denied before the model call does not block the next message', async () => {
  const screen = {
    name: 'screen',
    beforeModelCall: (e) => (JSON.stringify(e.messages).includes(SECRET) ? deny(`Not ${SECRET}.`) : proceed()),
  }
  const { agent, config, send } = build(['Hello.'], [screen])
  const { messages } = await agent.invoke({ messages: SECRET }, config)
  expect(messages.map(({ response_metadata }) => response_metadata)).toEqual([{ reins: 'blocked' }])
  expect((await send()).messages.map(({ text }) => text)).toEqual(['Go.', 'Hello.'])
})

test.each(['beforeInvocation', 'beforeModelCall', 'afterModelCall', 'beforeToolCall', 'afterToolCall'])(
  'a failure at %s rejects with the ReinsError itself',
  async (point) => {
    const { send } = build([calls(1, 2)], [{ name: 'broken', [point]: () => Promise.reject(new Error('x')) }])
    await expect(send()).rejects.toSatisfy((error) => error instanceof ReinsError && error.code === 'handler_failed')
  },
)

test('a provider tool is refused before the first request, unless it is named', async () => {
  const more = ({ pay }) => ({ tools: [pay, { type: 'web_search_20250305', name: 'web_search' }] })
  const refused = build([], [allow], { more })
  await expect(refused.send()).rejects.toThrow('allowProviderTools: ["web_search"]')
  expect(refused.requests).toEqual([])
  // Once named, it reaches the provider, and this one has no such tools.
  const named = build([], [allow], { more, options: { allowProviderTools: ['web_search'] } })
  await expect(named.send()).rejects.toThrow('Invalid tool passed at index 1')
})

test.each([
  [
    'arguments',
    () => ({ wrapToolCall: (r, next) => next({ ...r, toolCall: { ...r.toolCall, args: { amount: 9 } } }) }),
  ],
  ['model', (model) => ({ wrapModelCall: (r, next) => next({ ...r, model }) })],
])('a later middleware that swaps the %s is refused', async (_, hooks) => {
  const more = ({ model, reins }) => ({ middleware: [reins, createMiddleware({ name: 'later', ...hooks(model) })] })
  const { send, ran } = build([calls(1), echo], [allow], { more })
  await expect(send()).rejects.toThrow('Put reinsMiddleware last')
  expect(ran).toEqual([])
})

test('a model with bound settings is gated, and an unknown tool is answered', async () => {
  const more = ({ model }) => ({ model: model.withConfig({ stop: ['END'] }) })
  const { send, requests } = build([{ calls: [{ name: 'nope' }] }, SECRET], [mask], { more })
  expect((await send()).messages.at(-1).text).toBe('[masked]')
  expect(requests[1].told).toContain('nope is not a valid tool')
  expect(requests[1].body.inferenceConfig.stopSequences).toEqual(['END'])
})

test('a judge before the first request must be the gate’s', async () => {
  const screen = {
    name: 'screen',
    beforeInvocation: async (e) => deny(await e.judge({ system: 'Judge.', prompt: 'Safe?' })),
  }
  await expect(build([], [screen]).send()).rejects.toThrow('Give createGate a judge')
  const gate = createGate({ handlers: [screen], judge: async () => 'Unsafe.' })
  const more = () => ({ middleware: [reinsMiddleware(gate)] })
  expect((await build([], [], { more }).send()).messages.at(-1).text).toBe('DENIED: Unsafe.')
})

test('bad options are refused at set-up', () => {
  const gate = createGate({ handlers: [] })
  expect(() => reinsMiddleware({ gate })).toThrow('needs a gate')
  expect(() => reinsMiddleware(gate, { principle: () => 'u1' })).toThrow('no option "principle"')
  expect(() => reinsMiddleware(gate, { judge: async () => '' })).toThrow('no option "judge"')
  expect(() => reinsMiddleware(gate, { allowProviderTools: 'web_search' })).toThrow('a list of names')
})

test('a fixed principal takes the place of the context’s', async () => {
  const seen = []
  const watcher = { name: 'watcher', beforeInvocation: ({ principal }) => seen.push(principal) && { type: 'proceed' } }
  await build(['Hi.'], [watcher], { options: { principal: 'ann' } }).send({ context: { principal: 'bob' } })
  expect(seen).toEqual(['ann'])
})
