import { once } from 'node:events'
import { createServer } from 'node:http'
import { ConverseCommand, ConverseStreamCommand } from '@aws-sdk/client-bedrock-runtime'
import { describe, expect, onTestFinished, test } from 'vitest'
import { scriptedModel } from '../src/model/scripted-model.ts'

const user = (...content) => ({ role: 'user', content })
const assistant = (...content) => ({ role: 'assistant', content })
const hello = user({ text: 'Hello' })
const use = (toolUseId = 'a', name = 'pay', input = {}) => ({ toolUse: { toolUseId, name, input } })
const result = (toolUseId = 'a', content = [{ text: 'ok' }]) => ({ toolResult: { toolUseId, content } })
const spec = (name = 'pay', json = { type: 'object' }) => ({ toolSpec: { name, inputSchema: { json } } })
const toolConfig = { tools: [spec()] }

describe.each(['msw', 'memory'])('over %s', (transport) => {
  function open(turns, options) {
    const model = scriptedModel(turns, { transport, ...options })
    onTestFinished(model.close)
    const input = (fields) => ({ modelId: model.modelId, messages: [hello], ...fields })
    const converse = (fields) => model.client.send(new ConverseCommand(input(fields)))
    const stream = async (events = []) => {
      for await (const event of (await model.client.send(new ConverseStreamCommand(input()))).stream) events.push(event)
      return events
    }
    return { ...model, converse, stream }
  }
  const deltas = (events) => events.flatMap((event) => event.contentBlockDelta?.delta ?? [])

  test('Converse carries reasoning, text and parallel calls', async () => {
    const calls = [
      { name: 'pay', input: { amount: 5 } },
      { name: 'pay', id: 'mine' },
    ]
    const response = await open([{ reasoning: 'Hm', text: 'On it', calls }]).converse()
    expect(response.output.message.content).toEqual([
      { reasoningContent: { reasoningText: { text: 'Hm', signature: expect.any(String) } } },
      { text: 'On it' },
      use('call_1_1', 'pay', { amount: 5 }),
      use('mine'),
    ])
    expect(response).toMatchObject({ stopReason: 'tool_use', usage: { totalTokens: 15 } })
  })

  test('ConverseStream keeps the chosen chunks and splits arguments', async () => {
    const events = await open([{ text: ['a@ex', 'ample.com'], calls: [{ name: 'pay', rawInput: '{"a":' }] }]).stream()
    expect(deltas(events)).toEqual([
      { text: 'a@ex' },
      { text: 'ample.com' },
      { toolUse: { input: '{"' } },
      { toolUse: { input: 'a":' } },
    ])
    expect(events.at(-2)).toEqual({ messageStop: { stopReason: 'tool_use' } })
  })

  test('a turn reacts to what the model was told, and requests are recorded', async () => {
    const model = open([({ told }) => `Heard ${told}`])
    const messages = [hello, assistant(use()), user(result('a', [{ json: { n: 1 } }]), { text: 'More' })]
    const response = await model.converse({ messages, toolConfig, system: [{ text: 'Be brief' }] })
    expect(response.output.message.content).toEqual([{ text: 'Heard {"n":1}\nMore' }])
    expect(model.requests).toMatchObject([{ index: 0, system: 'Be brief', tools: [{ name: 'pay' }] }])
  })

  test('faults surface as the client reports them', async () => {
    const model = open(
      ['throttled', 'unavailable', 'broken', 'cut', 'broken', 'cut'].map((fault) => ({ text: 'Hi', fault })),
    )
    await expect(model.converse()).rejects.toMatchObject({ name: 'ThrottlingException' })
    await expect(model.stream()).rejects.toMatchObject({ name: 'ServiceUnavailableException' })
    const before = []
    await expect(model.stream(before)).rejects.toMatchObject({ name: 'ModelStreamErrorException' })
    expect(deltas(before)).toEqual([{ text: 'Hi' }])
    expect((await model.stream()).flatMap(Object.keys)).toEqual(['messageStart', 'contentBlockDelta'])
    await expect(model.converse()).rejects.toMatchObject({ name: 'ModelErrorException' })
    await expect(model.converse()).rejects.toThrow(/JSON/)
  })

  test('models in one process keep apart, and outlive each other', async () => {
    const [first, second] = [open(['one']), open(() => 'two')]
    expect((await Promise.all([first.stream(), second.stream()])).map(deltas)).toEqual([
      [{ text: 'one' }],
      [{ text: 'two' }],
    ])
    await expect(first.converse()).rejects.toThrow('no turn 2')
    first.close()
    await expect(first.converse()).rejects.toThrow('closed')
    expect(deltas(await second.stream())).toEqual([{ text: 'two' }])
  })

  test('a turn that forgets to return its reply is named', async () => {
    await expect(open([() => {}]).converse()).rejects.toThrow('Turn 1 of the script returned undefined')
  })

  test('an id that the script itself repeated is accepted back', async () => {
    const model = open([
      {
        calls: [
          { name: 'pay', id: 'a' },
          { name: 'pay', id: 'a' },
        ],
      },
      'Done',
    ])
    const messages = [hello, (await model.converse()).output.message, user(result(), result())]
    expect((await model.converse({ messages, toolConfig })).stopReason).toBe('end_turn')
  })

  test.each([
    ['start with a user', { messages: [assistant({ text: 'Hi' })] }],
    ['alternate', { messages: [hello, hello] }],
    ['is empty', { messages: [user()] }],
    ['messages.0.content.0 is blank', { messages: [user({ text: ' \n' })] }],
    ['system.0 is blank', { system: [{ text: '' }] }],
    ['Expected toolResult', { messages: [hello, assistant(use(), use('b')), user(result())] }],
    ['answer no toolUse', { messages: [hello, assistant(use()), user(result(), result())] }],
    ['repeat the id', { messages: [hello, assistant(use(), use()), user(result(), result())] }],
    ['before any text', { messages: [hello, assistant(use()), user({ text: 'Hi' }, result())] }],
    ['toolConfig field', { messages: [hello, assistant(use()), user(result())], toolConfig: undefined }],
    ['toolUseId at', { messages: [hello, assistant(use('a b')), user(result('a b'))] }],
    ['tool name at', { messages: [hello, assistant(use('a', 'p.y')), user(result())] }],
    ['input at', { messages: [hello, assistant(use('a', 'pay', '{')), user(result())] }],
    ['json at', { messages: [hello, assistant(use()), user(result('a', [{ json: [1] }]))] }],
    ['signature', { messages: [hello, assistant({ reasoningContent: { reasoningText: { text: 'Hm' } } }), hello] }],
    ['at least one tool', { toolConfig: { tools: [] } }],
    ['already defined', { toolConfig: { tools: [spec(), spec()] } }],
    ['type object', { toolConfig: { tools: [spec('pay', {})] } }],
  ])('rejects a request: %s', async (cause, fields) => {
    const model = open(['Unused'])
    const refusal = { name: 'ValidationException', message: expect.stringContaining(cause) }
    await expect(model.converse({ toolConfig, ...fields })).rejects.toMatchObject(refusal)
    expect([model.requests.length, model.refusals.length]).toEqual([0, 1])
  })
})

describe('model families', () => {
  const IDS = {
    claude: 'us.anthropic.claude-sonnet-4-5-20250929-v1:0',
    nova: 'amazon.nova-pro-v1:0',
    llama: 'arn:aws:bedrock:us-east-1:000000000000:inference-profile/us.meta.llama3-3-70b-instruct-v1:0',
    mistral: 'mistral.mistral-large-2407-v1:0',
    deepseek: 'us.deepseek.r1-v1:0',
    palmyra: 'us.writer.palmyra-x5-v1:0',
    unnamed: undefined,
  }
  const NAMED = 'claude nova llama mistral deepseek palmyra'
  const text = { text: 'Hi' }
  const point = { cachePoint: { type: 'default' } }
  const file = (name) => ({ document: { name, format: 'txt', source: { bytes: Buffer.from('x') } } })
  const thought = (signature?) => ({ reasoningContent: { reasoningText: { text: 'Hm', signature } } })
  const afterCall = (...content) => ({ messages: [hello, assistant(use()), user(...content)] })
  const said = (...content) => ({ messages: [hello, assistant(...content), hello] })
  const asked = (...content) => ({ messages: [user(...content)] })
  const schema = (more) => ({ toolConfig: { tools: [spec('pay', { type: 'object', ...more })] } })

  test.each([
    ['a result alone', afterCall(result()), ''],
    ['text beside a result', afterCall(result(), text), 'llama mistral'],
    ['a document beside a result', afterCall(result(), text, file('a')), 'claude llama mistral'],
    ['text beside a call', { messages: [hello, assistant(text, use()), user(result())] }, 'mistral'],
    [
      'a status',
      afterCall({ toolResult: { ...result().toolResult, status: 'error' } }),
      'llama mistral deepseek palmyra',
    ],
    ['four cache points', asked(text, point, point, point, point), 'llama mistral deepseek palmyra'],
    ['five cache points', { ...asked(text, point, point, point, point), system: [text, point] }, NAMED],
    ['signed reasoning', said(thought('s'), text), 'llama mistral deepseek'],
    ['unsigned reasoning', said(thought(), text), 'claude llama mistral deepseek unnamed'],
    ['reasoning at the end', said(text, thought('s')), 'claude llama mistral deepseek'],
    ['oneOf', schema({ oneOf: [{}] }), 'claude nova'],
    ['$schema', schema({ $schema: 'https://json-schema.org/draft/2020-12/schema' }), 'nova'],
    ['two documents of one name', asked(text, file('a'), file('a')), NAMED],
    ['six documents', asked(text, ...[...'abcdef'].map(file)), NAMED],
    ['a document without text', asked(file('a')), NAMED],
    ['half an emoji', asked({ text: '\ud83d' }), NAMED],
  ])('who refuses %s', async (_, fields, expected) => {
    const refusing = []
    for (const [family, modelId] of Object.entries(IDS)) {
      const model = scriptedModel(['Fine'], { transport: 'memory', modelId })
      const command = new ConverseCommand({ modelId: model.modelId, messages: [hello], toolConfig, ...fields })
      await model.client.send(command).catch((error) => refusing.push(error.name === 'ValidationException' && family))
    }
    expect(refusing.join(' ')).toBe(expected)
  })

  test('DeepSeek does not sign its reasoning', async () => {
    const { client, modelId } = scriptedModel([{ reasoning: 'Hm' }], { transport: 'memory', modelId: IDS.deepseek })
    const { output } = await client.send(new ConverseCommand({ modelId, messages: [hello] }))
    expect(output.message.content).toEqual([thought()])
  })
})

test('while MSW runs, a handler can still reach a service of its own', async () => {
  const service = createServer((_, response) => response.end('mine')).listen(0, '127.0.0.1')
  await once(service, 'listening')
  onTestFinished(() => void service.close())
  onTestFinished(scriptedModel([]).close)
  expect(await (await fetch(`http://127.0.0.1:${service.address().port}`)).text()).toBe('mine')
})
