import { describe, expect, test } from 'vitest'
import { createGate, deny, proceed } from '../src/index.ts'
import { asker, call, on, quota, world } from './harness.ts'

describe('an interrupt from a handler', () => {
  const pin = on('pin', (e) =>
    e.interrupt({ name: 'pin', reason: { digits: 4 } }).pin === 1234 ? proceed() : deny('wrong pin'),
  )

  test.each([
    [{ pin: 1234 }, 'done'],
    [{ pin: 1 }, 'blocked'],
    [false, 'blocked'],
  ])('takes the answer %j', async (response, kind) => {
    const w = world([pin])
    const paused = await w.once()
    expect(paused.approval.questions).toMatchObject([{ kind: 'interrupt', name: 'pin', reason: { digits: 4 } }])
    await w.answer(paused, response)
    expect((await w.restart().once()).kind).toBe(kind)
  })

  test('holds the call even when caught, and yields to a later Deny', async () => {
    const catcher = on('catcher', (e) => {
      try {
        e.interrupt({ name: 'q' })
      } catch {}
      return proceed()
    })
    expect((await world([catcher]).once()).kind).toBe('paused')
    const w = world([pin, on('no', () => deny('no'))])
    expect([(await w.once()).kind, await w.pending()]).toEqual(['blocked', []])
  })

  test('blocks if nobody reads the answer', async () => {
    const w = world([pin])
    await w.answer(await w.once(), 'no')
    expect((await w.restart([on('pin', () => proceed())]).once()).kind).toBe('blocked')
  })
})

test.each([[[quota(1)]], [[quota(1), asker()]]])(
  'a tool that asks starts again with the same key, counted once: %#',
  async (handlers) => {
    const w = world(handlers)
    const keys = []
    const tool = (input, { idempotencyKey, interrupt }) => {
      keys.push(idempotencyKey)
      return w.tool({ ...input, seat: interrupt({ name: 'seat' }), meal: interrupt({ name: 'meal' }) })
    }
    const attempt = async () => (await w.restart().open()).execute(call(), tool)
    for (let outcome = await attempt(); outcome.kind === 'paused'; outcome = await attempt()) {
      await w.answer(outcome, outcome.approval.questions[0].name ?? true)
    }
    expect((await attempt()).result).toBe('run 1')
    expect([w.ran, keys.length, new Set(keys).size]).toEqual([[{ amount: 10, seat: 'seat', meal: 'meal' }], 3, 1])
  },
)

test('calls that differ have different idempotency keys', async () => {
  const run = await world([]).open()
  const uses = [call(), call('pay', { amount: 11 }), call('other'), call('pay', { amount: 10 }, 't2')]
  const outcomes = await Promise.all(uses.map((use) => run.execute(use, (_, { idempotencyKey }) => idempotencyKey)))
  expect(new Set(outcomes.map(({ result }) => result)).size).toBe(4)
})

describe('sub-agents', () => {
  const delegate =
    (w, depth = 1) =>
    async (_, { child }) => {
      const run = child(`level${depth}`)
      if (depth > 1) return (await run.execute(call('lookup'), delegate(w, depth - 1))).result
      return Promise.all(
        [1, 2].map(async (amount) => (await run.execute(call('pay', { amount }), w.tool, { turn: 1 })).result),
      )
    }

  test("are under the parent's handlers and limits", async () => {
    const w = world([quota(2, 'invocation')])
    await (await w.open()).execute(call('lookup'), delegate(w))
    expect(w.ran).toEqual([{ amount: 1 }])
  })

  test.each([1, 2])('pause the parent from depth %i, and resume with it in a new process', async (depth) => {
    const w = world([asker()])
    const attempt = async (resume) => (await w.restart().open()).execute(call('lookup'), delegate(w, depth), { resume })
    const first = await attempt()
    expect(await w.pending()).toEqual([first.approval, ...first.others])
    expect(first.approval.agentPath).toHaveLength(depth)
    expect(await attempt(first.approval.id)).toEqual(first)
    await w.answer(first, true)
    const second = await attempt(first.approval.id)
    expect(second).toEqual({ kind: 'paused', approval: first.others[0] })
    await w.answer(second, true)
    for (let i = 0; i < 2; i++) expect((await attempt(second.approval.id)).result).toEqual(['run 1', 'run 2'])
    expect(w.ran).toHaveLength(2)
  })

  test('two uses of one sub-agent do not share approvals', async () => {
    const w = world([asker()])
    const run = await w.open()
    for (const id of ['a', 'b']) await run.execute(call('lookup', {}, id), delegate(w))
    expect(await w.pending()).toHaveLength(4)
  })
})

test('a final handler can veto a tool that paused, and does not count it twice', async () => {
  const tool = (input, { interrupt }) => interrupt({ name: 'sure' }) && input
  for (const [next, kind] of [
    [{ ...quota(1), final: true }, 'done'],
    [on('quota', () => deny('revoked'), { final: true }), 'blocked'],
  ]) {
    const w = world([{ ...quota(1), final: true }])
    await w.answer(await (await w.open()).execute(call(), tool), true)
    expect((await (await w.restart([next]).open()).execute(call(), tool)).kind).toBe(kind)
  }
})

test("aborting a paused parent withdraws its sub-agent's question", async () => {
  const w = world([asker()])
  const tool = (_, { child }) => child('sub').execute(call(), w.tool)
  await (await w.open()).execute(call('lookup'), tool)
  await (await w.open()).execute(call('lookup'), tool, { signal: AbortSignal.abort() })
  expect(await w.pending()).toEqual([])
})

test('a sub-agent that a restarted tool opens for the first time meets beforeInvocation', async () => {
  const screened = []
  const gate = createGate({
    handlers: [{ name: 'screen', beforeInvocation: ({ agentPath }) => screened.push(agentPath[0]) && proceed() }],
  })
  const tool = async (_, { child, interrupt }) => {
    await child('early').beforeInvocation({ input: [] })
    interrupt({ name: 'go-on' })
    await child('late').beforeInvocation({ input: [] })
  }
  const attempt = async () =>
    (await gate.open({ sessionId: 's', invocationId: 'i' })).execute({ name: 'work', toolUseId: '1', input: {} }, tool)
  await gate.decide((await attempt()).approval.id, { response: 'yes', by: 'approver' })
  expect((await attempt()).kind).toBe('done')
  expect(screened).toEqual(['early', 'late'])
})
