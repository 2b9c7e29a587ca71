import { readFileSync } from 'node:fs'
import { context, trace } from '@opentelemetry/api'
import { AsyncLocalStorageContextManager } from '@opentelemetry/context-async-hooks'
import { JsonTraceSerializer } from '@opentelemetry/otlp-transformer'
import { BasicTracerProvider, InMemorySpanExporter, SimpleSpanProcessor } from '@opentelemetry/sdk-trace-base'
import { confirm, deny, guide, proceed } from '@reins/core'
import { expect, test, vi } from 'vitest'
import { call, calls, pay, Rig, say } from '../src/adapter-suite/rig.ts'
import { hostByName } from '../src/hosts/by-name.ts'
import { fixture, jsonLines, story, storyOf } from './logs.ts'
import { scratch } from './scratch.ts'

const exporter = new InMemorySpanExporter()
const provider = new BasicTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] })
trace.setGlobalTracerProvider(provider)
context.setGlobalContextManager(new AsyncLocalStorageContextManager().enable())

const otlp = (spans) => JSON.parse(new TextDecoder().decode(JsonTraceSerializer.serializeRequest(spans)))

const rules = {
  name: 'rules',
  beforeToolCall: ({ toolUse }) =>
    ({ 2: deny('No.'), 3: confirm('Sure?'), 4: confirm('Sure?') })[toolUse.input.amount] ?? proceed(),
  afterModelCall: ({ stopData }) => (stopData.message.content[0].text === 'Bad.' ? guide('Better.') : proceed()),
}

async function strandsSpans(conventions, turns, talk) {
  vi.stubEnv('OTEL_SEMCONV_STABILITY_OPT_IN', conventions)
  exporter.reset()
  const rig = new Rig(await hostByName('strands'), false)
  rig.begin(turns, [rules], { subAgents: [{ name: 'kid', tools: [rig.tool('look', () => ({ a: 1 }))] }] })
  await talk(rig)
  rig.close()
  await provider.forceFlush()
  return exporter.getFinishedSpans()
}

const expected = {
  conversations: 1,
  lines: [
    ...['> Go.', 'pay {"amount":1}', 'pay {"amount":2}', '= pay ok'],
    ...['kid {"input":"Hi"}', 'kid: > Hi', 'kid: look {}', 'kid: = {"a":1}', '= Seen.', '> More.'],
  ],
  unrun: ['pay {"amount":2}'],
  problems: [],
}
const CONVENTIONS = ['', 'gen_ai_latest_experimental', 'gen_ai_latest_experimental,gen_ai_span_attributes_only']

test.each(CONVENTIONS)(
  "Strands' traces under %j count each call once, however they are batched",
  async (conventions) => {
    const turns = [calls(pay(1), pay(2)), calls(call('kid', { input: 'Hi' })), calls(call('look')), 'Seen.', 'Bad.']
    const spans = await strandsSpans(conventions, turns, async (rig) => [await rig.send(), await rig.send('More.')])
    expect(await storyOf(otlp(spans))).toMatchObject(expected)
    const batches = spans.map((span) => otlp([span]))
    const folder = scratch({ 'a.jsonl': jsonLines(...batches.slice(5)), 'b.jsonl': jsonLines(...batches.slice(0, 9)) })
    expect(await story(folder())).toMatchObject(expected)
  },
)

test.each(CONVENTIONS)('a call that waits across traces under %j is one call', async (conventions) => {
  const spans = await strandsSpans(conventions, [calls(pay(1), pay(3), pay(4))], async (rig) => {
    const [first, second] = await rig.pause(2)
    await rig.resume([say(first, true), say(second, false)])
  })
  expect(await storyOf(otlp(spans))).toMatchObject({
    conversations: 1,
    lines: ['> Go.', 'pay {"amount":1}', 'pay {"amount":3}', 'pay {"amount":4}', '= pay ok', '= pay ok'],
    unrun: ['pay {"amount":4}'],
    problems: [],
  })
})

const aiSdk = JSON.parse(readFileSync(fixture('otlp-ai-sdk.json'), 'utf8'))
const spans = aiSdk.resourceSpans[0].scopeSpans[0].spans
const only = (spans) => ({ resourceSpans: [{ scopeSpans: [{ spans }] }] })
const named = (pattern) => spans.filter(({ name }) => pattern.test(name))

test("the AI SDK's traces", async () => {
  expect(await storyOf(aiSdk)).toMatchObject(expected)
})

test.each(named(/^chat/).keys().toArray())('no call is lost or doubled if request %i is missing', async (index) => {
  const { calls, problems } = await storyOf(only(spans.filter((span) => span !== named(/^chat/)[index])))
  expect([calls.map(({ tool }) => tool).sort(), problems]).toEqual([['kid', 'look', 'pay', 'pay'], []])
})

test("a request under another name is read, and so is an agent's span that has none inside", async () => {
  const renamed = JSON.parse(JSON.stringify(aiSdk).replaceAll('"stringValue":"chat"', '"stringValue":"responses"'))
  expect(await storyOf(renamed)).toMatchObject(expected)
  const { calls, problems } = await storyOf(only(named(/^(?!chat)/)))
  expect([calls.map(({ tool }) => tool).sort(), problems]).toEqual([['kid', 'look', 'pay', 'pay'], []])
})

test("tools' spans are enough, unless they lack the arguments", async () => {
  const { lines } = await storyOf(only(named(/^execute_tool (pay|kid)/)))
  expect(lines).toEqual(['pay {"amount":1}', '= pay ok', 'kid {"input":"Hi"}', '= Seen.'])
  const bare = spans.map((span) => ({
    ...span,
    attributes: span.attributes.filter(({ key }) => !/messages|arguments/.test(key)),
  }))
  const { problems } = await storyOf(only(bare))
  expect(problems).toContainEqual(expect.stringContaining('it holds no messages'))
  expect(problems).toContainEqual(expect.stringContaining('pay was not judged: its span does not record the arguments'))
})

test('the messages alone, as a list or as attributes that repeat the history', async () => {
  const [first, second] = named(/^chat/).map(({ attributes }) =>
    Object.fromEntries(
      attributes.filter(({ key }) => /messages/.test(key)).map(({ key, value }) => [key, value.stringValue]),
    ),
  )
  const list = Object.values(second).flatMap((text) => JSON.parse(text))
  for (const values of [[list], [first, second]]) {
    expect(await storyOf(...values)).toMatchObject({ ...expected, lines: expected.lines.slice(0, 5) })
  }
})

test('two conversations that begin alike stay apart', async () => {
  const text = (role, content) => ({ role, parts: [{ type: 'text', content }] })
  const pays = (amount) => ({
    role: 'assistant',
    parts: [{ type: 'tool_call', id: 'c', name: 'pay', arguments: { amount } }],
  })
  const exchange = (input, output) => ({ 'gen_ai.input.messages': input, 'gen_ai.output.messages': [output] })
  const opening = [text('user', 'Hi.'), text('assistant', 'Hello.')]
  const { lines } = await storyOf(
    ...[1, 2].map(() => exchange([opening[0]], opening[1])),
    ...[1, 2].map((amount) => exchange([...opening, text('user', `Pay ${amount}.`)], pays(amount))),
  )
  expect(lines).toEqual(['> Hi.', '> Pay 2.', 'pay {"amount":2}', '> Hi.', '> Pay 1.', 'pay {"amount":1}'])
})

test.each([
  [
    { key: 'llm.output_messages.0.message.tool_calls.0.tool_call.function.name', value: { stringValue: 'pay' } },
    'not of OpenTelemetry',
  ],
  [{ key: 'gen_ai.output.messages', value: { stringValue: '[{"role":"assis' } }, 'is not valid JSON'],
])('a span that cannot be read is a problem: %j', async (attribute, problem) => {
  const { problems } = await storyOf(aiSdk, only([{ traceId: 't', spanId: 's', name: 'llm', attributes: [attribute] }]))
  expect(problems).toEqual([expect.stringContaining(problem)])
})

test('log records give a span its messages', async () => {
  const { attributes, ...span } = named(/^chat/)[0]
  const record = { ...span, eventName: 'gen_ai.client.inference.operation.details', attributes }
  const { lines } = await storyOf({ resourceLogs: [{ scopeLogs: [{ logRecords: [record] }] }] }, only([span]))
  expect(lines).toEqual(expected.lines.slice(0, 3))
})
