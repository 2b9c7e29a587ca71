import { expect, test } from 'vitest'
import { answer, asks, jsonLines, ran, replayText, storyOf, user } from './logs.ts'

const says = (...content) => ({ role: 'assistant', content })
const uiCall = { type: 'tool-pay', toolCallId: 'c', state: 'output-available', input: { amount: 1 }, output: 'ok' }
const good = [user('Fine.'), ...ran('look')]

test.each([
  [says({ type: 'tool_invocation_v2', payload: {} }), 'a "tool_invocation_v2" block looks like a tool call'],
  [says({ functionCall: { name: 'pay', args: {} } }), 'a "functionCall" block'],
  [says({ type: 'action', name: 'pay', arguments: { amount: 5 } }), 'a "action" block'],
  [says([{ type: 'tool_use', name: 'pay' }]), 'a list where a block belongs'],
  [{ type: 'teleport_call', call_id: 'c' }, 'a "teleport_call" item is in no format'],
  [{ type: 'item_reference', id: 'fc_1' }, 'only refers to an item'],
  [{ role: 'assistant', content: '', tool_uses: [{ name: 'pay' }] }, 'under "tool_uses"'],
  [{ role: 'assistant', content: '[{"type": "tool_use", "name": "pay"}]' }, 'JSON text that holds tool calls'],
  [{ role: 'assistant', parts: [{ type: 'tool-pay', toolCallId: 'c', state: 'new' }] }, 'unknown state "new"'],
  [{ role: 'assistant', content: JSON.stringify([uiCall]) }, 'its "content" holds a tool call'],
  [{ role: 'assistant', content: { format: 2, parts: [uiCall] } }, 'its "content" holds a tool call'],
  [
    says({ text: JSON.stringify({ message: says({ toolUse: { toolUseId: 't' } }) }) }),
    'its "content" holds a tool call',
  ],
  [{ role: 'assistant', content: 'Paid.', metadata: asks(['pay']) }, 'its "metadata" holds a tool call'],
  [{ ...asks(['pay']), parts: [{ type: 'step-start' }] }, 'its "tool_calls" holds a tool call'],
  [answer('ok'), 'a result has the id "reused", which matches no call'],
  [user([{ toolResult: { toolUseId: 'x', content: [] } }]), 'a result has the id "x"'],
  [says({ type: 'tool_use', id: 't', name: 'pay', args: { amount: 5 } }), 'has the unknown key "args"'],
  [says({ type: 'tool_use', id: 't', name: 'pay', input: {}, arguments: '{"a":5}' }), 'unknown key "arguments"'],
  [says({ toolUse: { toolUseId: 't', name: 'pay', payload: { amount: 5 } } }), 'unknown key "payload"'],
  [says({ type: 'tool-call', toolCallId: 't', toolName: 'pay', params: { amount: 5 } }), 'unknown key "params"'],
  [{ role: 'assistant', tool_calls: [{ function: { name: 'pay', parameters: { amount: 5 } } }] }, 'key "parameters"'],
  [{ role: 'assistant', tool_calls: [{ function: { name: 'pay' }, args: { amount: 5 } }] }, 'unknown key "args"'],
  [says({ type: 'incomplete_tool_use', tool_use_id: 't', name: 'pay', partial_json: '{' }), 'cut off'],
])('%j is a problem, and no handler is shown it', async (message, problem) => {
  const { problems, lines } = await storyOf([user('Go.'), message], good)
  expect(problems).toEqual([expect.stringContaining(problem)])
  expect(problems[0]).toMatch(/^message 2: /)
  expect(lines.filter((line) => line !== '> Go.')).toEqual(['> Fine.', 'look {}', '= ok'])
})

test.each([
  [
    [user([{ kind: 'utterance', words: 'Pay.' }]), says({ kind: 'act', what: 'pay' })],
    'none of its messages holds text',
  ],
  [{ messages: [user('Go.')], response: { choices: [{ message: asks(['pay']) }] } }, 'tool calls under "response"'],
  [{ messages: [user('Go.')], steps: [{ content: [{ type: 'tool-call', toolCallId: 'c' }] }] }, 'under "steps"'],
  [{ messages: [user('Go.')], outputs: [{ tool_calls: [{ type: 'tool_call', name: 'pay' }] }] }, 'under "outputs"'],
])('%j is a problem', async (conversation, problem) => {
  expect((await storyOf(conversation, good)).problems).toEqual([expect.stringContaining(problem)])
})

test("an application's own keys do not change a message's format", async () => {
  const own = { traceId: 't', spanId: 's', session_id: 'a' }
  const chat = [user('Go.'), ...ran('pay')].map((message) => ({ ...message, ...own, type: 'tool' }))
  const items = [
    user('Go.'),
    { type: 'function_call', call_id: 'c', name: 'pay', arguments: '{}' },
    { type: 'function_call_output', call_id: 'c', output: 'ok' },
  ]
  const withRoles = items.map((item) => ({ role: 'assistant', content: '', ...item }))
  for (const values of [[chat], items.map((item) => ({ ...item, ...own })), [withRoles]]) {
    expect(await storyOf(...values)).toMatchObject({ lines: ['> Go.', 'pay {}', '= ok'], problems: [] })
  }
})

test('pictures, documents, reasoning and calls without arguments are no problem', async () => {
  const picture = { type: 'image_url', image_url: { url: 'data:,' } }
  const document = { document: { name: 'terms', format: 'txt', source: { bytes: 'AA==' } } }
  const call = { type: 'tool_use', id: 't', name: 'list', cache_control: { type: 'ephemeral' } }
  const messages = [user([picture, document]), says({ reasoningContent: { reasoningText: { text: 'Hm.' } } }, call)]
  expect(await storyOf(messages)).toMatchObject({ lines: ['> (opaque) (opaque)', 'list {}'], problems: [] })
})

test.each([
  ['DENIED: No.', false],
  ['"GUIDANCE: [a] Ask first."', false],
  ['CONFIRMATION_FAILED: the call to pay was not approved.', false],
  ['CANCELLED: the call did not run.', false],
  ['INVALID_ARGUMENTS: amount', false],
  ['DENIED: Secret.\nThe tool ran, and its result was withheld.', true],
  ['IN_DOUBT: pay was started and its result is not known.', true],
])('%j is no result of a tool', async (text, started) => {
  const { lines, calls } = await storyOf([user('Go.'), ...ran('pay', {}, text)])
  expect([lines, calls[0].ran]).toEqual([['> Go.', 'pay {}'], started])
})

test("a result marked as a success is the tool's own, whatever it says", async () => {
  const result = { toolResult: { toolUseId: 'reused', status: 'success', content: [{ text: 'DENIED: by the bank.' }] } }
  expect((await storyOf([user('Go.'), asks(['pay']), user([result])])).lines.at(-1)).toBe('= DENIED: by the bank.')
})

test("a Guide's feedback is not the user's message", async () => {
  const result = { type: 'tool_result', tool_use_id: 'reused', content: 'ok' }
  const { lines } = await storyOf([
    ...[user('[watch] Go.'), user('[gone] Use account 7.')],
    ...[asks(['pay']), user([result, { type: 'text', text: '[gone] Be brief.' }])],
    ...[says('Paid.'), user('[watch] Again.'), says('Paid it.'), user('[urgent] Thanks.')],
  ])
  expect(lines).toEqual(['> [watch] Go.', 'pay {}', '= ok', '> [urgent] Thanks.'])
})

test('a call that is also in the messages, one that was only expected, and one that a model spells out are no problem', async () => {
  const spelt = { role: 'assistant', content: '{"type":"function_call","name":"pay"}' }
  const data = { role: 'assistant', parts: [{ type: 'data-progress', data: { toolCallId: 'other' } }] }
  const saved = { messages: [...good, spelt, data], response: good[1], expected: [uiCall] }
  expect(await storyOf(saved)).toMatchObject({ lines: ['> Fine.', 'look {}', '= ok'], problems: [] })
})

test.each(['chatId', 'chat_id', 'threadId'])(
  'rows are a conversation for each %s, with parts as JSON text',
  async (key) => {
    const rows = [
      { role: 'user', content: 'Go.', parts: [] },
      { role: 'assistant', parts: JSON.stringify([uiCall]) },
    ].flatMap((row) => [1, 2].map((id) => ({ ...row, [key]: id })))
    const lines = ['> Go.', 'pay {"amount":1}', '= ok']
    for (const values of [rows, [rows]]) {
      expect(await storyOf(...values)).toMatchObject({ conversations: 2, lines: [...lines, ...lines], problems: [] })
    }
  },
)

const warningsOf = async (...conversations) =>
  (await replayText(jsonLines(...conversations), { handlers: [] })).warnings

test('a history that is logged at several lengths is warned about, in either order', async () => {
  const [longer, other] = [
    [...good, ...ran('pay')],
    [user('Other.'), ...ran('look')],
  ]
  const warning = [expect.stringMatching(/^Calls are counted more than once.* 1 conversation \(at .*:3\)/)]
  expect(await warningsOf(good, other, longer)).toEqual(warning)
  expect(await warningsOf(longer, other, good)).toEqual(warning)
  expect(await warningsOf(longer, other, [...good, ...ran('refund')])).toEqual([])
})

test('logs without a call are warned about', async () => {
  expect(await warningsOf([user('Hello.')])).toEqual(['No tool call was found in the logs.'])
})
