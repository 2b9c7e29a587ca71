import { expect, test } from 'vitest'
import { answer, asks, ran, storyOf, user } from './logs.ts'

const says = (...content) => ({ role: 'assistant', content })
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
