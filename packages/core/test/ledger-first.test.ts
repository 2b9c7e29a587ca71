import { describe, expect, test } from 'vitest'
import { confirm, deny, proceed } from '../src/index.ts'
import { asker, call, clerk, code, double, on, text, world } from './harness.ts'

describe('the ledger comes first', () => {
  test('a handler that is gone turns neither silence nor a no into a run', async () => {
    const w = world([asker()])
    const paused = await w.once()
    expect((await w.restart([]).once()).kind).toBe('paused')
    await w.answer(paused, 'no', { reason: 'too much' })
    expect((await w.restart([]).once()).message).toMatch(/^CONFIRMATION_FAILED: .*too much/)
    expect(w.ran).toEqual([])
  })

  test('a rejected call is blocked without asking for the rest of the invocation', async () => {
    const w = world([asker()])
    await w.answer(await w.once(), false)
    for (let turn = 2; turn < 7; turn++)
      expect((await w.once(call('pay', { amount: 10 }, `t${turn}`), { turn })).kind).toBe('blocked')
    expect((await w.once(call(), {}, { invocationId: 'next' })).kind).toBe('paused')
  })

  test('a rejection in a turn that was undone is asked again, and the next one stands', async () => {
    const w = world([asker()])
    const regenerated = { isUndone: (turn) => turn === 1 }
    await w.answer(await w.once(call(), { turn: 1 }), false, { reason: 'first' })
    await w.answer(await w.once(call(), { turn: 2 }, regenerated), false, { reason: 'second' })
    expect((await w.once(call(), { turn: 3 }, regenerated)).message).toMatch(/second/)
    expect((await w.once(call(), { turn: 3 })).message).toMatch(/first/)
    expect(w.ran).toEqual([])
  })

  test("a sub-agent's rejection is undone with the turn of its parent call", async () => {
    const w = world([on('ask', (e) => (e.toolUse.input.amount === 2 ? confirm('Pay?') : proceed()))])
    const delegate = async (turn, ids) => (await w.open(ids)).execute(call('clerk', {}), clerk(w), { turn })
    await w.answer(await delegate('a'), false)
    expect((await delegate('b', { isUndone: (turn) => turn === 1 })).kind).toBe('done')
    expect((await delegate('c', { isUndone: (turn) => turn === 'a' })).kind).toBe('paused')
  })

  test('a final handler can veto on resume, for good', async () => {
    const w = world([asker()])
    const { id } = await w.answer(await w.once(), true)
    expect((await w.restart([on('new', () => deny('closed'), { final: true })]).once()).message).toBe('DENIED: closed')
    expect([(await w.once()).kind, (await w.gate.get(id)).status]).toEqual(['blocked', 'blocked'])
  })

  test('a new user message cancels what waits, and a late yes is refused', async () => {
    const w = world([asker()])
    const paused = await w.once()
    const elsewhere = await w.once(call(), {}, { sessionId: 'other' })
    await (await w.open({ invocationId: 'next' })).beforeInvocation({ input: [text('user', 'never mind')] })
    await expect(w.answer(paused, true)).rejects.toMatchObject(code('cancelled'))
    expect((await w.once()).message).toMatch(/^CANCELLED/)
    expect(await w.pending()).toEqual([elsewhere.approval])
  })

  test('an unanswered question expires', async () => {
    let now = 0
    const w = world([asker()], { approvalTtlMs: 100, now: () => now })
    const paused = await w.once()
    now = 100
    await expect(w.answer(paused, true)).rejects.toMatchObject(code('expired'))
    now = 0
    expect([await w.pending(), (await w.once()).message]).toEqual([[], expect.stringMatching(/expired/)])
  })

  test.each([
    ['a Transform', [double], { amount: 5 }, {}],
    ['the schema', [], { amount: '10' }, { validate: ({ amount }) => ({ amount: Number(amount) }) }],
    ["the host's own parsing", [], { amount: '10' }, { parsed: { amount: 10 } }],
  ])('rejected arguments stay blocked when %s arrives at them and nobody asks', async (_, handlers, input, options) => {
    const w = world([asker()])
    await w.answer(await w.once(), false)
    const later = w.restart(handlers)
    expect((await later.once(call('pay', input, 't2'), options)).message).toMatch(/^CONFIRMATION_FAILED/)
    await later.once(call('refund', input, 't3'), options)
    expect(w.ran).toEqual([{ amount: 10 }])
  })
})
