import { afterEach, describe, expect, test, vi } from 'vitest'
import { memoryStore, proceed } from '../src/index.ts'
import { asker, call, clerk, code, on, quota, watched, world } from './harness.ts'

/** A store whose nth operation from now on fails, before or after it has taken effect. */
function failing(when) {
  let left = -1
  const store = watched(memoryStore(), async (_name, _args, go) => {
    const fails = left-- === 0
    const result = fails && when === 'before' ? undefined : await go()
    if (fails) throw new Error('connection reset')
    return result
  })
  return { store, failAt: (nth) => (left = nth), fired: () => left < 0 }
}

describe.each(['before', 'after'])('one store operation that fails %s it takes effect', (when) => {
  const resumes = {
    'an approved call': { runs: 1, present: async (w) => w.once() },
    "a sub-agent's approved calls": {
      runs: 2,
      present: async (w) => (await w.open()).execute(call('lookup'), clerk(w)),
    },
  }

  test.each(Object.entries(resumes))('never strands %s', async (_, { runs, present }) => {
    let failures = 0
    for (let nth = 0, fired = true; fired; nth++) {
      const faults = failing(when)
      const w = world([quota(3), asker()], { store: faults.store })
      await present(w)
      for (const { id } of await w.pending()) await w.gate.decide(id, { response: true, by: 'approver' })
      faults.failAt(nth)
      const first = await present(w).catch((error) => ({ kind: error.code, message: error.message }))
      fired = faults.fired()
      faults.failAt(-1)
      if (first.kind !== 'done') {
        failures++
        expect(first).toEqual({ kind: 'store_failed', message: expect.stringMatching(/connection reset/) })
      }
      expect([(await present(w)).kind, w.ran.length]).toEqual(['done', runs])
    }
    expect(failures).toBeGreaterThan(2)
  })
})

test('a question that may have been stored is never reported as denied', async () => {
  const store = watched(memoryStore(), (name, [key], go) =>
    name === 'put' && key.startsWith('call/') ? null.fail : go(),
  )
  await expect(world([asker()], { store }).once()).rejects.toMatchObject(code('store_failed'))
})

test('a write whose acknowledgement is lost counts once, although another writer has followed it', async () => {
  const backend = memoryStore()
  const other = world([quota(3)], { store: backend })
  let first = true
  const store = watched(backend, async (name, _, go) => {
    const result = await go()
    if (name !== 'put' || !first) return result
    first = false
    await other.once(call(), {}, { invocationId: 'other' })
    return undefined
  })
  await world([quota(3)], { store }).once()
  expect([(await other.once()).kind, (await other.once()).kind]).toEqual(['done', 'blocked'])
})

test('an inline question still hears of an answer from elsewhere after a failed read', async () => {
  const faults = failing('before')
  const ask = () => new Promise(() => faults.failAt(0))
  const w = world([asker('ask', { ask })], { store: faults.store })
  const asking = w.once()
  const approval = await vi.waitUntil(async () => faults.fired() && (await w.pending().catch(() => []))[0])
  await w.answer({ approval }, true)
  expect((await asking).result).toBe('run 1')
})

test("a parent whose sub-agent has finished does not start again because a sibling's handler failed", async () => {
  const afterToolCall = ({ toolUse }) => (toolUse.name === 'delete' ? null.fail : proceed())
  const w = world([asker(), { name: 'flaky', afterToolCall }])
  let siblingFailed = Promise.withResolvers()
  const childrenDone = Promise.withResolvers()
  const parent = async (input, context) => {
    if ((await clerk(w)(input, context))[0].kind !== 'done') return
    await (childrenDone.resolve() ?? siblingFailed.promise)
    w.tool({ parent: true })
  }
  const present = async () => {
    const run = await w.open()
    siblingFailed = Promise.withResolvers()
    const sibling = run.execute(call('delete'), () => childrenDone.promise).finally(siblingFailed.resolve)
    return Promise.allSettled([run.execute(call('lookup'), parent), sibling])
  }
  await present()
  for (const approval of await w.pending()) await w.answer({ approval }, true)
  await present()
  await present()
  expect(w.ran).toEqual([{ amount: 1 }, { amount: 2 }, { parent: true }])
})

describe('a store that stalls', () => {
  afterEach(() => vi.useRealTimers())

  function stalling(handlers) {
    const gate = { stallsOn: () => false, resume: Promise.withResolvers(), reached: Promise.withResolvers() }
    const store = watched(memoryStore(), async (name, args, go) => {
      if (gate.stallsOn(name, String(args[1]))) await (gate.reached.resolve() ?? gate.resume.promise)
      return go()
    })
    return { w: world(handlers, { store }), stall: gate }
  }

  async function abortDuring(stall, start) {
    vi.useFakeTimers()
    const abort = new AbortController()
    const result = start(abort.signal).catch((error) => error)
    await stall.reached.promise
    abort.abort()
    await vi.advanceTimersByTimeAsync(1000)
    vi.useRealTimers()
    return result
  }

  test.each([
    ['open', (w, signal) => w.open({ signal })],
    ['wait', (w, signal) => w.gate.wait('0'.repeat(32), { signal })],
    ['storeFor', (w, signal) => w.gate.storeFor('s', { signal }).get('key')],
  ])('is given up on by %s after an abort', async (_, start) => {
    const { w, stall } = stalling([])
    stall.stallsOn = () => true
    expect(await abortDuring(stall, (signal) => start(w, signal))).toMatchObject(code('cancelled'))
  })

  test('cancels a call whose state it cannot commit', async () => {
    const { w, stall } = stalling([quota(1)])
    stall.stallsOn = (name) => name === 'put'
    expect((await abortDuring(stall, (signal) => w.once(call(), { signal }))).message).toMatch(/^CANCELLED/)
  })

  test('and then takes the claim leaves the call cancelled, not in doubt', async () => {
    const { w, stall } = stalling([asker()])
    const { id } = await w.answer(await w.once(), true)
    stall.stallsOn = (_, value) => value.includes('"running"')
    expect(await abortDuring(stall, (signal) => w.once(call(), { signal }))).toMatchObject(code('cancelled'))
    stall.resume.resolve()
    await vi.waitFor(async () => expect((await w.gate.get(id)).status).toBe('cancelled'))
    expect(w.ran).toEqual([])
  })

  test('after the tool has run keeps neither the caller nor the ledger from its result', async () => {
    const { w, stall } = stalling([on('once', () => proceed({ once: true }))])
    stall.stallsOn = (_, value) => value.includes('"done"')
    expect((await abortDuring(stall, (signal) => w.once(call(), { signal }))).result).toBe('run 1')
    stall.resume.resolve()
    await vi.waitFor(async () => expect((await w.once()).result).toBe('run 1'))
  })
})
