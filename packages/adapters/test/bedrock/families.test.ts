import { BedrockAgent } from '@reins/adapters/bedrock'
import { createGate, deny, guide, proceed } from '@reins/core'
import { describe, expect, onTestFinished, test } from 'vitest'
import { z } from 'zod'
import { scriptedModel } from '../scripted.ts'
import { asker, call, calls, echo, FORMATS, onCall, pay } from './rig.ts'

const CLAUDE = 'us.anthropic.claude-sonnet-4-5-20250929-v1:0'
const NOVA = 'amazon.nova-pro-v1:0'
const LLAMA = 'us.meta.llama3-3-70b-instruct-v1:0'
const MISTRAL = 'mistral.mistral-large-2407-v1:0'
const DEEPSEEK = 'us.deepseek.r1-v1:0'
const MODELS = [CLAUDE, NOVA, LLAMA, MISTRAL, DEEPSEEK, 'us.writer.palmyra-x5-v1:0']
const PROFILE = 'arn:aws:bedrock:us-east-1:000000000000:application-inference-profile/a1b2c3d4e5f6'

const point = { cachePoint: { type: 'default' } }
const file = (name) => ({ document: { name, format: 'txt', source: { bytes: new Uint8Array([120]) } } })
const image = { image: { format: 'png', source: { bytes: new Uint8Array([1]) } } }
const tool = (name, run, inputSchema = { type: 'object' }) => ({ name, run, inputSchema })
const TOOLS = [
  tool('pay', () => 'paid'),
  tool('look', () => 'seen'),
  tool('fail', () => Promise.reject(new Error('The shelf is empty.'))),
]

/** The model `served` answers, whatever id the agent has. `refuse` gives a message for what else it rejects. */
function rig(served, turns, { handlers = [], refuse = (_) => undefined, ...options } = {}) {
  const model = scriptedModel(turns, { transport: 'memory', modelId: served })
  onTestFinished(model.close)
  const refused = []
  model.client.middlewareStack.add(
    (next) => (args) => {
      const message = refuse(JSON.stringify(args.input.messages))
      if (!message) return next({ ...args, input: { ...args.input, modelId: served } })
      refused.push(message)
      throw Object.assign(new Error(message), { name: 'ValidationException' })
    },
    { step: 'initialize' },
  )
  const base = { gate: createGate({ handlers }), client: model.client, modelId: served, sessionId: 's', tools: TOOLS }
  const agent = (more?) => new BedrockAgent({ ...base, ...options, ...more })
  const last = () => model.requests.at(-1).body
  const blocks = () => last().messages.flatMap(({ content }) => content)
  return { agent, model, refused, last, blocks }
}

describe.each(FORMATS)('%s', (_, streaming) => {
  describe.each(MODELS.flatMap((served) => [served, PROFILE].map((id) => [served, id])))(
    '%s as %s',
    (served, modelId) => {
      const open = (turns, options?) => rig(served, turns, { modelId, streaming, ...options })

      test('takes a message with a document during a pause, and the same again', async () => {
        const { agent, model } = open([calls(pay(1)), echo, 'Again'], { handlers: [asker] })
        await agent().invoke('Go')
        const input = [{ text: 'Read this' }, file('report')]
        expect((await agent().invoke(input)).text).toMatch(/^CANCELLED: .*\nRead this$/)
        expect((await agent().invoke(input)).text).toBe('Again')
        expect(model.refusals).toEqual([])
        const stored = await agent().messages()
        expect(stored[2].content).toMatchObject([{ toolResult: { status: 'error' } }, ...input])
        expect(stored[4].content).toEqual(input)
      })

      test('takes feedback after a result', async () => {
        const handlers = [{ name: 'brief', beforeModelCall: () => guide('Be brief.') }]
        const { agent, model } = open([calls(call('look')), echo], { handlers })
        expect((await agent().invoke('Go')).text).toBe('seen\n[brief] Be brief.')
        expect(model.refusals).toEqual([])
      })

      test('reads an error as an error', async () => {
        const handlers = [onCall('no', ({ toolUse }) => (toolUse.name === 'pay' ? deny('No.') : proceed()))]
        const { agent, blocks } = open([calls(call('fail'), pay(1), call('look')), echo], { handlers })
        const hasStatus = modelId === CLAUDE || modelId === NOVA
        expect((await agent().invoke('Go')).text).toBe(
          `${hasStatus ? '' : 'Error: '}The shelf is empty.\nDENIED: No.\nseen`,
        )
        const statuses = blocks().flatMap(({ toolResult }) => toolResult?.status ?? [])
        expect(statuses).toEqual(hasStatus ? ['error', 'error', 'success'] : [])
      })

      test('goes on after cache points, reasoning, narration, half an emoji and many documents', async () => {
        const cutOff = { reasoning: 'Hm', calls: [call('look')], stopReason: 'maxTokens' }
        const narrated = { reasoning: 'So', text: 'Looking', calls: [call('look')] }
        const tools = [tool('look', () => 'a😀'.slice(0, 2))]
        const { agent, blocks } = open(({ index }) => [cutOff, narrated][index] ?? { reasoning: 'Ah', text: 'Fine' }, {
          tools,
        })
        expect((await agent().invoke('Go')).stopReason).toBe('maxTokens')
        for (const name of 'abcdefg')
          expect((await agent().invoke([{ text: name }, file(name), point])).text).toBe('Fine')
        expect(blocks().flatMap(({ document }) => document?.name ?? [])).toEqual([...'cdefg'])
        if (served === CLAUDE) expect(blocks().filter((block) => block.cachePoint)).toHaveLength(4)
        if (served === CLAUDE) expect(blocks().filter((block) => block.reasoningContent)).toHaveLength(7)
        const stored = (await agent().messages()).flatMap(({ content }) => content)
        const count = (kind) => stored.filter((block) => block[kind]).length
        expect(['document', 'cachePoint', 'reasoningContent'].map(count)).toEqual([7, 7, 9])
      })

      test('is shown a union as one object, which is still validated in full', async () => {
        const ran = []
        const schema = z.discriminatedUnion('by', [
          z.object({ by: z.literal('card'), card: z.string() }),
          z.object({ by: z.literal('bank'), iban: z.string() }),
        ])
        const script = [calls(call('pay', { by: 'card', iban: 'x' }), call('pay', { by: 'bank', iban: 'x' })), echo]
        const { agent, model } = open(script, { tools: [tool('pay', (input) => ran.push(input), schema)] })
        expect((await agent().invoke('Go')).text).toContain('Invalid arguments')
        expect(ran).toEqual([{ by: 'bank', iban: 'x' }])
        const [{ inputSchema, description }] = model.requests[0].tools
        const by = { anyOf: [{ const: 'card' }, { const: 'bank' }] }
        expect(inputSchema).toMatchObject({ properties: { by, card: {}, iban: {} }, required: ['by'] })
        expect(description).toContain('"required":["by","iban"]')
      })
    },
  )

  test.each([CLAUDE, NOVA])('%s is sent an ordinary history as it is stored', async (served) => {
    const script = [{ reasoning: 'Hm', text: 'Paying', calls: [pay(1)] }, 'Fine']
    const { agent, last } = rig(served, script, { handlers: [asker], streaming })
    await agent().invoke([{ text: 'Go' }, point])
    await agent().invoke('Stop')
    expect(last().messages).toEqual((await agent().messages()).slice(0, -1))
  })

  test('a conversation moves from one family to another', async () => {
    const script = ({ told }) => ({ reasoning: 'Hm', ...(told === 'Go' ? calls(call('look')) : { text: 'Fine' }) })
    const gate = createGate({ handlers: [] })
    for (const served of [...MODELS, ...MODELS]) {
      const { agent, model } = rig(served, script, { gate, streaming })
      expect((await agent().invoke([{ text: 'Go' }, point])).text).toBe('Fine')
      if (served !== MODELS.at(-1)) expect(model.refusals).toEqual([])
    }
  })
})

describe('a refusal whose cause is stored', () => {
  test('a result that is too long is cut in the request', async () => {
    const tools = [tool('look', () => ({ text: 'x'.repeat(200_000) }))]
    const refuse = (sent) => sent.length > 10_000 && 'Input is too long for requested model.'
    const { agent } = rig(CLAUDE, [calls(call('look')), echo, 'Next'], { tools, refuse })
    expect((await agent().invoke('Go')).text).toMatch(/^\{"text":"x+\n\(The rest was left out/)
    expect((await agent().invoke('More')).text).toBe('Next')
    expect((await agent().messages())[2].content[0].toolResult.content[0].json.text).toHaveLength(200_000)
  })

  test('an old image is left out, and the refusal of a new one is reported and not stored', async () => {
    let blind = false
    const refuse = (sent) => blind && sent.includes('"png"') && "This model doesn't support the image content block."
    const { agent, last } = rig(CLAUDE, () => 'Fine', { refuse })
    await agent().invoke([{ text: 'Look' }, image])
    blind = true
    expect(await agent().invoke([{ text: 'And' }, image])).toMatchObject({ stopReason: 'error', text: /image/ })
    expect((await agent().invoke('Well?')).text).toBe('Fine')
    expect(last().messages[0].content[1].text).toContain('image was left out')
    expect(await agent().messages()).toHaveLength(4)
  })

  test('reasoning whose signature no longer holds is left out', async () => {
    const refuse = (sent) => sent.includes('signature') && 'Invalid `signature` in `thinking` block'
    const { agent } = rig(CLAUDE, () => ({ reasoning: 'Hm', text: 'Fine' }), { refuse })
    await agent().invoke('Go')
    expect((await agent().invoke('More')).text).toBe('Fine')
  })

  test('ids that repeat across turns are renumbered', async () => {
    const refuse = (sent) => sent.split('"same"').length > 3 && 'messages.3.content.0: `tool_use` ids must be unique'
    const again = calls(call('look', {}, 'same'))
    const { agent, refused } = rig(CLAUDE, [again, again, echo], { refuse })
    expect([(await agent().invoke('Go')).text, refused.length]).toEqual(['seen', 1])
  })

  test('a refusal that nothing cures is reported after a bounded number of tries', async () => {
    const refuse = (sent) => sent.includes('More') && 'reasoning, caching, image, too long'
    const { agent, refused } = rig(CLAUDE, () => ({ reasoning: 'Hm', text: 'Fine' }), { refuse })
    await agent().invoke([{ text: 'Go' }, image, point])
    expect((await agent().invoke('More')).stopReason).toBe('error')
    expect(refused).toHaveLength(4)
    expect((await agent().invoke('Less')).text).toBe('Fine')
  })
})

test('branches are merged through references, and no reference is left dangling', async () => {
  const schema = {
    properties: { id: { type: 'string' } },
    allOf: [{ $ref: '#/$defs/named' }, { $ref: '#' }],
    anyOf: [
      { properties: { id: { const: 'a' }, from: { type: 'number' } }, required: ['id', 'from'] },
      { properties: { to: { $ref: '#/anyOf/0/properties/from' } }, required: ['id'] },
    ],
    $defs: { named: { properties: { name: { type: 'string' } }, required: ['name'] } },
  }
  const { agent, model } = rig(CLAUDE, ['Fine'], { tools: [tool('span', () => '', schema)] })
  await agent().invoke('Go')
  expect(model.requests[0].tools[0].inputSchema).toEqual({
    type: 'object',
    properties: {
      id: { type: 'string' },
      name: { type: 'string' },
      from: { type: 'number' },
      to: { $ref: '#/$defs/anyOf-0/properties/from' },
    },
    required: ['name', 'id'],
    $defs: { ...schema.$defs, 'anyOf-0': schema.anyOf[0] },
  })
})
