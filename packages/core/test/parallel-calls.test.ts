import { describe, expect, test, vi } from 'vitest'
import { asker, call, double, quota, world } from './harness.ts'

describe('parallel calls', () => {
  const batch = async (w, uses, turn) => {
    const run = await w.open()
    return Promise.all(uses.map((use) => run.execute(use, async (input) => w.tool(input), { turn })))
  }

  test('can be answered in part', async () => {
    const w = world([asker()])
    const uses = [1, 2, 3].map((amount) => call('pay', { amount }, 'same'))
    const [a, b, c] = await batch(w, uses, 1)
    await w.answer(a, true)
    await w.answer(b, false)
    expect((await batch(w, uses, 1)).map(({ kind }) => kind)).toEqual(['done', 'blocked', 'paused'])
    await w.answer(c, true)
    await batch(w, uses, 1)
    expect(w.ran).toEqual([{ amount: 1 }, { amount: 3 }])
  })

  test.each([1, undefined])('ungated siblings on either side keep their results (turn %s)', async (turn) => {
    const w = world([asker()])
    const uses = [call('lookup', { n: 1 }), call(), call('lookup', { n: 2 })]
    const [, paused] = await batch(w, uses, turn)
    await w.answer(paused, true)
    expect((await batch(w.restart(), uses, turn)).map(({ result }) => result)).toEqual(['run 1', 'run 3', 'run 2'])
    expect((await w.gate.list({ status: 'ended' })).approvals).toHaveLength(1)
  })

  test('a sibling that failed and was tried again keeps its latest result', async () => {
    const w = world([asker()])
    const run = await w.open()
    await run.execute(call('lookup'), () => Promise.reject(new Error('busy')), { turn: 1 })
    await run.execute(call('lookup'), () => 'found', { turn: 1 })
    await run.execute(call(), w.tool, { turn: 1 })
    expect([(await w.once(call('lookup'), { turn: 1 })).result, w.ran]).toEqual(['found', []])
  })

  test('a sibling still running at the pause is recorded when it ends', async () => {
    const w = world([asker()])
    const run = await w.open()
    const slow = Promise.withResolvers()
    const running = run.execute(call('lookup'), () => slow.promise, { turn: 1 })
    await run.execute(call(), w.tool, { turn: 1 })
    expect((await w.once(call('lookup'), { turn: 1 })).kind).toBe('in-doubt')
    slow.resolve('late')
    await running
    expect((await w.once(call('lookup'), { turn: 1 })).result).toBe('late')
  })

  test('two approvals cannot both take the last of a quota, reviewed or not', async () => {
    const w = world([quota(1), asker()])
    const uses = [1, 2].map((amount) => call('pay', { amount }))
    for (const paused of await batch(w, uses)) await w.answer(paused, true)
    const run = await w.open()
    for (const use of uses) expect((await run.review(use)).kind).toBe('ready')
    for (const use of uses) await run.execute(use, w.tool)
    expect(w.ran).toEqual([{ amount: 1 }])
  })

  test('review and execute judge a call once, unless it has changed', async () => {
    const w = world([quota(1), double])
    const run = await w.open()
    expect([await run.review(call()), await run.review(call())]).toEqual([{ kind: 'ready' }, { kind: 'ready' }])
    expect((await run.execute(call('pay', { amount: 11 }), w.tool)).kind).toBe('blocked')
    await run.execute(call(), w.tool)
    expect(w.ran).toEqual([{ amount: 20 }])
  })
})

describe('siblings run once', () => {
  test.each([{ to: ['b', 'a'] }, { to: [], at: new Map() }, { to: [], body: 'x'.repeat(5e6) }])(
    'even if they mutate their input or cannot be stored: %#',
    async (input) => {
      const w = world([asker()])
      const tool = vi.fn(({ to }) => to.sort().length)
      for (let i = 0; i < 2; i++) {
        const run = await w.open()
        await run.execute(call('lookup', structuredClone(input)), tool, { turn: 1 })
        expect((await run.execute(call(), w.tool, { turn: 1 })).kind).toBe('paused')
      }
      expect(tool).toHaveBeenCalledOnce()
    },
  )

  test('even if their arguments hold an instance of a class', async () => {
    class Range {
      to = 2
      from = 1
    }
    const w = world([asker()])
    for (let i = 0; i < 2; i++) {
      const run = await w.open()
      await run.execute(call('lookup', { range: new Range() }), w.tool, { turn: 1 })
      expect((await run.execute(call(), w.tool, { turn: 1 })).kind).toBe('paused')
    }
    expect(w.ran).toHaveLength(1)
  })

  test('and are counted once when they were reviewed but not started', async () => {
    const w = world([{ ...quota(3), final: true }, double, asker()])
    const uses = [call('lookup', { amount: 1 }), call(), call('lookup', { amount: 2 })]
    const first = await w.open()
    const [, paused] = await Promise.all(uses.map((use) => first.review(use, { turn: 1 })))
    await w.answer(paused, true)
    const second = await w.open()
    for (const use of uses) await second.execute(use, w.tool, { turn: 1 })
    expect(w.ran).toEqual([{ amount: 2 }, { amount: 20 }, { amount: 4 }])
  })
})
