import { deny, guide, memoryStore } from '@reins/core'
import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { atMostOnce, budget, callLimit, rateLimit, requireApproval, shadow } from '../src/index.ts'
import { rig, setting } from './gate-rig.ts'

const DAY = 86_400_000
const daily = (more = {}) =>
  budget({ tools: ['pay', 'credit'], amount: 'amount', max: 100, windowMs: DAY, per: 'principal', ...more })
const as = (principal) => ({ principal, sessionId: crypto.randomUUID() })
const paid = ({ ran }) => ran.map(([, { amount }]) => amount)
const refusing = (action) => ({
  name: 'later',
  beforeToolCall: ({ toolUse }) => (toolUse.input.bad ? action : { type: 'proceed' }),
})

describe('budget', () => {
  test('adds up all its tools for a principal, across sessions and restarts, in a sliding window', async () => {
    const r = rig([daily()])
    await r.call('pay', { amount: 60 }, as('Ann'))
    r.clock.now += DAY / 2
    await r.call('credit', { amount: 30 }, as({ id: ' ann ' }))
    const again = rig([daily()], { store: r.store, now: () => r.clock.now })
    expect((await again.call('pay', { amount: 10.01 }, as('ann'))).message).toBe(
      'DENIED: The budget for pay is 100 per principal in 24 h. This call needs 10.01, and 10 is left.',
    )
    await again.call('pay', { amount: 100 }, as('bob'))
    r.clock.now += DAY / 2
    for (const amount of [71, 70]) await again.call('pay', { amount }, as('ann'))
    expect(paid(again)).toEqual([100, 70])
  })

  test.each([[undefined], [null], ['50'], [-1], [Number.NaN], [Number.POSITIVE_INFINITY], [[5]], [true]])(
    'denies the amount %j, even where going over asks',
    async (amount) => {
      const r = rig([daily({ otherwise: 'ask', amount: () => amount })])
      expect((await r.call('pay', {}, as('ann'))).message).toMatch(/^DENIED: .*must be a number of at least 0/)
    },
  )

  test.each([[undefined], [''], [{ role: 'admin' }], [{ id: null }]])('denies the principal %j', async (principal) => {
    expect((await rig([daily()]).call('pay', { amount: 1 }, as(principal))).message).toContain(
      'no principal with an id',
    )
  })

  test('takes a nested argument, a key from a function, and no window', async () => {
    const r = rig([daily({ amount: 'total.value', per: ({ toolUse }) => toolUse.input.shop, windowMs: undefined })])
    const spend = async (shop, value) => (await r.call('pay', { shop, total: { value } }, as(undefined))).message
    expect(await spend(7, 100)).toBeUndefined()
    r.clock.now += 999 * DAY
    expect(await spend('7', 1)).toContain('100 per key. This call needs 1')
    expect([await spend(8, 1), await spend(undefined, 1)]).toEqual([undefined, expect.stringContaining('has no key')])
  })

  test('adds decimals exactly', async () => {
    const r = rig([daily({ max: 1_000_000.3 })])
    for (const amount of [999_999.9, 0.1, 0.1]) await r.call('pay', { amount }, as('ann'))
    expect((await r.call('pay', { amount: 0.21 }, as('ann'))).message).toContain('and 0.2 is left')
    expect((await r.call('pay', { amount: 0.2 }, as('ann'))).kind).toBe('done')
  })

  test.each(['principal', 'session'])('per %s counts no call that a later handler stops', async (per) => {
    const r = rig([daily({ per }), refusing(deny('no'))])
    for (const input of [{ amount: 90, bad: true }, { amount: 100 }, { amount: 1 }])
      await r.call('pay', input, { principal: 'ann' })
    expect(paid(r)).toEqual([100])
  })

  test('counts what a Transform or an edit made of the amount', async () => {
    const raised = rig([daily(), setting({ amount: 101 })])
    expect((await raised.call('pay', { amount: 1 }, as('ann'))).kind).toBe('blocked')
    const r = rig([daily(), requireApproval({ tools: 'pay' })])
    await (await r.call('pay', { amount: 90 }, as('ann'))).answer(true, { input: { amount: 20 } })
    await (await r.call('pay', { amount: 80 }, as('ann'))).answer(true, { input: { amount: 81 } })
    await r.call('credit', { amount: 80 }, as('ann'))
    expect(paid(r)).toEqual([20, 80])
  })

  test('asks the given approvers about going over, and counts what they let through', async () => {
    const r = rig([daily({ otherwise: 'ask', approvers: { roles: ['finance'] }, background: true })])
    const { approval } = await r.call('pay', { amount: 150 }, as('ann'))
    expect(approval.prompt).toBe(
      'The budget for pay is 100 per principal in 24 h. This call needs 150, and 100 is left. Approve "pay"?',
    )
    await expect(r.vote(approval, 'bob', [])).rejects.toMatchObject({ code: 'not_allowed' })
    await r.vote(approval, 'bob')
    expect((await r.work(approval)).status).toBe('done')
    expect((await r.call('pay', { amount: 1 }, as('ann'))).approval.prompt).toContain('and 0 is left')
  })

  test('in a shadow, says what it would say live', async () => {
    const r = rig([shadow(daily())])
    for (const amount of [500, 10]) await r.call('pay', { amount }, as('ann'))
    const verdicts = r.records.filter(({ type }) => type === 'verdict').map(({ text }) => text.split(':')[0])
    expect(verdicts).toEqual(['would deny', 'would proceed'])
  })

  test('asks on resume if the room has gone while the call waited', async () => {
    const r = rig([daily({ otherwise: 'ask' }), requireApproval({ tools: 'pay' })])
    const waiting = await r.call('pay', { amount: 60 }, as('ann'))
    await r.call('credit', { amount: 60 }, as('ann'))
    const again = await waiting.answer(true)
    expect([again.approval.prompt, paid(r)]).toEqual([expect.stringContaining('40 is left'), [60]])
  })

  test('never lets more than max start in any window, and its record stays small', async () => {
    const step = fc.record({ waitMs: fc.integer({ min: 0, max: 400 }), amount: fc.integer({ min: 0, max: 4 }) })
    const holds = async (steps) => {
      const store = memoryStore()
      let largest = 0
      const put = (key, value, ...rest) => {
        largest = Math.max(largest, value.length)
        return store.put(key, value, ...rest)
      }
      const r = rig([daily({ max: 800, windowMs: 96_000 })], {
        store: { get: (key) => store.get(key), put, list: (query) => store.list(query) },
      })
      const started = []
      const spentIn = (ms) => started.reduce((sum, [at, amount]) => sum + (at > r.clock.now - ms ? amount : 0), 0)
      for (const { waitMs, amount } of steps) {
        r.clock.now += waitMs
        if ((await r.call('pay', { amount }, as('ann'))).kind === 'done') started.push([r.clock.now, amount])
        else expect(spentIn(96_000 + 96_000 / 240) + amount).toBeGreaterThan(800)
        expect(spentIn(96_000)).toBeLessThanOrEqual(800)
      }
      expect(started.length).toBeLessThan(steps.length)
      expect(largest).toBeLessThan(6000)
    }
    await fc.assert(fc.asyncProperty(fc.array(step, { minLength: 1200, maxLength: 1200 }), holds), {
      seed: 15,
      numRuns: 2,
      unbiased: true,
      endOnFailure: true,
    })
  }, 30_000)

  test.each([
    [{ per: undefined }, 'per must be'],
    [{ per: 'user' }, 'per must be'],
    [{ max: '100' }, 'max must be'],
    [{ max: Number.POSITIVE_INFINITY }, 'max must be'],
    [{ amount: 'items[0].price' }, 'amount must be'],
    [{ windowMs: 0 }, 'windowMs must be'],
    [{ otherwise: 'guide' }, 'otherwise must be'],
    [{ approvers: { roles: ['finance'] } }, 'approvers has no effect without otherwise: "ask"'],
  ])('refuses %j', (options, message) => {
    expect(() => daily(options)).toThrow(message)
  })
})

describe('limits', () => {
  const limits = [
    ['callLimit', (more) => callLimit({ tools: 'pay', max: 2, ...more })],
    ['rateLimit', (more) => rateLimit({ tools: 'pay', max: 2, windowMs: DAY, ...more })],
  ]

  test.each(limits)('%s counts for a principal across sessions', async (_, limit) => {
    const r = rig([limit({ per: 'principal' })])
    const kinds = []
    for (const who of ['ann', 'ann', 'ann', 'bob', undefined]) kinds.push((await r.call('pay', {}, as(who))).kind)
    expect(kinds).toEqual(['done', 'done', 'blocked', 'done', 'blocked'])
  })

  describe.each(['session', 'invocation'])('per %s', (per) => {
    test.each(limits)('%s counts a guided call unless it is to count only what starts', async (_, limit) => {
      const runs = async (onlyStarted) => {
        const r = rig([limit({ per, onlyStarted }), refusing(guide('no'))])
        const run = await r.open()
        for (const bad of [true, false, false, false]) await r.call('pay', { bad }, { run })
        await r.call('pay', {}, per === 'session' ? { sessionId: 'other' } : {})
        return r.ran.length
      }
      expect([await runs(undefined), await runs(true)]).toEqual([1 + 1, 2 + 1])
    })
  })

  test.each(limits)('%s refuses to count tries across sessions', (_, limit) => {
    expect(() => limit({ per: 'principal', onlyStarted: false })).toThrow('only of calls that start')
  })

  test('keep the names under which release 1 stored their counts', () => {
    expect(limits.map(([, limit]) => limit({ per: 'session' }).name)).toEqual([
      'call-limit:pay:session',
      'rate-limit:pay:86400000ms',
    ])
  })
})

describe('atMostOnce', () => {
  const once = (more = {}) => atMostOnce({ tools: ['pay', 'credit'], key: 'order', ...more })

  test('lets one call with a key start, however it is spelt, in any session and for any principal', async () => {
    const r = rig([once()])
    const orders = ['A-17', 'a-17', ' A-17\n', 'Ａ-17', 18, '18']
    await Promise.all(orders.map((order, i) => r.call(i % 2 ? 'pay' : 'credit', { order }, as(`u${i}`))))
    expect(r.ran).toHaveLength(2)
    expect((await rig([once()], { store: r.store }).call('pay', { order: 18 })).message).toBe(
      'DENIED: A call with the same order has already started, and may have taken effect.',
    )
  })

  test.each([[undefined], [''], [null], [['A']], [{ id: 1 }]])('denies the key %j', async (order) => {
    expect((await rig([once()]).call('pay', { order })).message).toContain('has no text or number for that')
  })

  test("joins several arguments, and compares a function's key exactly", async () => {
    const pair = rig([once({ key: ['order', 'line.id'] })])
    for (const [order, id] of [
      ['a', 1],
      ['a', 2],
      ['a', 1],
    ])
      await pair.call('pay', { order, line: { id } })
    const exact = rig([once({ key: ({ toolUse }) => toolUse.input.order })])
    for (const order of ['aB', 'Ab', 'aB']) await exact.call('pay', { order })
    expect([pair.ran.length, exact.ran.length]).toEqual([2, 2])
  })

  test('a tool that throws has used its key, and a person can allow a repeat by option', async () => {
    const r = rig([once({ otherwise: 'ask' })])
    await r.call('pay', { order: 1 }, { tool: () => Promise.reject(new Error('timed out')) })
    const repeat = await r.call('pay', { order: 1 })
    expect([repeat.kind, r.ran.length]).toEqual(['paused', 1])
    await repeat.answer(true)
    expect([(await r.call('pay', { order: 1 })).kind, r.ran.length]).toEqual(['paused', 2])
  })

  test('a yes to one repeat does not cover an edit into another', async () => {
    const r = rig([once({ otherwise: 'ask' })])
    for (const order of [1, 2]) await r.call('pay', { order })
    const edited = await (await r.call('pay', { order: 1 })).answer(true, { input: { order: 2 } })
    expect([edited.message, r.ran.length]).toEqual([expect.stringContaining('not the call that the approver'), 2])
  })

  test('the same call, presented again, gets its result', async () => {
    const r = rig([once()])
    const ids = { invocationId: 'i', toolUseId: 't' }
    await r.call('pay', { order: 1 }, ids)
    expect([(await r.call('pay', { order: 1 }, ids)).result, r.ran.length]).toEqual(['ok', 1])
  })

  test('a rejected call leaves its key free, of two approved ones only one runs, and an edit takes the new key', async () => {
    const r = rig([once(), requireApproval({ tools: 'pay' })])
    const [no, first, second, edited] = await Promise.all(
      [1, 2, 3, 4].map(() => r.call('pay', { order: 1 }, as('ann'))),
    )
    await no.answer(false)
    await Promise.all([first.answer(true), second.answer(true)])
    await edited.answer(true, { input: { order: 2 } })
    expect((await r.call('credit', { order: 2 })).kind).toBe('blocked')
    expect(r.ran.map(([, { order }]) => order)).toEqual([1, 2])
  })

  test.each([
    ['atMostOnce', once()],
    ['a budget', daily({ per: () => 'all' })],
  ])('an approved call runs on the next resume if the store went down just as %s counted it', async (_, guard) => {
    const backend = memoryStore()
    let state = 'up'
    const reach = (work) => (state === 'down' ? Promise.reject(new Error('down')) : work())
    const put = async (key, ...rest) => {
      const version = await backend.put(key, ...rest)
      if (state === 'down') state = 'mended'
      if (state !== 'up' || !key.startsWith('shared/')) return version
      state = 'down'
      throw new Error('down')
    }
    const r = rig([guard, requireApproval({ tools: 'pay' })], {
      store: { get: (key) => reach(() => backend.get(key)), put, list: (query) => backend.list(query) },
    })
    const waiting = await r.call('pay', { order: 1, amount: 60 })
    await expect(waiting.answer(true)).rejects.toMatchObject({ code: 'store_failed' })
    expect([(await waiting.answer(true)).kind, r.ran.length]).toEqual(['done', 1])
  })

  test('a repeat that loses the race takes nothing from a budget', async () => {
    const store = memoryStore()
    const connection = () => ({
      get: (key) => store.get(key),
      put: (...all) => store.put(...all),
      list: (query) => store.list(query),
    })
    const workers = [1, 2, 3].map(() => rig([daily(), once()], { store: connection() }))
    await Promise.all(workers.map((r) => r.call('pay', { order: 1, amount: 30 }, as('ann'))))
    expect((await workers[0].call('pay', { order: 2, amount: 71 }, as('ann'))).message).toContain('70 is left')
  })
})
