import { BedrockAgent } from '@reins/adapters/bedrock'
import { createGate, memoryStore } from '@reins/core'
import { expect, onTestFinished, test } from 'vitest'
import { Conversation } from '../../src/bedrock/conversation.ts'
import { scriptedModel } from '../scripted.ts'
import { answer, asker, call, calls, pay } from './rig.ts'

const LONG = 'private '.repeat(600)
const isPage = (key) => key.startsWith('bedrock/page/')
const isHead = (key) => key.startsWith('bedrock/conversation/')
const payOnGo = ({ told }) => (told.endsWith('Go') ? calls(pay(1)) : 'Fine')
const say = (...texts) => texts.map((text, i) => ({ role: i % 2 ? 'assistant' : 'user', content: [{ text }] }))

/** `watch.put` stands around each write. Each `agent()` is a restart. */
function rig(script = payOnGo, result = LONG) {
  const model = scriptedModel(script, { transport: 'memory' })
  onTestFinished(() => expect(model.refusals).toEqual([]))
  const inner = memoryStore()
  const stored = new Map()
  const watch = { bytes: 0, reads: [], put: (_key, write) => write() }
  const store = {
    get(key) {
      watch.reads.push(key)
      return inner.get(key)
    },
    async list(query) {
      const found = await inner.list(query)
      watch.reads.push(found.length)
      return found
    },
    put: (key, value, ...rest) =>
      watch.put(key, async () => {
        watch.bytes += value.length
        const version = await inner.put(key, value, ...rest)
        if (version) stored.set(key, value)
        return version
      }),
  }
  const ran = []
  const run = (input) => ran.push(input) && result
  const tools = ['pay', 'look'].map((name) => ({ name, inputSchema: { type: 'object' }, run }))
  const gate = () => createGate({ handlers: [asker], store })
  const { client, modelId } = model
  const agent = (more?) => new BedrockAgent({ gate: gate(), client, modelId, tools, sessionId: 's', ...more })
  const yes = ({ interrupts }) => interrupts.map((one) => answer(one, true))
  const approve = async () => agent().invoke(yes(await agent().invoke('Go')))
  const open = (cache?) => new Conversation(gate(), 's', { cache }).load()
  const keys = (is) => [...stored.keys()].filter(is)
  return { model, inner, stored, watch, ran, gate, agent, yes, approve, open, keys }
}

const sum = (numbers) => numbers.reduce((a, b) => a + b)

test.each([10, 1000, 20_000])('bytes written stay flat across invocations, with results of %i', async (size) => {
  const { watch, approve, agent } = rig(payOnGo, 'r'.repeat(size))
  const costs = []
  for (let round = 0; round < 60; round++) {
    watch.bytes = 0
    await approve()
    costs.push(watch.bytes)
  }
  expect(sum(costs.slice(40))).toBeLessThan(1.1 * sum(costs.slice(1, 21)))
  expect(await agent().messages()).toHaveLength(240)
})

test('bytes written stay flat within one invocation, which reads nothing back', async () => {
  const totals = []
  const { watch, agent, model } = rig(
    () => (totals.push(watch.bytes) <= 60 ? calls(call('look')) : 'Fine'),
    'r'.repeat(500),
  )
  expect((await agent().invoke('Go')).text).toBe('Fine')
  expect(totals[60] - totals[40]).toBeLessThan(1.1 * (totals[30] - totals[10]))
  expect(watch.reads.filter((read) => (typeof read === 'number' ? read > 0 : isPage(read)))).toEqual([])
  expect((await agent().messages()).slice(0, -1)).toEqual(model.requests[60].body.messages)
})

test('a short conversation has format 1, and one with pages has format 2', async () => {
  const { agent, stored, keys } = rig()
  const format = () => JSON.parse(stored.get(keys(isHead)[0])).format
  await agent().invoke('Hello')
  expect([format(), keys(isPage).length]).toEqual([1, 0])
  await agent().invoke(LONG)
  expect([format(), keys(isPage).length]).toEqual([2, 1])
})

test('a long conversation of format 1 opens, and moves into a page', async () => {
  const { agent, inner, stored, keys } = rig()
  await agent().invoke('Hello')
  const [key] = keys(isHead)
  const messages = say(LONG, LONG, LONG, LONG)
  await inner.put(key, JSON.stringify({ format: 1, messages }), (await inner.get(key)).version)
  await agent().invoke('More')
  expect(await agent().messages()).toEqual([...messages, ...say('More', 'Fine')])
  expect(stored.get(key).length).toBeLessThan(500)
})

test('bytes come back from a page, and are written once', async () => {
  const { agent, stored } = rig()
  const bytes = Buffer.alloc(5000, 7)
  await agent().invoke([{ text: '\u0001bAAAA' }, { image: { format: 'png', source: { bytes } } }])
  await agent().invoke(LONG)
  const [text, { image }] = (await agent().messages())[0].content
  expect([text.text, image.source.bytes]).toEqual(['\u0001bAAAA', new Uint8Array(bytes)])
  expect([...stored.values()].filter((value) => value.includes(bytes.toString('base64')))).toHaveLength(1)
})

test('racing resumers run each call once, and leave one whole history', async () => {
  const { agent, yes, ran } = rig()
  for (let round = 1; round <= 4; round++) {
    const answers = yes(await agent().invoke('Go'))
    await Promise.all([1, 2, 3].map(() => agent().invoke(answers)))
    expect((await agent().invoke([])).text).toBe('Fine')
    expect([ran.length, (await agent().messages()).length]).toEqual([round, 4 * round])
  }
})

test("a loser's page is no part of the history", async () => {
  const { open, keys } = rig()
  const [winner, loser] = [await open(), await open()]
  expect(await winner.save({ messages: say(`Won ${LONG}`, 'A') })).toBe(true)
  expect(await loser.save({ messages: say(`Lost ${LONG}`, 'B') })).toBe(false)
  expect([loser.state.messages, keys(isPage).length]).toEqual([[], 2])
  expect((await loser.load()).state.messages).toEqual(winner.state.messages)
})

test.each(['fails', 'loses its acknowledgement'])(
  'whichever write %s, the call runs once and nothing is lost',
  async (kind) => {
    const hit = new Set()
    for (let nth = 1; nth <= 5; nth++) {
      const { agent, approve, yes, watch, ran } = rig(({ told }) => (told === 'Go' ? calls(pay(1)) : LONG))
      await approve()
      let count = 0
      watch.put = async (key, write) => {
        if (!key.startsWith('bedrock/') || ++count !== nth) return write()
        hit.add(isPage(key))
        if (kind !== 'fails') await write()
        throw new Error('connection reset')
      }
      const again = async (error) => {
        expect([kind, error.code]).toEqual(['fails', 'store_failed'])
        return agent().invoke((await agent().messages()).length > 4 ? [] : 'Go')
      }
      let result = await agent().invoke('Go').catch(again)
      result = await agent().invoke(yes(result)).catch(again)
      expect([result.text, ran.length, (await agent().messages()).length]).toEqual([LONG, 2, 8])
    }
    expect(hit.size).toBe(2)
  },
)

test('a sub-agent has pages of its own, and gate.forget erases them all', async () => {
  const script = [calls(call('clerk', { input: 'Task' })), calls(call('look')), calls(pay(1)), 'Paid', 'Done', 'Hi']
  const { agent, yes, gate, stored, keys, model } = rig(script)
  const parent = () => agent({ tools: [agent({ gate: createGate({ handlers: [] }) }).asTool({ name: 'clerk' })] })
  expect((await parent().invoke(yes(await parent().invoke(LONG)))).text).toBe('Done')
  expect(model.requests.slice(3).map(({ messages }) => messages.length)).toEqual([5, 3])
  expect(new Set(keys(isPage).map((key) => key.split('/')[2])).size).toBe(2)
  await gate().forget('s')
  expect([...stored.values()].join()).not.toContain('private')
  await parent().invoke(LONG)
  expect(await parent().messages()).toEqual(say(LONG, 'Hi'))
})

test('a page that is written during gate.forget does not outlast it', async () => {
  const { open, gate, stored } = rig()
  const conversation = await open()
  await conversation.save({ messages: say('Hello', 'Hi') })
  await gate().forget('s')
  expect(await conversation.save({ messages: say('Hello', 'Hi', LONG, 'Fine') })).toBe(false)
  expect([...stored.values()].join()).not.toContain('private')
})

test('a conversation whose page gate.forget has erased starts afresh', async () => {
  const { agent, gate, watch } = rig()
  watch.put = async (key, write) => {
    if (!isHead(key)) return write()
    watch.put = (_, write) => write()
    await gate().forget('s')
    return write()
  }
  await agent().invoke(LONG)
  await agent().invoke('Hello')
  expect(await agent().messages()).toEqual(say('Hello', 'Fine'))
})

test('a damaged page is refused by name, and the model is not asked', async () => {
  const { agent, inner, keys, model } = rig()
  await agent().invoke(LONG)
  const [key] = keys(isPage)
  await inner.put(key, '{"format":1,"messages":7}', (await inner.get(key)).version)
  await expect(agent().invoke('More')).rejects.toMatchObject({
    code: 'store_failed',
    message: expect.stringContaining('missing or damaged'),
  })
  expect(model.requests).toHaveLength(1)
})

test('a load takes one listing, and with a cache reads only the pages that are new', async () => {
  const { agent, open, watch } = rig()
  const cache = {}
  const pagesListed = async () => {
    watch.reads = []
    const { messages } = (await open(cache)).state
    const reads = watch.reads.slice(1)
    expect(messages).toEqual(await agent().messages())
    messages[0].content.pop()
    return reads
  }
  for (let round = 0; round < 3; round++) await agent().invoke(LONG)
  expect([await pagesListed(), await pagesListed()]).toEqual([[3], []])
  await agent().invoke(LONG)
  expect(await pagesListed()).toEqual([1])
})

test('a change to an old message is saved, and reaches one who has cached its page', async () => {
  const { agent, open } = rig()
  for (let round = 0; round < 3; round++) await agent().invoke(LONG)
  const cache = {}
  await open(cache)
  const conversation = await open()
  const messages = conversation.state.messages.with(2, say('Changed')[0])
  await conversation.save({ messages })
  expect((await open(cache)).state.messages).toEqual(messages)
})
