import {
  AIMessage,
  AIMessageChunk,
  HumanMessage,
  mapChatMessagesToStoredMessages,
  SystemMessage,
  ToolMessage,
} from '@langchain/core/messages'
import { proceed } from '@reins/core'
import { expect, test } from 'vitest'
import { fixture, jsonLines, replayText, story, storyOf } from './logs.ts'

const pay = (amount) => ({ id: `c${amount}`, name: 'pay', args: { amount } })
const raw = (amount) => ({
  id: `c${amount}`,
  type: 'function',
  function: { name: 'pay', arguments: `{"amount":${amount}}` },
})
const around = (response) => [
  new SystemMessage('Be kind.'),
  new HumanMessage('Pay.'),
  response,
  new ToolMessage({ tool_call_id: 'c1', content: 'paid 1' }),
  new ToolMessage({ tool_call_id: 'c2', content: 'No funds.', status: 'error' }),
  new AIMessage('Done.'),
]
const lines = ['> Pay.', 'pay {"amount":1}', 'pay {"amount":2}', '= paid 1', '! No funds.']
const tool_calls = [pay(1), pay(2)]

const RESPONSES = {
  'tool_calls alone': new AIMessage({ content: '', tool_calls }),
  'additional_kwargs too': new AIMessage({
    content: '',
    tool_calls,
    additional_kwargs: { tool_calls: [raw(1), raw(2)] },
  }),
  "Anthropic's blocks too": new AIMessage({
    content: tool_calls.map(({ id, name }) => ({ type: 'tool_use', id, name, input: '' })),
    tool_calls,
  }),
  "Gemini's blocks too": new AIMessage({
    content: tool_calls.map(({ name, args }) => ({ type: 'functionCall', functionCall: { name, args } })),
    tool_calls,
  }),
  'standard blocks': new AIMessage({ contentBlocks: tool_calls.map((call) => ({ type: 'tool_call', ...call })) }),
  chunks: new AIMessageChunk({
    content: '',
    tool_call_chunks: tool_calls.map((call, index) => ({ ...call, index, args: JSON.stringify(call.args) })),
  }),
}

test.each(Object.entries(RESPONSES))('each call counts once, however it is saved: %s', async (_, response) => {
  const messages = around(response)
  for (const saved of [messages, mapChatMessagesToStoredMessages(messages), messages.map((each) => ({ ...each }))]) {
    expect(await storyOf(saved)).toMatchObject({ lines, problems: [] })
  }
})

test('calls that are only in additional_kwargs are judged', async () => {
  const [system, human, , ...rest] = mapChatMessagesToStoredMessages(around(new AIMessage('')))
  const data = { content: '', additional_kwargs: { tool_calls: [raw(1), raw(2)] } }
  for (const response of [
    { type: 'ai', data },
    { role: 'assistant', ...data },
  ]) {
    expect(await storyOf([system, human, response, ...rest])).toMatchObject({ lines, problems: [] })
  }
})

test("Python's three forms", async () => {
  expect(await story(fixture('langchain-python.jsonl'))).toMatchObject({
    lines: [...lines, ...lines, ...lines],
    problems: [],
  })
})

test('an invalid call is a problem, and its sibling is judged', async () => {
  const invalid_tool_calls = [{ id: 'c2', name: 'pay', args: '{"amount":', error: 'Malformed args.' }]
  expect(await storyOf(around(new AIMessage({ content: '', tool_calls: [pay(1)], invalid_tool_calls })))).toMatchObject(
    {
      lines: ['> Pay.', 'pay {"amount":1}', '= paid 1'],
      problems: ['message 3: the call to pay was not judged: its arguments are not a JSON object'],
    },
  )
})

test("rows of a table become a conversation for each session, and a summary is not the user's", async () => {
  const summary = new HumanMessage({ content: 'So far...', additional_kwargs: { lc_source: 'summarization' } })
  const stored = mapChatMessagesToStoredMessages([summary, ...around(RESPONSES['tool_calls alone'])])
  const rows = stored.flatMap((message) => ['a', 'b'].map((session_id) => ({ session_id, ...message })))
  expect(await storyOf(...rows)).toMatchObject({ conversations: 2, lines: [...lines, ...lines], problems: [] })
})

test('a summary stays in the history, as relayed text', async () => {
  const summary = new HumanMessage({ content: 'So far...', additional_kwargs: { lc_source: 'summarization' } })
  const seen = []
  const beforeToolCall = ({ messages }) => {
    seen.push(messages[0].content)
    return proceed()
  }
  await replayText(jsonLines([summary, new AIMessage({ content: '', tool_calls: [pay(1)] })]), {
    handlers: [{ name: 'see', beforeToolCall }],
  })
  expect(seen).toEqual([[{ type: 'text', text: 'So far...', relayed: true }]])
})
