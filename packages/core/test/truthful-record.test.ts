import { describe, expect, test } from 'vitest'
import { memoryStore, proceed, transform } from '../src/index.ts'
import { asker, call, clerk, code, crashIn, on, text, watched, world } from './harness.ts'

describe('answerTtlMs', () => {
  function timed(handlers = [asker()]) {
    const clock = { now: 0 }
    return { clock, w: world(handlers, { answerTtlMs: 100, now: () => clock.now }) }
  }

  test.each([
    [1099, 'done', 'done'],
    [1100, 'blocked', 'expired'],
  ])('counts from the answer, and binds a gate without it: resumed at %i', async (at, kind, status) => {
    const { clock, w } = timed()
    const paused = await w.once()
    clock.now = 1000
    const { id, runBy } = await w.answer(paused, true)
    clock.now = at
    const plain = world([asker()], { store: w.store, now: () => clock.now })
    expect([runBy, (await plain.once()).kind, (await plain.gate.get(id)).status]).toEqual([1100, kind, status])
  })

  test('covers an answer from before it was set, and lists no lapsed one as answered', async () => {
    const { clock, w } = timed()
    const plain = world([asker()], { store: w.store, now: () => 0 })
    await plain.answer(await plain.once(), true)
    clock.now = 100
    expect((await w.gate.list({ status: 'answered' })).approvals).toEqual([])
    expect((await w.once()).message).toMatch(/expired before the call started/)
  })

  test('covers the first of two answers, and the time between a review and the start', async () => {
    const two = timed([asker(), asker('otp', { evaluate: () => true })])
    await two.w.answer(await two.w.once(), true)
    const second = await two.w.once()
    two.clock.now = 100
    await expect(two.w.answer(second, 'code')).rejects.toMatchObject(code('expired'))

    const { clock, w } = timed()
    await w.answer(await w.once(), true)
    const run = await w.open()
    await run.review(call())
    clock.now = 100
    expect([(await run.execute(call(), w.tool)).kind, w.ran]).toEqual(['blocked', []])
  })

  test('does not count from an answer that a handler brought itself', async () => {
    const { clock, w } = timed([asker('auto', { response: true }), asker()])
    const paused = await w.once()
    clock.now = 5000
    await w.answer(paused, true)
    expect((await w.once()).kind).toBe('done')
  })

  test('does not end a tool that has started and waits for its own question', async () => {
    const { clock, w } = timed()
    const attempt = async () => (await w.open()).execute(call(), (_, { interrupt }) => interrupt({ name: 'seat' }))
    await w.answer(await attempt(), true)
    const seat = await attempt()
    clock.now = 5000
    await w.answer(seat, '12A')
    expect((await attempt()).result).toBe('12A')
  })
})

describe('a claim', () => {
  test('records when and by which process', async () => {
    const w = world([asker()], { processName: 'worker-2', now: () => 7 })
    await w.answer(await w.once(), true)
    await crashIn(w)
    expect((await w.once()).approval.claim).toEqual({ at: 7, by: 'worker-2' })
  })

  test.each([
    [true, 'ran'],
    [false, 'not-run'],
  ])('keeps and flags a result that comes after a reconciliation with ran: %s', async (ran, reconciledAs) => {
    const w = world([asker()])
    const { id } = await w.answer(await w.once(), true)
    const slow = await crashIn(w)
    await w.gate.reconcile(id, { by: 'ops', ran })
    await slow.finish('receipt 7')
    expect(await w.gate.get(id)).toMatchObject({
      status: 'done',
      reconciled: { by: 'ops' },
      late: { reconciledAs, result: { content: [{ text: 'receipt 7' }] } },
    })
    expect(await w.once()).toEqual({ kind: 'done', result: 'receipt 7' })
  })
})

describe("the user's own no", () => {
  test("cancels a call after someone else's yes, but not once it has started", async () => {
    const w = world([asker()])
    const no = async (id) => (await w.open()).answer(id, { response: false, reason: 'Changed my mind.' })
    await no((await w.answer(await w.once(), true)).id)
    expect([(await w.once()).message, w.ran]).toEqual([expect.stringMatching(/^CANCELLED.*Changed my mind/), []])

    const other = call('pay', { amount: 1 }, 't2')
    const { id } = await w.answer(await w.once(other), true)
    await w.once(other)
    await expect(no(id)).rejects.toMatchObject(code('already_decided'))
  })
})

describe("a sub-agent's waiting calls", () => {
  const parent = call('lookup')
  const statuses = (w, { approval, others }) =>
    Promise.all([approval, ...others].map(async ({ id }) => (await w.gate.get(id)).status))

  async function halfAnswered(options) {
    const w = world([asker()], options)
    const paused = await (await w.open()).execute(parent, clerk(w))
    await w.answer(paused, true)
    return { w, paused }
  }

  test.each([true, false])('end when their parent is reconciled with ran: %s', async (ran) => {
    const { w, paused } = await halfAnswered()
    await crashIn(w, parent)
    await w.gate.reconcile((await w.once(parent)).approval.id, { by: 'ops', ran })
    expect(await statuses(w, paused)).toEqual(['cancelled', 'cancelled'])
  })

  test('end when their parent does, even if the store failed just then', async () => {
    let down = false
    const store = watched(memoryStore(), (name, [, value], go) =>
      down && name === 'put' && value.includes('"name":"pay"') ? null.fail : go(),
    )
    const { w, paused } = await halfAnswered({ store })
    down = true
    await w.once(parent, { invalid: 'Unknown tool.' })
    down = false
    expect([await w.pending(), await statuses(w, paused)]).toEqual([[], ['cancelled', 'cancelled']])
  })

  test('have a parent in the ledger even if its process dies before it has paused', async () => {
    const w = world([asker()])
    const run = await w.open()
    await new Promise((asked) => run.execute(parent, (...args) => clerk(w)(...args).then(() => new Promise(asked))))
    await w.gate.reconcile((await w.once(parent)).approval.id, { by: 'ops', ran: false })
    expect(await w.pending()).toEqual([])
  })

  test('end if another run of the same parent has finished it meanwhile', async () => {
    const w = world([asker()])
    const [slow, quick] = [await w.open(), await w.open()]
    const go = Promise.withResolvers()
    const late = slow.execute(parent, (...args) => go.promise.then(() => clerk(w)(...args)), { turn: 1 })
    await quick.execute(parent, () => 'nothing to do', { turn: 1 })
    const { approval } = await quick.execute(call('delete'), w.tool, { turn: 1 })
    go.resolve()
    expect([(await late).result, await w.pending()]).toEqual(['nothing to do', [approval]])
  })

  test('stay open if the tool had returned and left the agent at work', async () => {
    const w = world([asker(), on('once', () => proceed({ once: true }))])
    const { result: left } = await (await w.open()).execute(parent, (_, { child }) => ({ run: () => child('later') }))
    const run = left.run()
    await w.answer(await run.execute(call(), w.tool), true)
    expect((await run.execute(call(), w.tool)).kind).toBe('done')
  })

  test('are not left behind by a tool that asks while its parent cannot be recorded', async () => {
    const store = watched(memoryStore(), (name, [, value], go) =>
      name === 'put' && value.includes('"name":"lookup"') ? null.fail : go(),
    )
    const w = world([], { store })
    const tool = (_, { child }) => child('clerk').execute(call(), (_, { interrupt }) => interrupt({ name: 'sure' }))
    await expect((await w.open()).execute(parent, tool)).rejects.toMatchObject(code('store_failed'))
    expect(await w.pending()).toEqual([])
  })

  test("end when their parent's own question is rejected", async () => {
    const w = world([asker()])
    const tool = async (input, context) => (await clerk(w)(input, context)) && context.interrupt({ name: 'sure' })
    await w.answer(await (await w.open()).execute(parent, tool), false)
    expect(await w.pending()).toEqual([])
  })

  test('end, and the model is told, when the tool starts again and never returns to them', async () => {
    const { w, paused } = await halfAnswered()
    expect((await w.once(parent)).note).toMatch(/An approved call to pay did not run/)
    expect(await statuses(w, paused)).toEqual(['cancelled', 'cancelled'])
  })
})

describe('a call that stops after its sub-agent has run a tool', () => {
  const NOTE = 'Before it stopped, its sub-agents ran pay. That is not undone.'
  const parent = call('lookup')
  const newMessage = async (w) =>
    (await w.open({ invocationId: 'next' })).beforeInvocation({ input: [text('user', 'Stop')] })

  /** One payment has run, and the other waits. */
  async function halfDone(toolFor = clerk) {
    const w = world([asker()])
    const attempt = async () => (await w.restart().open()).execute(parent, toolFor(w), { turn: 1 })
    await w.answer(await attempt(), true)
    await attempt()
    return { w, attempt }
  }
  const manager =
    (w) =>
    (_, { child }) =>
      child('manager').execute(parent, clerk(w), { turn: 1 })

  test.each([clerk, manager])('names that tool when it is cancelled, at any depth: %#', async (toolFor) => {
    const { w, attempt } = await halfDone(toolFor)
    await newMessage(w)
    const lines = (await attempt()).message.split('\n')
    expect([lines, w.ran.length]).toEqual([[expect.stringMatching(/^CANCELLED: the call did not finish/), NOTE], 1])
  })

  test('names it when it is blocked on resume', async () => {
    const { w } = await halfDone()
    expect((await w.once(parent, { turn: 1, invalid: 'Unknown tool.' })).message).toBe(`Unknown tool.\n${NOTE}`)
  })

  test('names it when its own tool then fails', async () => {
    const { w } = await halfDone()
    await w.gate.decide((await w.pending())[0].id, { response: false, by: 'approver' })
    const failing = (...args) => clerk(w)(...args).then(() => Promise.reject(new Error('model is down')))
    const outcome = await (await w.open()).execute(parent, failing, { turn: 1 })
    expect(outcome).toMatchObject({ kind: 'done', isError: true, note: NOTE })
  })

  test('says that nothing ran if nothing did', async () => {
    const w = world([asker()])
    await (await w.open()).execute(parent, clerk(w))
    await newMessage(w)
    expect((await w.once(parent)).message).toMatch(/^CANCELLED: the call did not run\. Reason: .*$/)
  })
})

describe('results', () => {
  const once = on('once', () => proceed({ once: true }))

  test('bytes pass handlers untouched, and past the limit are not stored', async () => {
    const file = Buffer.alloc(20e6)
    const rename = { name: 'rename', afterToolCall: () => transform((e) => (e.result.content[0].json.name = 'b')) }
    const w = world([once, rename])
    const { result } = await (await w.open()).execute(call(), () => ({ name: 'a', file }))
    expect([result.name, result.file === file]).toEqual(['b', true])
    expect((await w.once()).result).toMatch(/could not be stored, since it holds more than 1 MiB of binary data/)
  })

  test('a few bytes are stored as JSON', async () => {
    const w = world([once])
    await (await w.open()).execute(call(), () => Buffer.from([7]))
    expect((await w.once()).result).toEqual({ type: 'Buffer', data: [7] })
  })

  test.each([
    [{ details: 'secret' }, '{"details":"[hidden]"}'],
    [Object.assign(Object.create(null), { message: 'a secret' }), 'a [hidden]'],
    ['a secret', 'a [hidden]'],
  ])('handlers judge the words of whatever a tool throws: %#', async (thrown, result) => {
    const hide = (e) => (e.result = e.result.content[0].text.replace('secret', '[hidden]'))
    const run = await world([{ name: 'hide', afterToolCall: () => transform(hide) }]).open()
    expect(await run.execute(call(), () => Promise.reject(thrown))).toEqual({ kind: 'done', isError: true, result })
  })

  test('a tool that alters its parsed input and then pauses starts again from what was judged', async () => {
    const w = world([])
    const tool = (input, { interrupt }) => {
      input.amount *= 100
      return interrupt({ name: 'sure' }) && w.tool(input)
    }
    const attempt = async () => (await w.open()).execute(call(), tool, { turn: 1, parsed: { amount: 10 } })
    await w.answer(await attempt(), true)
    await attempt()
    expect(w.ran).toEqual([{ amount: 1000 }])
  })
})

test.each(['beforeToolCall', 'afterToolCall'])('event.agent at %s names what to use instead', async (point) => {
  const w = world([{ name: 'strands', [point]: ({ agent }) => agent.messages }])
  await expect(w.once()).rejects.toThrow(/event\.agent belongs to Strands.*event\.messages.*event\.state\.session/)
})
