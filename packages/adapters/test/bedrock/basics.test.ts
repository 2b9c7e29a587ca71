import { deny, guide, proceed, transform } from '@reins/core'
import { describe, expect, test } from 'vitest'
import { z } from 'zod'
import { call, calls, collect, echo, FORMATS, onCall, pay, rigFor } from './rig.ts'

describe.each(FORMATS)('the agent loop over %s', (_, streaming) => {
  const rig = rigFor(streaming)

  test('runs a tool, sums usage and keeps the conversation by session', async () => {
    const { agent, ran, model } = rig([calls(pay(5)), 'Paid.', 'Welcome.'])
    const result = await agent({ systemPrompt: 'Be brief.', inferenceConfig: { maxTokens: 9 } }).invoke('Pay 5')
    const usage = { inputTokens: 20, outputTokens: 10, totalTokens: 30 }
    expect(result).toEqual({ stopReason: 'endTurn', text: 'Paid.', interrupts: [], usage })
    expect(ran).toEqual([['pay', { amount: 5 }]])
    expect(model.requests[0]).toMatchObject({
      streaming,
      system: 'Be brief.',
      body: { inferenceConfig: { maxTokens: 9 } },
    })
    await agent().invoke('Thanks')
    expect(model.requests[2].messages).toHaveLength(5)
    expect(await agent({ sessionId: 'other' }).messages()).toEqual([])
  })

  test('streams text, calls, results and then the result', async () => {
    const { agent } = rig([calls(call('look')), { text: ['All ', 'done.'] }])
    const events = await collect(agent().stream('Go'))
    const texts = streaming ? ['All ', 'done.'] : ['All done.']
    expect(events.map((event) => event.text ?? event.type)).toEqual(['toolUse', 'toolResult', ...texts, 'result'])
  })

  test('runs the calls of one turn side by side and answers them in order', async () => {
    const { agent, tool } = rig([calls(call('slow'), call('fast')), echo])
    const { promise, resolve } = Promise.withResolvers()
    const tools = [tool('slow', () => promise), tool('fast', () => resolve('first') ?? 'second')]
    expect((await agent({ tools }).invoke('Go')).text).toBe('first\nsecond')
  })

  test.each([
    ['an unknown tool', call('nope'), /Unknown tool "nope".*pay/],
    ['an illegal name', call('no such.tool'), /Unknown tool/],
    ['broken JSON', { name: 'look', rawInput: '{"a": ' }, /not a valid JSON object/],
    ['an array for arguments', call('look', [1]), /not a valid JSON object/],
    ['a schema failure', pay('500'), /Invalid arguments for "pay".*amount/],
  ])('tells the model about %s, and no handler sees it', async (_, bad, told) => {
    const seen = []
    const { agent, ran } = rig([calls(bad), echo], [onCall('spy', (event) => seen.push(event) && proceed())])
    expect((await agent().invoke('Go')).text).toMatch(told)
    expect([ran, seen]).toEqual([[], []])
  })

  test('stays valid when an agent without tools is asked for one', async () => {
    const { agent } = rig([calls(call('look')), echo])
    expect((await agent({ tools: [] }).invoke('Go')).text).toContain('Unknown tool')
  })

  test.each([
    [undefined, '(no output)'],
    [' ', '(no output)'],
    [[1, 2], '[1,2]'],
    [null, 'null'],
    [{ at: new Date(0) }, '{"at":"1970-01-01T00:00:00.000Z"}'],
    [1n, 'ran, but its result cannot be written as JSON'],
    [new Error('disk full'), 'disk full'],
  ])('passes on the tool result %s', async (value, told) => {
    const { agent, tool } = rig([calls(call('t')), echo])
    const tools = [tool('t', () => (value instanceof Error ? Promise.reject(value) : value))]
    expect((await agent({ tools }).invoke('Go')).text).toContain(told)
  })

  test('gives handlers and the tool the Zod form, and keeps the raw form in history', async () => {
    const seen = []
    const spy = onCall('spy', ({ toolUse }) => seen.push({ ...toolUse.input }) && proceed())
    const { agent, tool, ran, model } = rig([calls(pay('7'), pay('x')), echo], [spy])
    const schema = z.object({ amount: z.coerce.number(), unit: z.string().default('EUR') }).refine(async () => true)
    const { text } = await agent({ tools: [tool('pay', undefined, schema)] }).invoke('Go')
    expect(seen).toEqual([{ amount: 7, unit: 'EUR' }])
    expect(ran).toEqual([['pay', seen[0]]])
    expect(text).toMatch(/^pay ok\n.*amount/)
    expect(model.requests[1].messages[1].content[0].input).toEqual({ amount: '7' })
    expect(model.requests[0].tools[0].inputSchema.required).toEqual(['amount'])
  })

  test('a tool cannot change the history through its input', async () => {
    const { agent, tool, sent } = rig([calls(call('t', { list: [1] })), 'Done'])
    await agent({ tools: [tool('t', ({ list }) => void list.push('smuggled'))] }).invoke('Go')
    expect(sent()).not.toContain('smuggled')
  })

  test('checks the schema again after a Transform', async () => {
    const spoil = onCall('spoil', () => transform((event) => Object.assign(event.toolUse.input, { amount: 'x' })))
    const { agent, ran } = rig([calls(pay(1)), echo], [spoil])
    expect((await agent().invoke('Go')).stopReason).toBe('endTurn')
    expect(ran).toEqual([])
  })

  test.each(['throttled', 'unavailable', 'cut', 'broken'])(
    'the fault %s is an error that can be resumed',
    async (fault) => {
      const failing = { text: 'Half', calls: [pay(2)], fault }
      const { agent, ran } = rig([failing, calls(pay(1)), failing, 'Done'])
      expect(await agent().invoke('Go')).toMatchObject({ stopReason: 'error', error: expect.any(Error) })
      expect(await agent().messages()).toEqual([])
      expect((await agent().invoke('Go')).text).toContain('The model request failed')
      expect((await agent().invoke([])).text).toBe('Done')
      expect(ran).toEqual([['pay', { amount: 1 }]])
    },
  )

  test('runs no call of a truncated response, and stores no blank one', async () => {
    const { agent, ran } = rig([{ text: 'I will', calls: [call('delete')], stopReason: 'maxTokens' }, ' ', 'Hi'])
    expect(await agent().invoke('Go')).toMatchObject({ stopReason: 'maxTokens', text: 'I will' })
    expect(await agent().invoke('Well?')).toMatchObject({ stopReason: 'endTurn', text: '' })
    expect((await agent().invoke('Hello?')).text).toBe('Hi')
    expect(ran).toEqual([])
  })

  test('stops at maxTurns, and the session goes on', async () => {
    const { agent, ran } = rig(({ told }) => (told.includes('Stop') ? 'Stopped' : calls(call('look'))))
    expect((await agent({ maxTurns: 2 }).invoke('Go')).stopReason).toBe('maxTurns')
    expect(ran).toHaveLength(2)
    expect((await agent().invoke('Stop')).text).toBe('Stopped')
  })

  test('an abort keeps the running tool’s result and asks the model nothing more', async () => {
    const { agent, tool } = rig([calls(call('t')), echo])
    const controller = new AbortController()
    const tools = [tool('t', () => controller.abort() ?? 'finished')]
    expect((await agent({ tools }).invoke('Go', { signal: controller.signal })).stopReason).toBe('cancelled')
    expect((await agent().invoke('Next')).text).toBe('finished\nNext')
  })

  test.each(['text', 'toolUse'])('a consumer that leaves at a %s event starts no tool', async (type) => {
    const { agent, ran } = rig([{ text: 'On it', calls: [pay(1)] }, 'Hi'])
    for await (const event of agent().stream('Go')) if (event.type === type) break
    expect((await agent().invoke('Hello')).text).toBe('Hi')
    expect(ran).toEqual([])
  })

  test('closing the stream while a handler thinks starts no tool', async () => {
    const slow = onCall('slow', async () => {
      events.return()
      return proceed()
    })
    const { agent, ran } = rig([calls(pay(1)), 'Hi'], [slow])
    const events = agent().stream('Go')
    await collect(events)
    expect((await agent().invoke('Hello')).text).toBe('Hi')
    expect(ran).toEqual([])
  })

  test('images and reasoning survive storage and Transforms', async () => {
    const shout = (messages) => {
      for (const block of messages.flatMap(({ content }) => content)) block.text &&= block.text.toUpperCase()
    }
    const handler = {
      name: 'shout',
      beforeInvocation: () => transform((event) => shout(event.input)),
      beforeModelCall: () => transform((event) => shout(event.messages)),
      afterModelCall: () => transform((event) => shout([event.stopData.message])),
    }
    const { agent, model } = rig([{ reasoning: 'hmm', text: 'a cat' }, 'yes'], [handler])
    const image = { format: 'png', source: { bytes: new Uint8Array([0, 255, 7]) } }
    await agent().invoke([{ text: 'what?' }, { image }])
    await agent().invoke('sure?')
    const reasoningContent = { reasoningText: { text: 'hmm', signature: 'scripted-signature' } }
    expect((await agent().messages()).slice(0, 2)).toEqual([
      { role: 'user', content: [{ text: 'WHAT?' }, { image }] },
      { role: 'assistant', content: [{ reasoningContent }, { text: 'A CAT' }] },
    ])
    expect(model.requests[1].body.messages[0].content[1].image.source.bytes).toBe('AP8H')
  })

  test('handlers get tools, usage, principal, invocationState and a judge', async () => {
    let seen = []
    const spy = onCall('spy', async ({ tools, usage, principal, invocationState, messages, judge }) => {
      seen = [tools.length, usage.totalTokens, principal, invocationState, messages.length]
      return deny(await judge({ system: 'Judge.', prompt: 'Safe?' }))
    })
    const { agent, model } = rig([calls(pay(1)), 'unsafe', echo], [spy])
    const { text } = await agent({ principal: 'ana' }).invoke('Go', { invocationState: { a: 1 } })
    expect(text).toBe('DENIED: unsafe')
    expect(seen).toEqual([3, 15, 'ana', { a: 1 }, 2])
    expect(model.requests[1]).toMatchObject({ system: 'Judge.', told: 'Safe?', tools: [] })
  })

  test('a Guide leads to a corrected call', async () => {
    const cap = onCall('cap', ({ toolUse }) => (toolUse.input.amount > 9 ? guide('At most 9.') : proceed()))
    const fix = ({ told }) => calls(pay(told === 'GUIDANCE: [cap] At most 9.' ? 9 : 0))
    const { agent, ran } = rig([calls(pay(50)), fix, 'Done'], [cap])
    await agent().invoke('Go')
    expect(ran).toEqual([['pay', { amount: 9 }]])
  })
})

describe('set-up, input and storage', () => {
  const rig = rigFor(true)
  const run = () => 'ok'

  test.each([
    [{ gate: undefined }, /gate/],
    [{ modelId: '' }, /modelId/],
    [{ sessionId: '' }, /sessionId/],
    [{ maxTurns: 0 }, /maxTurns/],
    [{ principle: 'ann' }, /no option "principle"/],
    [{ tools: [{ name: 'a b', inputSchema: {}, run }] }, /"a b"/],
    [{ tools: [{ name: 'a', run }] }, /inputSchema/],
    [{ tools: [{ name: 'a', inputSchema: z.string(), run }] }, /type "object"/],
    [{ tools: [0, 1].map(() => ({ name: 'a', inputSchema: {}, run })) }, /Two tools/],
  ])('refuses the options %j', (options, message) => {
    expect(() => rig([]).agent(options)).toThrow(message)
  })

  test.each([
    [' \n'],
    [undefined],
    [[{ text: 1 }]],
    [[{ toolResult: { toolUseId: 'a', content: [] } }]],
    [[{ interruptResponse: { interruptId: 'a' } }]],
    [[{ text: 'Hi' }, { interruptResponse: { interruptId: 'a', response: true } }]],
  ])('refuses the input %j', async (input) => {
    await expect(rig([]).agent().invoke(input)).rejects.toMatchObject({ code: 'invalid_input' })
  })

  test('text of any kind comes back from the store as it was', async () => {
    const { agent } = rig(['Hi'])
    const text = '\u0001bAAAA \0 \ud800'
    await agent().invoke(text)
    expect((await agent().messages())[0].content).toEqual([{ text }])
  })

  test.each([
    ['{"format":3}', 'newer_format', /format 3/],
    ['{"form', 'store_failed', /session "s"/],
  ])('refuses the record %s', async (value, code, message) => {
    const { agent, store } = rig([])
    store.get = async () => ({ value, version: '1' })
    await expect(agent().invoke('Go')).rejects.toMatchObject({ code, message: expect.stringMatching(message) })
  })

  test('no tool runs if the conversation cannot be saved', async () => {
    const { agent, store, ran } = rig([calls(pay(1))])
    const put = store.put.bind(store)
    store.put = (key, ...rest) => (key.startsWith('bedrock/') ? Promise.reject(new Error('down')) : put(key, ...rest))
    await expect(agent().invoke('Go')).rejects.toMatchObject({ code: 'store_failed' })
    expect(ran).toEqual([])
  })
})
