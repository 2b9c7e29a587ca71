import { createRequire } from 'node:module'
import { Agent, OpenAIProvider, Runner, tool } from '@openai/agents'
import { proceed } from '@reins/core'
import { expect, test } from 'vitest'
import { jsonLines, replayText, storyOf, user } from './logs.ts'

const { OpenAI } = createRequire(createRequire(import.meta.url).resolve('@openai/agents'))('openai')

const said = {
  type: 'message',
  id: 'm',
  role: 'assistant',
  status: 'completed',
  content: [{ type: 'output_text', text: 'Done.', annotations: [] }],
}
const paying = (amount) => ({
  type: 'function_call',
  id: `fc${amount}`,
  call_id: `c${amount}`,
  name: 'pay',
  arguments: `{"amount":${amount}}`,
})
const first = [
  { type: 'reasoning', id: 'rs', summary: [] },
  { type: 'web_search_call', id: 'ws', status: 'completed', action: { type: 'search', query: 'rates' } },
  { type: 'mcp_list_tools', id: 'ml', server_label: 'crm', tools: [] },
  { type: 'mcp_call', id: 'mc', server_label: 'crm', name: 'find', arguments: '{"who":"Ann"}', output: 'found' },
  paying(1),
  paying(2),
]
const lines = [
  '> Pay.',
  ...['web_search {"type":"search","query":"rates"}', '= ', 'find {"who":"Ann"}', '= found'],
  ...['pay {"amount":1}', 'pay {"amount":2}'],
]

test('the Agents SDK: its history, its RunState, and the items that it sends to the Responses API', async () => {
  const requests = []
  const fetch = async (_, { body }) => {
    requests.push(JSON.parse(body))
    return Response.json({ id: 'resp', object: 'response', output: requests.length === 1 ? first : [said] })
  }
  const openAIClient = new OpenAI({ apiKey: 'none', baseURL: 'http://127.0.0.1:1/v1', fetch })
  const pay = tool({
    name: 'pay',
    description: 'Pays.',
    parameters: { type: 'object', properties: { amount: { type: 'number' } } },
    strict: false,
    needsApproval: async (_, { amount }) => amount === 2,
    execute: async () => 'paid',
  })
  const agent = new Agent({ name: 'main', model: 'scripted', tools: [pay] })
  const runner = new Runner({ modelProvider: new OpenAIProvider({ openAIClient }), tracingDisabled: true })
  const { state, interruptions } = await runner.run(agent, 'Pay.')
  const expected = { lines: [...lines, '= paid'], problems: [] }
  expect(await storyOf(JSON.parse(state.toString()))).toMatchObject({ ...expected, unrun: ['pay {"amount":2}'] })

  state.reject(interruptions[0])
  const { history } = await runner.run(agent, state)
  for (const values of [[history], history, [{ items: history }]]) {
    expect(await storyOf(...values)).toMatchObject({ ...expected, conversations: 1, unrun: ['pay {"amount":2}'] })
  }
  // The SDK does not send an MCP tool's output back.
  expect(JSON.stringify(requests[1])).not.toContain('found')
  for (const sent of [requests[1], requests[1].input]) {
    expect(await storyOf(sent)).toMatchObject({ lines: expected.lines.with(4, '= '), unrun: ['pay {"amount":2}'] })
  }
  expect(await storyOf({ input: 'Pay.', output: first })).toMatchObject({ lines, problems: [] })
})

test("the Responses API's built-in tools, custom tools and MCP approvals", async () => {
  const asks = (id) => ({
    type: 'mcp_approval_request',
    id,
    server_label: 'crm',
    name: 'erase',
    arguments: `{"id":"${id}"}`,
  })
  const items = [
    user('Go.'),
    { type: 'shell_call', call_id: 's', action: { commands: ['ls'] } },
    { type: 'custom_tool_call', call_id: 'q', name: 'sql', input: 'select 1' },
    { type: 'shell_call_output', call_id: 's', output: 'a.txt' },
    { type: 'custom_tool_call_output', call_id: 'q', output: '1' },
    ...[asks('a'), asks('b')],
    { type: 'mcp_approval_response', approval_request_id: 'a', approve: true },
    { type: 'mcp_approval_response', approval_request_id: 'b', approve: false },
    { ...asks('a'), type: 'mcp_call', id: 'mc', approval_request_id: 'a', output: 'erased' },
  ]
  expect(await storyOf(items)).toMatchObject({
    lines: [
      '> Go.',
      'shell {"commands":["ls"]}',
      'sql {"input":"select 1"}',
      '= a.txt',
      '= 1',
      'erase {"id":"a"}',
      'erase {"id":"b"}',
      '= erased',
    ],
    unrun: ['erase {"id":"b"}'],
    problems: [],
  })
})

const anthropic = [
  user('Go.'),
  {
    role: 'assistant',
    content: [
      { type: 'thinking', thinking: 'Hm.', signature: 's' },
      { type: 'server_tool_use', id: 'w', name: 'web_fetch', input: { url: 'u' } },
      { type: 'web_fetch_tool_result', tool_use_id: 'w', content: { type: 'web_fetch_tool_result_error' } },
      { type: 'mcp_tool_use', id: 'm', server_name: 'crm', name: 'find', input: { who: 'Ann' } },
      { type: 'mcp_tool_result', tool_use_id: 'm', is_error: false, content: [{ type: 'text', text: 'found' }] },
      { type: 'tool_use', id: 't', name: 'pay', input: {} },
      { type: 'server_tool_use', id: 'b', name: 'bash_code_execution', input: { command: 'ls' } },
    ],
  },
  user([{ type: 'tool_result', tool_use_id: 't', content: 'paid' }]),
  {
    role: 'assistant',
    content: [{ type: 'bash_code_execution_tool_result', tool_use_id: 'b', content: { stdout: 'a' } }],
  },
]

test("Anthropic's server and MCP tools, also with a result in a later response", async () => {
  expect(await storyOf(anthropic)).toMatchObject({
    lines: [
      ...[
        '> Go.',
        'web_fetch {"url":"u"}',
        '! {"type":"web_fetch_tool_result_error"}',
        'find {"who":"Ann"}',
        '= found',
      ],
      ...['pay {}', 'bash_code_execution {"command":"ls"}', '= paid', '= {"stdout":"a"}'],
    ],
    problems: [],
  })
})

test('a call inside a response is judged without its own result, and with those before it', async () => {
  const seen = []
  const beforeToolCall = ({ messages }) => {
    seen.push(messages.flatMap(({ content }) => content.filter(({ type }) => type === 'toolResult')).length)
    return proceed()
  }
  await replayText(jsonLines(anthropic), { handlers: [{ name: 'watch', beforeToolCall }] })
  expect(seen).toEqual([0, 1, 2, 2])
})
