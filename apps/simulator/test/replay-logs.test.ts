import { deny, proceed } from '@reins/core'
import { expect, test } from 'vitest'
import { replay } from '../src/index.ts'
import { asks, jsonLines, ran, replayText, user } from './logs.ts'
import { scratch } from './scratch.ts'

const config = { handlers: [{ name: 'no', beforeToolCall: () => deny('No.') }] }
const messages = [user('Pay\u2028café.'), ...ran('pay', { amount: 5 })]
const two = jsonLines(messages, { messages })

test.each(
  Object.entries({
    openai: [{ role: 'system', content: 'Be kind.' }, user('Pay.'), ...ran('pay', { amount: 5 })],
    anthropic: [
      user('Pay.'),
      { role: 'assistant', content: [{ type: 'tool_use', id: 'reused', name: 'pay', input: { amount: 5 } }] },
      user([{ type: 'tool_result', tool_use_id: 'reused', content: 'ok' }]),
    ],
    bedrock: [
      user([{ text: 'Pay.' }]),
      { role: 'assistant', content: [{ toolUse: { toolUseId: 'reused', name: 'pay', input: { amount: 5 } } }] },
      user([{ toolResult: { toolUseId: 'reused', content: [{ text: 'ok' }] } }]),
    ],
  }),
)('%s messages become the same events', async (_, messages) => {
  const seen = []
  const afterToolCall = (event) => {
    seen.push(event.messages, event.result)
    return proceed()
  }
  await replayText(jsonLines(messages), { handlers: [{ name: 'watch', afterToolCall }] })
  expect(seen).toEqual([
    [
      user([{ type: 'text', text: 'Pay.' }]),
      { role: 'assistant', content: [{ type: 'toolUse', name: 'pay', toolUseId: 'reused', input: { amount: 5 } }] },
    ],
    { toolUseId: 'reused', status: 'success', content: [{ type: 'text', text: 'ok' }] },
  ])
})

test.each([
  ['a byte-order mark, CRLF and blank lines', 'log.jsonl', `\ufeff\r\n${two.replaceAll('\n', '\r\n\r\n')}`],
  ['no final newline', 'log.jsonl', two.trimEnd()],
  ['JSON Lines under another name', 'log.json', two],
  ['roles in capitals', 'log.jsonl', two.replaceAll('"assistant"', '"Assistant"')],
  ['a line longer than one read', 'log.jsonl', two.replaceAll('café', 'é'.repeat(100_000))],
  ['an array on one line', 'log.json', JSON.stringify([messages, { messages }])],
  ['an indented array', 'log.json', `\ufeff${JSON.stringify([messages, { messages }], null, 2)}`],
])('reads %s', async (_, name, text) => {
  const report = await replayText(text, config, name)
  expect(report).toMatchObject({ summary: { conversations: 2, toolCalls: 2, deny: 2 }, problems: [] })
})

test.each([
  ['{"messages": [', 'not valid JSON'],
  ['{"turns": []}', 'expected an array of messages'],
  [JSON.stringify([...messages, { role: 'model', parts: [] }]), 'message 4: its role "model"'],
  [JSON.stringify([{ role: 'assistant', content: [{ type: 'tool-use' }] }]), 'a "tool-use" block'],
  [JSON.stringify([{ role: 'assistant', content: '', toolCalls: [{ name: 'pay' }] }]), 'not under "tool_calls"'],
  [two.replaceAll('\n', '\r'), 'lone carriage return'],
  [Buffer.from(JSON.stringify([user('café')]), 'latin1'), 'not UTF-8'],
])('a broken line is reported by number, and the rest counts: %s', async (line, problem) => {
  const text = Buffer.concat([line, '\n', two, '\n', line].map((part) => Buffer.from(part)))
  const report = await replayText(text, config)
  expect(report.summary).toMatchObject({ conversations: 2, deny: 2 })
  expect(report.problems).toMatchObject([1, 5].map((line) => ({ line, problem: expect.stringContaining(problem) })))
})

test('a call with broken arguments is reported, and the calls around it are judged', async () => {
  const report = await replayText(jsonLines([user('Go.'), asks(['a'], ['b', '{"x":'], ['c', ''])]), config)
  expect(report.summary).toMatchObject({ toolCalls: 3, deny: 2, proceed: 0 })
  expect(report.problems).toMatchObject([{ line: 1, problem: expect.stringContaining('call to b was not judged') }])
})

test.each(['', '[]', '{}', 'a,b\n1,2\n', '{\n  "messages": [\n'])(
  'a file of %j is an error, beside a good one too',
  async (text) => {
    const path = scratch({ 'good.jsonl': two, 'bad.json': text })
    await expect(replay([path('good.jsonl'), path('bad.json')], config)).rejects.toThrow(/bad\.json.*No conversation/s)
  },
)

test('a missing file is named', async () => {
  await expect(replay('missing.jsonl', config)).rejects.toThrow('missing.jsonl: cannot read')
})

test('conversations are judged while the file is still being read', async () => {
  const progress = []
  const text = two.repeat(4000)
  await replay(scratch({ log: text })('log'), config, { onProgress: (each) => progress.push(each) })
  expect(progress.at(-1).bytes).toBe(Buffer.byteLength(text))
  expect(progress.at(-1).conversations).toBeGreaterThan(6000)
})
