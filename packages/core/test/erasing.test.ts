import { describe, expect, test } from 'vitest'
import { confirm, memoryStore, proceed } from '../src/index.ts'
import { asker, call, clerk, code, crashIn, on, quota, watched, world } from './harness.ts'

/** `stored` gives everything that the store holds now. */
function inspected(handlers, options) {
  const keys = new Set()
  const backend = memoryStore()
  const store = watched(backend, (name, [key], go) => (name !== 'put' || keys.add(key)) && go())
  const stored = async () => JSON.stringify(await Promise.all([...keys].map((key) => backend.get(key))))
  return { w: world(handlers, { ...options, store }), stored }
}

describe('pruning', () => {
  test.each([{ approvalTtlMs: 10 }, { answerTtlMs: 10 }])('erases a call that expired unread under %j', async (ttl) => {
    let now = 0
    const { w, stored } = inspected([asker()], { ...ttl, now: () => now })
    const paused = await w.once(call('pay', { card: 'SECRET' }))
    if (ttl.answerTtlMs) await w.answer(paused, true)
    now = 1000
    expect(await w.gate.prune({ olderThanMs: 500 })).toBe(1)
    expect(await stored()).not.toContain('SECRET')
  })

  test.each([1, undefined])("spares a waiting call's siblings until it has ended (turn %s)", async (turn) => {
    const w = world([asker()])
    const present = async () => {
      const run = await w.open()
      const uses = [call('lookup'), call('pay', { amount: 1 }), call('pay', { amount: 2 })]
      return Promise.all(uses.map((use) => run.execute(use, w.tool, { turn })))
    }
    const [, first, second] = await present()
    await w.answer(first, true)
    await present()
    expect(await w.gate.prune({ olderThanMs: 0 })).toBe(0)
    await w.answer(second, true)
    expect((await present()).map(({ result }) => result)).toEqual(['run 1', 'run 2', 'run 3'])
    expect(await w.gate.prune({ olderThanMs: 0 })).toBe(3)
  })

  test("erases the parent and the siblings of a sub-agent's call that expired unread", async () => {
    let now = 0
    const { w, stored } = inspected([asker()], { approvalTtlMs: 10, now: () => now })
    const run = await w.open()
    await run.execute(call('lookup', {}, 'sibling'), () => 'SECRET result', { turn: 1 })
    await run.execute(call('lookup', { task: 'SECRET' }), clerk(w), { turn: 1 })
    now = 1000
    expect([await w.gate.prune({ olderThanMs: 500 }), await stored()]).toEqual([
      4,
      expect.not.stringContaining('SECRET'),
    ])
  })

  test('spares the siblings of a call that has only just been rejected', async () => {
    let now = 0
    const w = world([asker()], { now: () => now })
    const run = await w.open()
    await run.execute(call('lookup'), w.tool, { turn: 1 })
    const paused = await run.execute(call(), w.tool, { turn: 1 })
    now = 1000
    await w.answer(paused, false)
    await w.gate.prune({ olderThanMs: 500 })
    expect((await w.once(call('lookup'), { turn: 1 })).result).toBe('run 1')
  })

  test("spares the finished calls of a waiting parent's sub-agent", async () => {
    const w = world([asker()])
    const present = async () => (await w.open()).execute(call('lookup'), clerk(w), { turn: 9 })
    const paused = await present()
    await w.answer(paused, true)
    await present()
    await w.gate.decide(paused.others[0].id, { response: false, by: 'approver' })
    expect(await w.gate.prune({ olderThanMs: 0 })).toBe(0)
    expect((await present()).result[0].result).toBe('run 1')
  })

  test.each([{ sessionId: 'other' }, { dryRun: true }])('refuses %j, and erases nothing', async (narrowing) => {
    const w = world([asker()])
    const { id } = await w.answer(await w.once(), false)
    await expect(w.gate.prune({ olderThanMs: 0, ...narrowing })).rejects.toThrow(/prune\(\) has no (sessionId|dryRun)/)
    expect((await w.gate.get(id)).status).toBe('rejected')
  })
})

describe('forgetting a session', () => {
  const noting = on('noting', async (e) => {
    for (const scope of ['call', 'invocation', 'session']) e.state[scope].set('card', e.toolUse.input.card)
    return e.toolUse.name === 'lookup' ? proceed() : confirm(`${e.toolUse.input.card}?`, { trust: {} })
  })
  const use = (id, card = 'SECRET') => call('pay', { card, id }, id)

  test("erases its content, leaves its calls unrunnable, and keeps other sessions'", async () => {
    const { w, stored } = inspected([noting])
    const ids = { principal: 'SECRET user' }
    const present = (id) => w.once(use(id), { turn: 1 }, ids)
    const by = 'SECRET approver'
    await w.answer(await present('done'), 'trust', { by })
    await present('done')
    await w.answer(await present('rejected'), false, { by, reason: 'SECRET reason' })
    await w.answer(await present('answered'), true, { by })
    const pending = await present('pending')
    await w.gate.storeFor('s').put('adapter/s', 'SECRET history', undefined)
    await w.gate.storeFor('other').put('adapter/other', 'kept', undefined)
    const other = await w.once(use('other', 'kept'), {}, { sessionId: 'other' })

    expect([await w.gate.forget('s'), await w.gate.forget('s')]).toEqual([4, 0])
    expect(await stored()).not.toContain('SECRET')
    await expect(w.answer(pending, true)).rejects.toMatchObject(code('not_found'))
    const lenient = w.restart([])
    for (const id of ['done', 'rejected', 'answered', 'pending']) {
      expect((await lenient.once(use(id), { turn: 1 }, ids)).kind).toBe('blocked')
    }
    expect((await lenient.once({ ...use('rejected'), toolUseId: 'again' }, { turn: 2 }, ids)).kind).toBe('blocked')
    expect([w.ran.length, await w.pending(), await Array.fromAsync(w.gate.trusted())]).toEqual([
      1,
      [other.approval],
      [],
    ])
    expect((await w.store.get('adapter/other')).value).toBe('kept')
  })

  test('is refused, with nothing erased, while a call runs', async () => {
    const w = world([asker()])
    const waiting = await w.once(use('waiting'))
    const { id } = await w.answer(await w.once(), true)
    const slow = await crashIn(w)
    await expect(w.gate.forget('s')).rejects.toMatchObject({
      code: 'wrong_status',
      message: expect.stringContaining(id),
    })
    expect(await w.pending()).toEqual([waiting.approval])
    await slow.finish('paid')
    expect(await w.gate.forget('s')).toBe(2)
  })

  test('stops a call that had been reviewed and not yet claimed', async () => {
    const w = world([asker()])
    await w.answer(await w.once(), true)
    const run = await w.open()
    await run.review(call())
    await w.gate.forget('s')
    expect([(await run.execute(call(), w.tool)).kind, w.ran]).toEqual(['blocked', []])
  })

  test('leaves no reason behind from a rejection that is being recorded just then', async () => {
    const backend = memoryStore()
    const [reached, go] = [Promise.withResolvers(), Promise.withResolvers()]
    const keys = []
    const slow = watched(backend, async (name, [key], next) => {
      if (name === 'put' && key.startsWith('refused/')) await (keys.push(key) && (reached.resolve() ?? go.promise))
      return next()
    })
    const w = world([asker()], { store: slow })
    const rejecting = w.answer(await w.once(), false, { reason: 'SECRET' })
    await reached.promise
    await world([], { store: backend }).gate.forget('s')
    await (go.resolve() ?? rejecting)
    expect((await backend.get(keys[0])).value).not.toContain('SECRET')
  })

  test("starts an invocation's limit afresh once, however many calls it erases while the agent goes on", async () => {
    const backend = memoryStore()
    const w = world([quota(1, 'invocation'), on('once', () => proceed({ once: true }))], { store: backend })
    for (const id of ['a', 'b', 'c']) await w.restart([asker()]).once(call('pay', { amount: 1 }, id))
    await w.once()
    let tries = 0
    const busy = watched(backend, async (name, _, next) => {
      const result = await next()
      if (name === 'put') await w.once(call('pay', { amount: 2 }, `try ${++tries}`))
      return result
    })
    await world([], { store: busy }).gate.forget('s')
    expect(w.ran).toEqual([{ amount: 10 }, { amount: 2 }])
  })

  test('ends a wait for one of its calls', async () => {
    const w = world([asker()])
    const waiting = w.gate.wait((await w.once()).approval.id)
    await w.restart().gate.forget('s')
    expect((await waiting).status).toBe('cancelled')
  })

  test('needs an id, since none would mean every session', async () => {
    await expect(world([]).gate.forget()).rejects.toMatchObject(code('invalid_input'))
  })
})
