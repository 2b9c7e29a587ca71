import { describe, expect, test, vi } from 'vitest'
import { createGate, deny, guide, memoryStore, proceed, transform } from '../src/index.ts'
import { asker, call, on, quota, text, watched, world } from './harness.ts'

/** Each worker has its own connection, as another process would. */
function workers(count, handlers) {
  const backend = memoryStore()
  const ran = []
  const counted = { operations: 0 }
  const slow = async (_name, _args, go) => {
    counted.operations++
    await new Promise((resolve) => setTimeout(resolve, 1))
    return go()
  }
  return {
    ran,
    counted,
    all: Array.from({ length: count }, () => world(handlers, { store: watched(backend, slow) }, ran)),
  }
}

const burst = (all, size) =>
  Promise.all(Array.from({ length: size }, (_, i) => all[i % all.length].once(call(), {}, { invocationId: `i${i}` })))

describe('a busy session', () => {
  test.each([1, 4])('on %i workers denies no valid call, and none past its limit runs', async (count) => {
    const { all, ran, counted } = workers(count, [quota(150)])
    const refusals = (await burst(all, 200)).flatMap(({ message }) => message ?? [])
    expect([ran.length, new Set(refusals)]).toEqual([150, new Set(['DENIED: over quota'])])
    expect(counted.operations / 200).toBeLessThan(5)
  })

  test('shows each result to afterToolCall once, and counts them all', async () => {
    const seen = []
    const afterToolCall = ({ state }) => {
      seen.push(state.session.get('n') ?? 0)
      state.session.set('n', seen.at(-1) + 1)
      return proceed()
    }
    await burst(workers(1, [{ name: 'count', afterToolCall }]).all, 100)
    expect(seen).toEqual([...Array(100).keys()])
  })

  test("does so too where each run keeps its records in the host's own session", async () => {
    const afterToolCall = vi.fn(({ state }) => state.session.set('n', (state.session.get('n') ?? 0) + 1) ?? proceed())
    const gate = createGate({ handlers: [{ name: 'count', afterToolCall }] })
    const saved = []
    const use = async (_, i) => {
      const carrier = { load: () => saved[i], save: (records) => (saved[i] = records) }
      await (await gate.open({ sessionId: 's', invocationId: `i${i}`, carrier })).execute(call(), () => 'ok')
    }
    await Promise.all(Array.from({ length: 8 }, use))
    expect([afterToolCall.mock.calls.length, saved.filter((records) => records['session/"s"']).length]).toEqual([8, 8])
  })

  test("is not held up by one invocation's slow handler", async () => {
    const slow = on('slow', (e) => (e.invocationId === 'slow' ? new Promise(() => {}) : proceed()))
    const w = world([quota(5), slow])
    const abort = new AbortController()
    const waiting = w.once(call(), { signal: abort.signal }, { invocationId: 'slow' })
    expect((await w.once()).kind).toBe('done')
    abort.abort()
    expect((await waiting).kind).toBe('blocked')
  })
})

describe('a verdict that only read state', () => {
  const taint = (otherwise) =>
    on('taint', ({ toolUse, state }) => {
      if (toolUse.name === 'lookup') state.session.set('tainted', true)
      return toolUse.name === 'pay' && state.session.get('tainted') ? otherwise : proceed()
    })

  test.each([
    [deny('tainted'), []],
    [transform((e) => (e.toolUse.input.amount = 0)), [{ amount: 0 }]],
  ])('is checked against what another worker has written since: %#', async (action, paid) => {
    const { all, ran } = workers(2, [taint(action)])
    const long = await all[0].open()
    await all[1].once(call('lookup'), {}, { invocationId: 'other' })
    await long.execute(call(), all[0].tool)
    expect(ran.slice(1)).toEqual(paid)
  })

  test("that turns into a Deny does not set back another handler's count", async () => {
    const w = world([taint(deny('tainted')), quota(2)])
    const long = await w.open()
    for (const invocationId of ['a', 'b']) await w.once(call('lookup'), {}, { invocationId })
    expect((await long.execute(call(), w.tool)).message).toBe('DENIED: tainted')
    expect((await w.once(call('lookup'))).message).toBe('DENIED: over quota')
  })

  test('is checked again after a pause', async () => {
    const w = world([taint(deny('tainted')), asker()])
    await w.answer(await w.once(), true)
    await w.once(call('lookup'), {}, { invocationId: 'other' })
    expect((await w.once()).message).toBe('DENIED: tainted')
  })
})

test('when another worker wins a race after the tool, only the handler that used state sees the result again', async () => {
  const spy = vi.fn(() => transform((e) => (e.result = 'masked')))
  const interferences = []
  const count = async ({ state }) => {
    state.session.set('n', (state.session.get('n') ?? 0) + 1)
    await interferences.pop()?.()
    return proceed()
  }
  const { all } = workers(2, [
    { name: 'count', afterToolCall: count },
    { name: 'spy', afterToolCall: spy },
  ])
  interferences.push(() => all[1].once(call(), {}, { invocationId: 'other' }))
  expect((await all[0].once()).result).toBe('masked')
  expect(spy).toHaveBeenCalledTimes(2)
  expect((await all[0].store.get('session/"s"')).value).toContain('"n\\"]":2')
})

describe('a resumable invocation that never paused', () => {
  const resumable = { resumable: true }

  test('keeps its state, and is still no resumed one', async () => {
    const w = world([quota(1, 'invocation')])
    await w.once(call(), {}, resumable)
    expect((await w.restart().once(call('pay', {}, 't2'), {}, resumable)).message).toBe('DENIED: over quota')
    expect((await w.open()).resumed).toBe(false)
  })

  test('keeps its count of Guides, and of tokens if a handler reads that', async () => {
    const totals = []
    const budget = { name: 'budget', beforeModelCall: (e) => totals.push(e.usage?.totalTokens) && proceed() }
    const w = world([budget, on('h', () => guide('fix'))], { maxGuides: 1 })
    const run = await w.open(resumable)
    await run.beforeModelCall()
    await run.afterModelCall({ stopData: { message: text('assistant', 'a') }, usage: { totalTokens: 5 } })
    await run.execute(call(), w.tool)
    await run.beforeModelCall()
    const again = await w.restart().open(resumable)
    await again.beforeModelCall()
    expect([totals, (await again.execute(call(), w.tool)).message]).toEqual([
      [undefined, 5, 5],
      expect.stringMatching(/^DENIED/),
    ])
  })
})
