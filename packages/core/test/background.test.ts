import { describe, expect, test } from 'vitest'
import { confirm, createGate, deny, memoryStore, proceed, transform } from '../src/index.ts'
import { asker, call, code, double, IDS, on, quota, text, watched, world } from './harness.ts'

const later = asker('later', { background: true })
const CUSTOMER = { principal: 'customer' }
const toolsOf = (run, more = {}) => [{ name: 'pay', parse: (input) => input, run, ...more }]
const work = (w, { approval }, tools = toolsOf(w.tool)) => w.gate.outbox.run(approval.id, tools)

let messagesSent = 0
/** The model proposes a call after a new message. */
const propose = (w, input = undefined, ids = CUSTOMER, options = undefined) =>
  w.once(call('pay', input), options, { ...ids, invocationId: `i${messagesSent++}` })

/** What the next model request holds of a call that the history shows as waiting. */
async function nextRequest(w, { message }, ids = CUSTOMER) {
  const result = { type: 'toolResult', toolUseId: 't1', status: 'success', content: [{ type: 'text', text: message }] }
  const messages = [{ role: 'user', content: [result] }, text('user', 'Any news?')]
  const run = await w.open({ ...ids, invocationId: `i${messagesSent++}` })
  await run.beforeInvocation({ input: [messages[1]] })
  const edits = await run.beforeModelCall({ messages, hasAwaiting: true })
  return edits.kind === 'blocked' ? edits.message : JSON.stringify(edits.messages ?? messages)
}

describe('asking', () => {
  test('racing repeats join one call until a model request has shown its end', async () => {
    const w = world([double, later])
    const all = await Promise.all([1, 2, 3].map(() => propose(w.restart())))
    expect(new Set(all.map(({ approval }) => approval.id)).size).toBe(1)
    const [first] = all
    expect(first).toMatchObject({ kind: 'blocked', message: expect.stringMatching(/^AWAITING_APPROVAL:/) })
    await w.answer(first, true)
    await Promise.all([work(w, first), work(w.restart(), first)])
    expect(await propose(w)).toMatchObject({ kind: 'done', result: 'run 1' })
    expect(await nextRequest(w, first)).toContain('run 1')
    expect((await propose(w)).approval.id).not.toBe(first.approval.id)
    expect(w.ran).toEqual([{ amount: 20 }])
  })

  test('other arguments, principals and sessions start calls of their own, and see no other result', async () => {
    const w = world([later])
    const first = await propose(w)
    const elsewhere = { ...CUSTOMER, sessionId: 'other' }
    await propose(w, { amount: 11 })
    await propose(w, undefined, { principal: 'another' })
    await propose(w, undefined, elsewhere)
    expect(await w.pending()).toHaveLength(4)
    await w.answer(first, true)
    await work(w, first)
    expect(await nextRequest(w, first, elsewhere)).not.toContain('run 1')
    expect(await nextRequest(w, { message: 'unrelated' }, { principal: 'another' })).not.toContain('run 1')
  })

  test('a proposal of the edited arguments joins, although no handler would ask about it', async () => {
    const w = world([on('large', (e) => (e.toolUse.input.amount > 5 ? confirm('?', { background: true }) : proceed()))])
    const first = await propose(w)
    await w.answer(first, true, { input: { amount: 5 } })
    expect((await propose(w, { amount: 5 })).approval.id).toBe(first.approval.id)
    await work(w, first)
    expect(w.ran).toEqual([{ amount: 5 }])
  })

  test('it is blocked where no worker could reach it', async () => {
    const carrier = { load: () => undefined, save: () => {} }
    const inSession = await createGate({ handlers: [later] }).open({ ...IDS, carrier })
    expect((await inSession.execute(call(), expect.unreachable)).message).toMatch(/^DENIED.*store/)
    const w = world([later], { store: { ...watched(memoryStore(), (_, __, go) => go()), perSession: true } })
    expect((await w.once()).message).toMatch(/^DENIED.*store/)
    expect(() => w.gate.outbox.checkShared()).toThrow(/one session/)
  })

  test('a host that holds its calls pauses, and needs no resume', async () => {
    const w = world([later], { events: true })
    const paused = await w.once(call(), undefined, { holdsCalls: true })
    await w.answer(paused, true)
    expect([paused.kind, (await w.gate.outbox.read(paused.approval.id)).resume]).toEqual(['paused', undefined])
  })

  test('whichever write fails, a repeat leaves one question and one run', async () => {
    for (const when of ['before', 'after']) {
      for (let failing = 1; failing <= 5; failing++) {
        let [writes, isDown] = [0, false]
        const store = watched(memoryStore(), async (name, _, go) => {
          if (name === 'put' && ++writes === failing) {
            isDown = true
            if (when === 'after') await go()
          }
          return isDown ? Promise.reject(new Error('reset')) : go()
        })
        const w = world([later], { store })
        await propose(w).catch((error) => expect(error).toMatchObject(code('store_failed')))
        ;[writes, isDown] = [Number.NEGATIVE_INFINITY, false]
        const outcome = await propose(w.restart())
        expect(await w.pending()).toHaveLength(1)
        await w.answer(outcome, true)
        await work(w, outcome)
        expect(w.ran).toHaveLength(1)
      }
    }
  })
})

describe('running in a worker', () => {
  async function approved(handlers, answer = {}, options = undefined) {
    const w = world(handlers)
    const outcome = await propose(w, undefined, CUSTOMER, options)
    await w.answer(outcome, true, answer)
    return { w, outcome }
  }

  test('nothing runs before the answer, or after a no', async () => {
    const w = world([later])
    const outcome = await propose(w)
    expect((await work(w, outcome)).approval.status).toBe('pending')
    await w.answer(outcome, false, { reason: 'Too much.' })
    expect([(await work(w, outcome)).approval.status, w.ran]).toEqual(['rejected', []])
    expect(await nextRequest(w, outcome)).toContain('Too much.')
    await nextRequest(w, outcome)
    expect(w.records.filter(({ type }) => type === 'outcome')).toMatchObject([
      { cause: 'background', approvalId: outcome.approval.id },
      { cause: 'rejected', approvalId: outcome.approval.id, answers: [{ by: 'approver' }] },
    ])
  })

  test('the tool has the principal and the session, and afterToolCall judges its result', async () => {
    const redact = {
      name: 'redact',
      afterToolCall: () => transform((e) => (e.result.content = [{ type: 'text', text: 'hidden' }])),
    }
    const { w, outcome } = await approved([later, redact])
    const contexts = []
    await work(
      w,
      outcome,
      toolsOf((_, context) => contexts.push(context) && 'secret'),
    )
    expect(contexts).toMatchObject([{ principal: 'customer', sessionId: 's' }])
    expect(await nextRequest(w, outcome)).toMatch(/^(?!.*secret).*hidden/)
  })

  test('a missing tool or handler leaves the call for a worker that has it', async () => {
    const after = { name: 'after', afterToolCall: proceed }
    const { w, outcome } = await approved([on('guard', proceed), later, after])
    expect((await work(w, outcome, [])).stuck).toMatch(/no tool "pay"/)
    expect((await work(w.restart([later]), outcome)).stuck).toMatch(/"guard", "after"/)
    await work(w, outcome, [])
    const { events } = await w.gate.outbox.read(outcome.approval.id)
    expect([events.map(({ event }) => event.type), w.ran]).toEqual([['asked', 'answered', 'stuck', 'stuck'], []])
    expect((await work(w, outcome)).approval.status).toBe('done')
  })

  test('a handler that was added since can still deny', async () => {
    const { w, outcome } = await approved([later])
    const { approval } = await work(w.restart([later, on('new', () => deny('frozen'))]), outcome)
    expect([approval.message, w.ran]).toEqual(['DENIED: frozen', []])
  })

  test('a quota is counted once, at the claim', async () => {
    const w = world([quota(2), later])
    const all = [await propose(w, { amount: 1 }), await propose(w, { amount: 2 }), await propose(w, { amount: 3 })]
    for (const outcome of all) await w.answer(outcome, true).then(() => work(w, outcome))
    expect(w.ran).toEqual([{ amount: 1 }, { amount: 2 }])
  })

  test('an edit is checked by the schema and by every handler', async () => {
    const cap = on('cap', (e) => (e.toolUse.input.amount > 100 ? deny('cap') : proceed()))
    const over = await approved([cap, later], { input: { amount: 500 } })
    expect((await work(over.w, over.outcome)).approval.message).toBe('DENIED: cap')
    const unfit = await approved([later], { input: { amount: 'all' } })
    const parse = (input) => (typeof input.amount === 'number' ? input : Promise.reject(new Error('no number')))
    const { approval } = await work(unfit.w, unfit.outcome, toolsOf(unfit.w.tool, { parse }))
    expect(approval).toMatchObject({
      status: 'pending',
      background: true,
      editProblem: expect.stringContaining('no number'),
    })
    expect([over.w.ran, unfit.w.ran]).toEqual([[], []])
  })

  test('a handler that read the conversation keeps its verdict, and the call cannot be edited', async () => {
    const polite = on('polite', (e) => (e.messages.length > 0 ? proceed() : deny('no conversation')), { final: true })
    const w = world([later, polite])
    const outcome = await propose(w, undefined, CUSTOMER, { messages: [text('user', 'Please.')] })
    expect(outcome.approval.editable).toBe(false)
    await expect(w.answer(outcome, true, { input: { amount: 1 } })).rejects.toMatchObject(code('invalid_input'))
    await w.answer(outcome, true)
    await work(w, outcome)
    expect(w.ran).toEqual([{ amount: 10 }])
  })

  test('a handler that wants the conversation only in the worker leaves the call stuck', async () => {
    const { w, outcome } = await approved([later])
    for (const onError of ['throw', 'proceed', 'deny']) {
      const reader = on('reader', (e) => (e.messages.length > 9 ? deny('long') : proceed()), { onError })
      expect((await work(w.restart([later, reader]), outcome)).stuck).toMatch(/reader/)
    }
    expect(w.ran).toEqual([])
  })

  test('a crash in the tool leaves it in doubt, and delivering its events does not disturb its owner', async () => {
    const { w, outcome } = await approved([later])
    const [entered, result] = [Promise.withResolvers(), Promise.withResolvers()]
    const running = work(
      w,
      outcome,
      toolsOf(() => entered.resolve() ?? result.promise),
    )
    await entered.promise
    const { outbox } = w.restart().gate
    const { id } = outcome.approval
    expect([(await work(w.restart(), outcome)).approval.status, w.ran]).toEqual(['running', []])
    await outbox.reportStuck(id, 'slow')
    for (const { event } of (await outbox.read(id)).events) await outbox.markDelivered(event.id, 'chat')
    expect(await outbox.clear(id, ['chat'])).toBe(0)
    result.resolve('paid')
    expect((await running).approval.status).toBe('done')
    expect((await outbox.read(id)).events.map(({ event }) => event.type)).toEqual(['ended'])
  })

  test("a tool's own question, and its sub-agent's, go on in the worker once answered", async () => {
    const inner = on('inner', (e) => (e.toolUse.name === 'wire' ? confirm('Wire?') : proceed()))
    const outer = on('outer', (e) => (e.toolUse.name === 'pay' ? confirm('Pay?', { background: true }) : proceed()))
    const { w, outcome } = await approved([inner, outer])
    const tools = toolsOf(async (_, { interrupt, child }) => {
      const amount = interrupt({ name: 'amount' })
      return (await child('bank').execute(call('wire', { amount }), w.tool, { turn: 1 })).result
    })
    for (const response of [7, true]) {
      await work(w, outcome, tools)
      await nextRequest(w, outcome)
      await w.gate.decide((await w.pending())[0].id, { response, by: 'approver' })
    }
    for await (const approval of w.gate.outbox.approved()) await work(w, { approval }, tools)
    expect([w.ran, await Array.fromAsync(w.gate.outbox.approved())]).toEqual([[{ amount: 7 }], []])
    expect(await nextRequest(w, outcome)).toContain('run 1')
  })

  test('trust that is given in the background lets the next call run at once', async () => {
    const trusting = async (e) => ((await e.trusted()) ? proceed() : confirm('?', { background: true, trust: {} }))
    const w = world([on('later', trusting)])
    const outcome = await propose(w)
    await w.answer(outcome, 'trust')
    await work(w, outcome)
    expect((await propose(w, { amount: 11 })).kind).toBe('done')
  })
})

describe('telling the model', () => {
  test('an expiry is shown, with no worker', async () => {
    const clock = { now: 0 }
    const w = world([asker('later', { background: true, ttlMs: 10 })], { now: () => clock.now })
    const outcome = await propose(w)
    expect(await nextRequest(w, outcome)).toContain('AWAITING_APPROVAL')
    clock.now = 11
    expect(await nextRequest(w, outcome)).toMatch(/^(?!.*AWAITING_APPROVAL).*expired/)
  })

  test('a history that has lost the call gets a note, and an erased call is still said to have run', async () => {
    const w = world([later])
    const outcome = await propose(w)
    await w.answer(outcome, true)
    await work(w, outcome)
    expect(await nextRequest(w, { message: 'summarised' })).toMatch(/Any news\?.*run 1/)
    await w.gate.outbox.clear(outcome.approval.id, [])
    expect(await w.gate.prune({ olderThanMs: 0 })).toBe(1)
    expect(await nextRequest(w, outcome)).toContain('It ran, and its result has been erased.')
  })

  test('forgetting the session ends the call and leaves nothing of it', async () => {
    const written = new Map()
    const store = watched(memoryStore(), (name, [key, value], go) => {
      if (name === 'put') written.set(key, value)
      return go()
    })
    const w = world([later], { store })
    const outcome = await propose(w, { amount: 10, card: 'secret' })
    await w.gate.outbox.reportStuck(outcome.approval.id, 'no tool')
    expect(await w.gate.forget('s')).toBe(1)
    expect([await w.pending(), await Array.fromAsync(w.gate.outbox.calls())]).toEqual([[], []])
    expect([...written.values()].join()).not.toMatch(/secret|customer/)
  })
})
