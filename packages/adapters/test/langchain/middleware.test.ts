// The gate beside the user's other middleware, and the calls that do not go through the tool node.
import { createRequire } from 'node:module'
import { getRetryable } from '@langchain/core/errors'
import { RunnableLambda } from '@langchain/core/runnables'
import { confirm, deny, memoryStore, proceed, transform } from '@reins/core'
import {
  createAgent,
  createMiddleware,
  modelFallbackMiddleware,
  modelRetryMiddleware,
  providerStrategy,
  tool,
  toolErrorMiddleware,
  toolRetryMiddleware,
  toolStrategy,
} from 'langchain'
import { describe, expect, test } from 'vitest'
import { z } from 'zod'
import { all, asker, build, calls, drive, echo, GO, reply } from './rig.ts'

const SECRET = 'hush-4111'
const allow = { name: 'allow', beforeToolCall: () => proceed() }
const scrub = (blocks) => {
  for (const block of blocks) if (block.type === 'text') block.text = block.text.replaceAll(SECRET, '[masked]')
}
const mask = {
  name: 'mask',
  afterModelCall: () => transform(({ stopData }) => scrub(stopData.message.content)),
  afterToolCall: () => transform(({ result }) => scrub(result.content)),
}

class Busy extends Error {
  status = 429
}
const fails = () => {
  throw Object.assign(new Busy(`Busy: ${SECRET}`, { cause: SECRET }), { name: SECRET, body: SECRET })
}
const first =
  (...others) =>
  ({ reins }) => ({ middleware: [...others, reins] })
const retry = (options) => toolRetryMiddleware({ initialDelayMs: 0, ...options })
const masking = (onError = () => 'It failed.') => toolErrorMiddleware({ onError })

describe.each([
  ['no handlers', []],
  ['a handler of calls', [allow]],
  ['a handler of results', [mask]],
])('with %s', (_, handlers) => {
  test.each([false, true])("a tool's error is masked (streaming: %s)", async (streaming) => {
    const { agent, config } = build([calls(1), echo], handlers, { run: fails, more: first(masking()) })
    expect(reply(await drive(agent, streaming, GO, config))).toBe('It failed.')
  })

  test.each([[[Busy]], [(error) => error.status === 429]])('a tool is retried by its error (%#)', async (retryOn) => {
    const run = () => (built.ran.length < 3 ? fails() : 'paid')
    const built = build([calls(1), echo], handlers, { run, more: first(masking(), retry({ retryOn })) })
    expect(reply(await built.send())).toBe('paid')
  })

  test('an error that the middleware passes on ends the invocation', async () => {
    const more = first(
      masking(() => undefined),
      retry({ onFailure: 'error' }),
    )
    const { send, requests } = build([calls(1), echo], handlers, { run: fails, more })
    await expect(send()).rejects.toBeInstanceOf(Busy)
    expect(requests).toHaveLength(1)
  })

  test.each([[[]], [[createMiddleware({ name: 'later', wrapToolCall: (request, next) => next(request) })]]])(
    'a throw is an error result if no earlier middleware wraps tools (%#)',
    async (later) => {
      const more = ({ reins }) => ({ middleware: [modelRetryMiddleware(), reins, ...later] })
      expect(reply(await build([calls(1), echo], handlers, { run: fails, more }).send())).toMatch(/Busy: /)
    },
  )

  test.each([
    ['retried', () => modelRetryMiddleware({ initialDelayMs: 0 })],
    ['replaced', (model) => modelFallbackMiddleware(model)],
  ])('a model that fails is %s', async (_, middleware) => {
    const more = ({ model, reins }) => ({ middleware: [middleware(model), reins] })
    const { send } = build([{ text: 'Hi', fault: 'cut' }, SECRET], handlers, { more })
    expect(reply(await send())).toBe(handlers.includes(mask) ? '[masked]' : SECRET)
  })
})

test('middleware gets only the words of an error that handlers have judged', async () => {
  const more = first(masking((error) => `${error} ${error.stack} ${error.cause} ${JSON.stringify(error)}`))
  const told = reply(await build([calls(1), echo], [mask], { run: fails, more }).send())
  expect(told).toContain('Busy: [masked]')
  expect(told).not.toContain(SECRET)
})

test('a result that was withheld is no error to retry', async () => {
  const withhold = { name: 'withhold', afterToolCall: () => deny('Private.') }
  const { send, ran } = build([calls(1), echo], [withhold], { more: first(retry()) })
  expect([reply(await send()), ran]).toEqual([expect.stringContaining('DENIED: Private.'), [1]])
})

test('an approved call runs once however often it is retried, and its edit is told on every later turn', async () => {
  const { send, resume, ran, requests } = build([calls(5), echo, 'Hi.'], [asker], { run: fails, more: first(retry()) })
  const result = await resume(all(await send(), { response: true, input: { amount: 2 } }))
  expect([reply(result), ran]).toEqual([expect.stringMatching(/3 attempts with Busy.*edited amount/s), [2]])
  await send()
  expect(JSON.stringify(requests[2].body)).toContain('edited amount')
})

test('masking hides neither a refused answer nor a store failure, and the pause stays open', async () => {
  const inner = memoryStore()
  let isDown = false
  const put = (...args) => (isDown ? Promise.reject(new Error('down')) : inner.put(...args))
  const store = { get: (key) => inner.get(key), list: (query) => inner.list(query), put }
  const { send, resume, ran } = build([calls(5), echo], [asker], { store, more: first(masking(), retry()) })
  const paused = await send()
  await expect(resume(all(paused, { decisions: [] }))).rejects.toMatchObject({ code: 'invalid_input' })
  isDown = true
  await expect(resume(all(paused, true))).rejects.toMatchObject({ code: 'store_failed' })
  isDown = false
  expect([reply(await resume(all(paused, true))), ran]).toEqual(['paid', [5]])
})

test('with no handlers, retries and fallbacks may also come after the gate', async () => {
  const more = ({ model, reins }) => ({ middleware: [reins, retry(), modelFallbackMiddleware(model)] })
  const run = () => (built.ran.length < 2 ? fails() : 'paid')
  const built = build([{ text: 'Hi', fault: 'cut' }, calls(1), echo], [], { run, more })
  expect(reply(await built.send())).toBe('paid')
})

describe('a tool that is only declared', () => {
  const declared = {
    type: 'function',
    function: { name: 'wipe', description: 'Wipes.', parameters: { type: 'object' } },
  }
  const browser = createMiddleware({
    name: 'browser',
    wrapModelCall: (request, next) => next({ ...request, tools: [...request.tools, declared] }),
  })

  test.each([
    ['before', first(browser)],
    ['after', ({ reins }) => ({ middleware: [reins, browser] })],
    [
      'beside a structured answer',
      (parts) => ({ ...first(browser)(parts), responseFormat: z.object({ a: z.string() }) }),
    ],
  ])('is refused when it is added %s', async (_, more) => {
    const { send, requests } = build([], [allow], { more })
    const error = await send().catch((error) => error)
    expect([error.message, getRetryable(error)]).toEqual([
      expect.stringContaining('allowProviderTools: ["wipe"]'),
      false,
    ])
    expect(requests).toEqual([])
  })

  test('is offered once it is named, or if no handler judges calls', async () => {
    const watch = { name: 'watch', beforeModelCall: () => proceed() }
    const named = build(['Hi.'], [allow], { more: first(browser), options: { allowProviderTools: ['wipe'] } })
    for (const { send } of [named, build(['Hi.'], [watch], { more: first(browser) })]) {
      expect(reply(await send())).toBe('Hi.')
    }
  })
})

describe.each([false, true])('a structured answer is judged as text (streaming: %s)', (streaming) => {
  const card = z.object({ card: z.string() })
  const asCall = ({ tools }) => ({ calls: [{ name: tools.at(-1).name, input: { card: SECRET } }] })

  test.each([
    ['a bare schema', card, asCall],
    ['one tool', toolStrategy(card), asCall],
    ['a tool with a title', toolStrategy(card.meta({ title: 'Card' })), asCall],
    ['several tools', toolStrategy([z.object({ name: z.string() }), card.meta({ title: 'Card' })]), asCall],
    ['the provider', providerStrategy(card), JSON.stringify({ card: SECRET })],
  ])('through %s', async (_, responseFormat, turn) => {
    const { agent, config } = build([turn], [mask], { more: () => ({ responseFormat }) })
    const result = await drive(agent, streaming, GO, config)
    expect(result.structuredResponse).toEqual({ card: '[masked]' })
    expect(JSON.stringify(result)).not.toContain(SECRET)
  })
})

describe('sub-agents', () => {
  const DESK = { calls: [{ name: 'desk' }] }
  const desk = (run) => tool(run, { name: 'desk', schema: z.object({}) })
  const payOnly = { name: 'ask', beforeToolCall: (e) => (e.toolUse.name === 'pay' ? confirm('Pay?') : proceed()) }
  const commonJs =
    (isGated) =>
    ({ model, pay, reins }) => {
      const { createAgent } = createRequire(import.meta.url)('langchain')
      const clerk = createAgent({ model, tools: [pay], middleware: isGated ? [reins] : [] })
      return { tools: [desk(async () => reply(await clerk.invoke(GO)))] }
    }

  test('one from the CommonJS build is gated, or else refused', async () => {
    const gated = build([DESK, calls(1), echo, echo], [payOnly], { more: commonJs(true) })
    expect(reply(await gated.resume(all(await gated.send(), true)))).toBe('paid')
    const bare = build([DESK, calls(1), echo, echo], [payOnly], { more: commonJs(false) })
    await expect(bare.send()).rejects.toThrow('Add reinsMiddleware')
    expect([gated.ran, bare.ran]).toEqual([[1], []])
  }, 30_000)

  test("one in a paused one's place does not get its checkpoint", async () => {
    const more = ({ model, pay, reins }) => {
      const clerks = ['a', 'b'].map((name) => createAgent({ name, model, tools: [pay], middleware: [reins] }))
      return { tools: [desk(async () => reply(await clerks.shift().invoke(GO)))] }
    }
    const { send, resume, ran } = build([DESK, calls(1), 'From b.', echo], [payOnly], { more })
    expect(reply(await resume(all(await send(), true)))).toMatch(/From b.*approved call to pay did not run/s)
    expect(ran).toEqual([])
  })
})

test('a graph that lacks a private key is refused by its name', async () => {
  const { reins } = build([], [allow])
  const node = RunnableLambda.from(() => reins.beforeAgent.hook(GO, {}))
  await expect(node.invoke('', { configurable: {} })).rejects.toThrow('relies on configurable.__pregel_checkpointer')
})
