import { describe, expect, test, vi } from 'vitest'
import {
  confirm,
  createGate,
  deny,
  guide,
  InterventionHandler,
  memoryStore,
  proceed,
  ReinsError,
  transform,
} from '../src/index.ts'
import { asker, call, double, on, quota, watched, world } from './harness.ts'

const boom = () => {
  throw new Error('secret boom')
}

describe('set-up', () => {
  test.each([
    [[on('a', proceed), [[on('a', proceed)]]], /Two handlers are named "a"/],
    [[on('a', proceed, { onError: 'Deny' })], /onError is "Deny"/],
    [[{ beforeToolCall: proceed }], /with a name/],
    [[{ name: 'a', before_tool_call: proceed }], /before_tool_call, which never runs/],
    [[{ name: 'a', onToolCall: proceed }], /none of/],
    [[class extends InterventionHandler {}], /Pass an instance/],
    [[Promise.resolve([])], /Await it/],
    [undefined, /must be an array/],
  ])('refuses bad handlers: %#', (handlers, message) => {
    expect(() => createGate({ handlers })).toThrow(message)
  })

  test('a number that was given as text is named as such', () => {
    expect(() => world([], { answerTtlMs: '3600000' })).toThrow(/It is the text "3600000"/)
  })

  test.each([{ maxGuides: -1 }, { timeoutMs: Number.NaN }, { approvalTtlMs: '5' }, { store: {} }, { onDecision: 1 }])(
    'refuses the option %o',
    (option) => expect(() => createGate({ handlers: [], ...option })).toThrow(ReinsError),
  )

  test('a class keeps its `this`, and nested arrays keep their order', async () => {
    class Named extends InterventionHandler {
      name = 'class'
      beforeToolCall() {
        return guide(this.name)
      }
    }
    const w = world([[on('a', () => guide('first')), [new Named()]], on('b', async () => guide('last'))])
    expect(await w.once()).toEqual({ kind: 'blocked', message: 'GUIDANCE: [a] first\n[class] class\n[b] last' })
  })
})

describe('order and precedence', () => {
  test('the first Deny ends the chain, and the record names what it skipped', async () => {
    const later = vi.fn(proceed)
    const w = world([on('g', () => guide('x')), on('d', () => deny('no')), on('later', later)])
    expect(await w.once()).toEqual({ kind: 'blocked', message: 'DENIED: no' })
    expect(later).not.toHaveBeenCalled()
    expect(w.records).toMatchObject([
      { type: 'verdict', handler: 'g', action: 'guide', text: 'x', tool: 'pay' },
      { type: 'verdict', handler: 'd', action: 'deny' },
      { type: 'outcome', outcome: 'blocked', cause: 'deny', skipped: ['later'] },
    ])
  })

  test.each([deny('no'), guide('fix')])('nobody is asked beside a $type, in either order', async (action) => {
    const ask = vi.fn()
    const handlers = [asker('ask', { ask }), on('other', () => action)]
    for (const w of [world(handlers), world(handlers.toReversed())]) {
      expect((await w.once()).kind).toBe('blocked')
      expect([await w.pending(), w.ran, ask.mock.calls]).toEqual([[], [], []])
    }
  })

  test('observers that throw, reject or edit change nothing', async () => {
    const edit = (record) => Object.assign(record.input ?? {}, { amount: 999 })
    const w = world([asker()], { onDecision: [boom, async () => boom(), edit] })
    await w.answer(await w.once(), true)
    expect(await w.once()).toEqual({ kind: 'done', result: 'run 1' })
    expect(w.ran).toEqual([{ amount: 10 }])
  })

  test('a plain call touches no store and copies nothing', async () => {
    const seen = []
    const store = watched(memoryStore(), (name, _, go) => seen.push(name) && go())
    const run = await world([on('a', proceed)], { store }).open()
    seen.length = 0
    const use = call()
    expect((await run.execute(use, (input) => input === use.input)).result).toBe(true)
    expect(seen).toEqual([])
  })
})

describe('Transforms', () => {
  test('edit a private copy that later handlers and the tool see', async () => {
    const use = call()
    const w = world([double, on('see', (e) => (e.toolUse.input.amount === 20 ? proceed() : deny('stale')))])
    await w.once(use)
    expect([w.ran, use.input]).toEqual([[{ amount: 20 }], { amount: 10 }])
  })

  test('are discarded whole when they throw', async () => {
    const half = transform(async (e) => {
      e.toolUse.input.amount = 1
      e.state.session.set('x', 1)
      boom()
    })
    const w = world([on('half', (e) => (e.state.session.get('x') ? deny('kept') : half), { onError: 'proceed' })])
    await w.once()
    await w.once()
    expect(w.ran).toEqual([{ amount: 10 }, { amount: 10 }])
  })

  test('cannot rename the tool, or edit through an earlier reference', async () => {
    const rename = on('r', () => transform((e) => (e.toolUse.name = 'other')))
    const captured = on('c', ({ toolUse }) => transform(() => (toolUse.input.amount = 1)))
    await expect(world([rename]).once()).rejects.toThrow(/cannot change the tool's name/)
    await expect(world([captured]).once()).rejects.toThrow(/reference taken earlier/)
  })

  test('a final handler judges what a later Transform or the schema made', async () => {
    const limit = on('limit', (e) => (e.toolUse.input.amount > 15 ? deny('too much') : proceed()), { final: true })
    expect((await world([limit, double]).once()).message).toBe('DENIED: too much')
    const validate = (input) => ({ amount: 50, ...input })
    expect((await world([limit]).once(call('pay', {}), { validate })).message).toBe('DENIED: too much')
  })

  test('with a final handler the arguments are frozen for handlers, not for the tool', async () => {
    const w = world([
      on('final', proceed, { final: true }),
      on('sly', (e) => Object.assign(e.toolUse.input, { amount: 99 }) && proceed()),
    ])
    await expect(w.once()).rejects.toThrow(/read.only/)
    const run = await world([on('final', proceed, { final: true })]).open()
    expect((await run.execute(call(), (input) => (input.amount = 1))).result).toBe(1)
  })

  test('the schema is checked afterwards, and an unstable coercion is not applied twice', async () => {
    const validate = ({ amount }) => amount <= 15
    expect((await world([double]).once(call(), { validate })).message).toMatch(/^INVALID_ARGUMENTS/)
    const w = world([double])
    await w.once(call(), { parsed: { amount: 1000 }, validate: ({ amount }) => ({ amount: amount * 100 }) })
    expect(w.ran).toEqual([{ amount: 2000 }])
  })

  test('a __proto__ key stays data', async () => {
    const run = await world([double]).open()
    const { result } = await run.execute(
      call('pay', JSON.parse('{"amount":1,"__proto__":{"admin":true}}')),
      (input) => input,
    )
    expect([result.admin, Object.keys(result)]).toEqual([undefined, ['amount', '__proto__']])
  })

  test('arguments past a limit are blocked, even where errors proceed', async () => {
    const deep = Array.from({ length: 70 }).reduce((inner) => ({ inner }), {})
    for (const handler of [{ ...double, onError: 'proceed' }, asker()]) {
      const w = world([handler])
      expect((await w.once(call('pay', { big: 'é'.repeat(2.2e6) }))).message).toMatch(/4 MiB/)
      expect((await w.once(call('pay', deep))).message).toMatch(/64 levels/)
      expect(w.ran).toEqual([])
    }
  })
})

describe('errors', () => {
  const faults = [
    boom,
    async () => boom(),
    () => new Promise(() => {}),
    () => undefined,
    () => false,
    () => 'deny',
    () => ({ type: 'Deny' }),
    () => deny(),
  ]

  test.each(faults)('each policy applies to %s', async (fault) => {
    const make = (onError) => world([on('h', fault, { onError })], { timeoutMs: 5 })
    await expect(make(undefined).once()).rejects.toMatchObject({ code: 'handler_failed' })
    expect(await make('deny').once()).toEqual({ kind: 'blocked', message: 'DENIED: the check "h" failed.' })
    const lenient = make('proceed')
    expect((await lenient.once()).kind).toBe('done')
    expect(lenient.records[0]).toMatchObject({ action: 'error', onError: 'proceed' })
  })

  test('after a failure nothing runs, though the model asks again', async () => {
    const w = world([on('h', async (e) => (e.toolUse.name === 'pay' ? boom() : proceed()))])
    const run = await w.open()
    const batch = await Promise.allSettled([run.execute(call(), w.tool), run.execute(call('lookup'), w.tool)])
    expect(batch.map(({ status }) => status)).toEqual(['rejected', 'rejected'])
    await expect(run.child('sub').execute(call('lookup'), w.tool)).rejects.toThrow(/boom/)
    await expect(run.beforeModelCall()).rejects.toThrow(/boom/)
    expect(w.ran).toEqual([])
  })

  test('an error in a replay does not take back a Confirm', async () => {
    const w = world([on('h', (e) => (e.replay ? boom() : confirm('?')), { onError: 'proceed' }), double])
    expect((await w.once()).kind).toBe('paused')
  })
})

describe('limits', () => {
  test('Guides in a row become a Deny, per tool, and a pass resets the count', async () => {
    const w = world([on('h', (e) => (e.toolUse.input.ok ? proceed() : guide('fix')))], { maxGuides: 2 })
    const run = await w.open()
    const seen = []
    for (const [name, ok] of [['a'], ['a'], ['b'], ['a'], ['a'], ['a', true], ['a']]) {
      seen.push((await run.execute(call(name, { ok }), w.tool)).message?.split(':')[0])
    }
    expect(seen).toEqual(['GUIDANCE', 'GUIDANCE', 'GUIDANCE', 'DENIED', 'DENIED', undefined, 'GUIDANCE'])
  })

  test('blocked turns in a row end the invocation', async () => {
    const w = world([on('h', (e) => (e.toolUse.name === 'pay' ? deny('no') : proceed()))], { maxBlockedTurns: 2 })
    const run = await w.open()
    const seen = []
    for (const name of ['pay', 'lookup', 'pay', 'pay']) {
      await run.execute(call(name), w.tool)
      seen.push((await run.beforeModelCall()).kind)
    }
    expect(seen).toEqual(['proceed', 'proceed', 'proceed', 'blocked'])
    expect((await run.execute(call('lookup'), w.tool)).kind).toBe('blocked')
  })

  test('after an abort no tool starts, even if a handler was still thinking', async () => {
    const abort = new AbortController()
    const w = world([on('slow', () => new Promise(() => abort.abort()), { onError: 'proceed' })])
    const run = await w.open()
    expect((await run.execute(call(), w.tool, { signal: abort.signal })).message).toMatch(/^CANCELLED/)
    expect((await run.execute(call(), w.tool)).message).toMatch(/^CANCELLED/)
    expect(w.ran).toEqual([])
  })
})

describe('state', () => {
  test('two users of one handler have their own quotas, which outlast a restart', async () => {
    const w = world([quota(1)])
    const kinds = []
    for (const sessionId of ['a', 'b', 'a']) kinds.push((await w.restart().once(call(), {}, { sessionId })).kind)
    expect(kinds).toEqual(['done', 'done', 'blocked'])
  })

  test('racing runs of one session never pass a quota', async () => {
    const w = world([quota(3)])
    const runs = await Promise.all(Array.from({ length: 10 }, (_, i) => w.open({ invocationId: `i${i}` })))
    await Promise.all(runs.map((run) => run.execute(call(), w.tool)))
    expect(w.ran).toHaveLength(3)
  })

  test('calls are judged in order and their tools then run together', async () => {
    const slow = on('slow', (e) => new Promise((resolve) => setTimeout(resolve, e.toolUse.input.ms, proceed())))
    const run = await world([slow, quota(2, 'invocation')]).open()
    const both = Promise.withResolvers()
    const tools = [() => both.promise, () => both.resolve(), () => {}]
    const outcomes = await Promise.all([15, 5, 0].map((ms, i) => run.execute(call('pay', { ms }), tools[i])))
    expect(outcomes.map(({ kind }) => kind)).toEqual(['done', 'done', 'blocked'])
  })

  test('state is private to a handler, and only its last pass commits', async () => {
    const sums = []
    const add = (e) => {
      sums.push(e.state.session.get('used') ?? 0)
      e.state.session.set('used', sums.at(-1) + e.toolUse.input.amount)
      return proceed()
    }
    const w = world([on('sum', add, { final: true }), double, quota(5)])
    await w.once()
    await w.once()
    expect(sums).toEqual([0, 0, 20, 20])
  })

  test('a store that cannot commit blocks, without its words reaching the model', async () => {
    const w = world([quota(5)], { store: watched(memoryStore(), (name, _, go) => (name === 'put' ? boom() : go())) })
    expect((await w.once()).message).toMatch(/^DENIED: the store(?!.*secret)/)
    expect(w.ran).toEqual([])
  })
})

describe.each([
  ['unobserved', { onDecision: undefined }],
  ['observed', {}],
])('assigning to toolUse, %s', (_, options) => {
  const ways = {
    'its name': ({ toolUse }) => Object.assign(toolUse, { name: 'lookup' }) && proceed(),
    'its input': ({ toolUse }) => Object.assign(toolUse, { input: { amount: 1 } }) && proceed(),
    'its input, after an await': async ({ toolUse }) => {
      await null
      return Object.assign(toolUse, { input: { amount: 1 } }) && proceed()
    },
    'its input, and then rejecting': async ({ toolUse }) => {
      toolUse.input = { amount: 1 }
      throw new Error('read only')
    },
  }

  test.each(Object.entries(ways))('%s is an error that changes nothing', async (_, tamper) => {
    const strict = world([on('first', () => proceed()), on('tamper', tamper)], options)
    await expect(strict.once()).rejects.toThrow(/read only/)
    expect(strict.ran).toEqual([])

    const seen = []
    const later = on('later', (e) => seen.push({ ...e.toolUse }) && proceed())
    const lenient = world([on('tamper', tamper, { onError: 'proceed' }), later], options)
    await lenient.once()
    expect([seen, lenient.ran]).toEqual([[call()], [{ amount: 10 }]])
  })
})
