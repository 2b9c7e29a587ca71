import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { confirm, createGate, deny, guide, memoryStore, proceed, transform } from '../src/index.ts'
import { asker, call, clerk, code, IDS, on, quota, text, watched, world } from './harness.ts'

const counter = (name, limit, key = 'all', options = undefined, over = deny(`over ${name}`)) =>
  on(
    name,
    async ({ state }) => {
      const scope = await state.shared(key, options)
      const used = scope.get('used') ?? 0
      scope.set('used', used + 1)
      return used < limit ? proceed() : over
    },
    { final: true },
  )

/** What a handler of that name reads, in a session of its own. */
async function countOf(store, name, key = 'all') {
  let used = Number.NaN
  const reader = on(name, async ({ state }) => {
    used = (await state.shared(key)).get('used') ?? 0
    return deny('only looking')
  })
  await world([reader], { store }).once(call(), {}, { sessionId: 'reader' })
  return used
}

/** Each has a connection of its own, as another process would. */
function workers(count, handlers) {
  const store = memoryStore()
  const ran = []
  const slow = (_name, _args, go) => new Promise((resolve) => setTimeout(resolve, 0)).then(go)
  return { store, ran, all: Array.from({ length: count }, () => world(handlers, { store: watched(store, slow) }, ran)) }
}

const inSession = (sessionId) => ({ sessionId, invocationId: crypto.randomUUID() })

describe('state that sessions share', () => {
  test('is read afresh, outlasts a restart, and is private to a handler and a key', async () => {
    const w = world([counter('limit', 2)])
    const early = await w.open(inSession('a'))
    await w.once(call(), {}, inSession('b'))
    await w.restart().once(call(), {}, inSession('c'))
    expect((await early.execute(call(), w.tool)).message).toBe('DENIED: over limit')
    expect(w.ran).toHaveLength(2)
    expect([
      await countOf(w.store, 'limit'),
      await countOf(w.store, 'other'),
      await countOf(w.store, 'limit', 'x'),
    ]).toEqual([2, 0, 0])
  })

  test.each([
    ['denied', on('no', () => deny('no')), {}],
    ['guided', on('no', () => guide('no')), {}],
    ['waiting', asker(), {}],
    ['waiting in the background', asker('ask', { background: true }), { validate: () => true }],
    ['invalid', on('yes', () => proceed()), { validate: () => false }],
  ])('does not count a call that is %s', async (_, other, options) => {
    const w = world([counter('limit', 9), other])
    await w.once(call(), options)
    expect([w.ran, await countOf(w.store, 'limit')]).toEqual([[], 0])
  })

  test('counts a reviewed call only once it starts, and judges it again if the room has gone', async () => {
    const w = world([counter('limit', 1), quota(5)])
    const run = await w.open()
    const calls = [call('pay', { amount: 1 }, 'a'), call('pay', { amount: 2 }, 'b')]
    for (const each of calls) expect((await run.review(each, { turn: 1 })).kind).toBe('ready')
    expect(await countOf(w.store, 'limit')).toBe(0)
    const outcomes = await Promise.all(calls.map((each) => run.execute(each, w.tool, { turn: 1 })))
    expect(outcomes.map(({ kind }) => kind)).toEqual(['done', 'blocked'])
    expect([w.ran, await countOf(w.store, 'limit')]).toEqual([[{ amount: 1 }], 1])
  })

  test('asks about a reviewed call that has since gone over, and counts it once everywhere', async () => {
    const w = world([quota(2), counter('limit', 1, 'all', undefined, confirm('over'))])
    const run = await w.open()
    await run.review(call(), { turn: 1 })
    await w.once(call(), {}, inSession('other'))
    await w.answer(await run.execute(call(), w.tool, { turn: 1 }), true)
    expect((await w.once(call(), { turn: 1 })).kind).toBe('done')
    expect(await countOf(w.store, 'limit')).toBe(2)
    const later = w.restart([quota(2)])
    expect([
      (await later.once(call(), {}, inSession('s'))).kind,
      (await later.once(call(), {}, inSession('s'))).kind,
    ]).toEqual(['done', 'blocked'])
  })

  test('stops a call that only read, if the value changes before the start', async () => {
    const stop = on('switch', async ({ state, toolUse }) => {
      const scope = await state.shared('switch')
      if (toolUse.name === 'stop') scope.set('off', true)
      return toolUse.name === 'pay' && scope.get('off') ? deny('off') : proceed()
    })
    const w = world([stop])
    const run = await w.open()
    await run.review(call())
    await w.once(call('stop', {}), {}, inSession('admin'))
    expect((await run.execute(call(), w.tool)).message).toBe('DENIED: off')
  })

  test('counts an approved call once under racing resumers, even if its handler is not final', async () => {
    const { store, all, ran } = workers(4, [{ ...counter('limit', 9), final: false }, asker()])
    await all[0].answer(await all[0].once(), true)
    await Promise.all(all.map((w) => w.once()))
    expect([ran.length, await countOf(store, 'limit')]).toEqual([1, 1])
  })

  test('counts a tool once that starts again after its sub-agent has paused', async () => {
    const outer = counter('limit', 1)
    const only = (name, handler) => ({
      ...handler,
      beforeToolCall: (e) => (e.toolUse.name === name ? handler.beforeToolCall(e) : proceed()),
    })
    const w = world([only('clerk', outer), only('pay', counter('inner', 9)), only('pay', asker())])
    const go = async () => (await w.restart().open()).execute(call('clerk', {}), clerk(w), { turn: 1 })
    await go()
    for (const approval of await w.pending()) {
      await w.answer({ approval }, true)
      await go()
    }
    expect([w.ran.length, await countOf(w.store, 'limit'), await countOf(w.store, 'inner')]).toEqual([2, 1, 2])
  })

  test('gives each racing call its own number through a Transform', async () => {
    const number = on('number', async ({ state }) => {
      const scope = await state.shared('invoices')
      const next = (scope.get('last') ?? 0) + 1
      scope.set('last', next)
      return transform((e) => (e.toolUse.input.amount = next))
    })
    const { all, ran } = workers(3, [number])
    await Promise.all(Array.from({ length: 12 }, (_, i) => all[i % 3].once(call(), {}, inSession(`s${i}`))))
    expect(ran.map(({ amount }) => amount).sort((a, b) => a - b)).toEqual(Array.from({ length: 12 }, (_, i) => i + 1))
  })

  test('commits with the verdict at the other points', async () => {
    const count = async ({ state }) => {
      const scope = await state.shared('all')
      scope.set('used', (scope.get('used') ?? 0) + 1)
      state.session.set('seen', (state.session.get('seen') ?? 0) + 1)
      return state.session.get('seen') > 2 ? deny('counted twice') : proceed()
    }
    const { store, all } = workers(2, [{ name: 'log', beforeInvocation: count, afterToolCall: count }])
    const converse = async (_, i) => {
      const run = await all[i % 2].open(inSession(`s${i}`))
      await run.beforeInvocation({ input: [text('user', 'hello')] })
      return (await run.execute(call(), () => 'ok')).result
    }
    expect(await Promise.all(Array.from({ length: 6 }, converse))).toEqual(Array(6).fill('ok'))
    expect(await countOf(store, 'log')).toBe(12)
  })
})

describe('under contention', () => {
  test.each([1, 4])('%i workers start exactly as many calls as there is room for', async (count) => {
    const { store, all, ran } = workers(count, [counter('limit', 60)])
    const outcomes = await Promise.all(
      Array.from({ length: 80 }, (_, i) => all[i % count].once(call(), {}, inSession(`s${i}`))),
    )
    expect(new Set(outcomes.flatMap(({ message }) => message ?? []))).toEqual(new Set(['DENIED: over limit']))
    expect([ran.length, await countOf(store, 'limit')]).toEqual([60, 60])
  })

  test.each([
    ['another shared scope', [counter('wide', 99), counter('narrow', 3)], (i) => `s${i}`],
    ['that scope under other names', [counter('wide', 99), counter('tight', 3)], (i) => `s${i}`],
    ['the session', [counter('wide', 99), quota(3)], () => 's'],
  ])('a call that loses its room in %s is counted nowhere', async (_, handlers, sessionOf) => {
    const { store, all, ran } = workers(4, handlers)
    await Promise.all(Array.from({ length: 16 }, (_, i) => all[i % 4].once(call(), {}, inSession(sessionOf(i)))))
    expect([ran.length, await countOf(store, 'wide')]).toEqual([3, 3])
  })

  test('results that take turns at the session do not wait for a commit that waits for the session', async () => {
    const change =
      (by) =>
      async ({ state }) => {
        const scope = await state.shared('all')
        scope.set('used', (scope.get('used') ?? 0) + by)
        state.session.set('seen', (state.session.get('seen') ?? 0) + 1)
        return proceed()
      }
    const { store, all, ran } = workers(1, [{ name: 'open', beforeToolCall: change(1), afterToolCall: change(-1) }])
    // With the clock stopped, a reader that waited for a mark would look a hundred times.
    vi.setSystemTime(0)
    onTestFinished(() => vi.useRealTimers())
    const reads = vi.spyOn(store, 'get')
    await Promise.all(Array.from({ length: 6 }, () => all[0].once(call(), {}, inSession('s'))))
    expect(reads.mock.calls.length).toBeLessThan(100)
    expect([ran.length, await countOf(store, 'open')]).toEqual([6, 0])
  })

  test('two calls that each write what the other reads do not both start', async () => {
    const exclusive = on('exclusive', async ({ state, toolUse }) => {
      const [own, other] = await Promise.all([state.shared(toolUse.name), state.shared(toolUse.input.not)])
      own.set('done', true)
      return other.get('done') ? deny('the other ran') : proceed()
    })
    const { all, ran } = workers(2, [exclusive])
    await Promise.all([
      all[0].once(call('a', { not: 'b' }), {}, inSession('a')),
      all[1].once(call('b', { not: 'a' }), {}, inSession('b')),
    ])
    expect(ran).toHaveLength(1)
  })
})

describe('when something fails', () => {
  const handlers = [counter('one', 9), counter('two', 9), quota(9)]

  test.each(['before', 'after'])(
    'a store that fails %s any one operation leaves no started call uncounted',
    async (when) => {
      for (let failing = 3, done = false; !done; failing++) {
        const store = memoryStore()
        let operations = 0
        const flaky = watched(store, async (_name, _args, go) => {
          if (++operations !== failing) return go()
          if (when === 'after') await go()
          throw new Error('down')
        })
        const w = world(handlers, { store: flaky })
        await w.once()
        done = operations < failing
        const counts = await Promise.all([countOf(store, 'one'), countOf(store, 'two')])
        expect(counts, `operation ${failing}`).toEqual([w.ran.length, w.ran.length])
      }
    },
    30_000,
  )

  test('a crash between two records counts a call that never ran, and later calls go on', async () => {
    const store = memoryStore()
    let writes = 0
    const crashed = Promise.withResolvers()
    const dying = watched(store, (name, _args, go) =>
      name === 'put' && ++writes === 2 ? new Promise(crashed.resolve) : go(),
    )
    world(handlers, { store: dying }).once()
    await crashed.promise
    const w = world(handlers, { store })
    expect((await w.once(call(), {}, inSession('later'))).kind).toBe('done')
    expect([await countOf(store, 'one'), await countOf(store, 'two')].sort()).toEqual([1, 2])
  })

  test('a failed read blocks whatever the handler catches, and leaves an approved call to be resumed', async () => {
    let isDown = false
    const store = watched(memoryStore(), (_name, [key], go) =>
      isDown && String(key).startsWith('shared/') ? Promise.reject(new Error('down')) : go(),
    )
    const careless = on(
      'careless',
      ({ state }) =>
        state.shared('all').then(
          () => proceed(),
          () => proceed(),
        ),
      { onError: 'proceed' },
    )
    const w = world([careless, asker()], { store })
    await w.answer(await w.once(), true)
    isDown = true
    expect((await w.once(call('lookup'), {}, inSession('new'))).message).toMatch(/^DENIED: the store/)
    await expect(w.once()).rejects.toMatchObject(code('store_failed'))
    isDown = false
    expect([(await w.once()).kind, w.ran.length]).toEqual(['done', 1])
  })

  test.each([[[]], [[on('once', () => proceed({ once: true }))]]])(
    'an abort during the commit takes the count back',
    async (more) => {
      const abort = new AbortController()
      const store = memoryStore()
      const aborting = watched(store, (name, [key], go) => {
        if (name === 'put' && key.startsWith('shared/')) abort.abort()
        return go()
      })
      const w = world([counter('limit', 9), ...more], { store: aborting })
      expect((await w.once(call(), { signal: abort.signal })).message).toMatch(/^CANCELLED/)
      expect([w.ran, await countOf(store, 'limit')]).toEqual([[], 0])
    },
  )

  test.each([[undefined], [''], [7], ['all', { within: 'day' }], ['all', { per: 'session' }]])(
    'the key %j with %j fails the handler',
    async (key, options) => {
      const w = world([on('slip', ({ state }) => state.shared(key, options).then(() => proceed()))])
      await expect(w.once()).rejects.toThrow(/state\.shared\(\)/)
    },
  )

  test('an aborted call does not take back a value that a call which ran has written too', async () => {
    const flag = on('flag', async ({ state }) => (await state.shared('all')).set('used', 1) ?? proceed())
    const abort = new AbortController()
    const store = memoryStore()
    const other = world([flag], { store })
    const overtaken = watched(store, async (name, [key], go) => {
      const result = await go()
      if (name !== 'put' || !key.startsWith('shared/') || abort.signal.aborted) return result
      await other.once(call(), {}, inSession('other'))
      abort.abort()
      return result
    })
    await world([flag], { store: overtaken }).once(call(), { signal: abort.signal })
    expect([other.ran.length, await countOf(store, 'flag')]).toEqual([1, 1])
  })

  test('a background call is refused if a worker could not count it', async () => {
    const reading = on('reading', (e) => e.messages && counter('', 9).beforeToolCall(e))
    const { message } = await world([reading, asker('ask', { background: true })]).once()
    expect(message).toBe('DENIED: "reading" read the conversation, so a worker could not commit its shared state.')
  })
})

describe('where records live in one session', () => {
  const carrierOf = (saved = {}) => ({
    saved,
    forwardOnly: true,
    load: () => saved.records,
    save: (records) => (saved.records = records),
  })

  test.each([
    ["a host's session", {}, { carrier: carrierOf() }],
    ['a per-session store', { store: Object.assign(memoryStore(), { perSession: true }) }, {}],
  ])('it is refused in %s, whatever onError says', async (_, options, open) => {
    const gate = createGate({ handlers: [{ ...counter('limit', 9), onError: 'proceed' }], ...options })
    const execution = (await gate.open({ ...IDS, ...open })).execute(call(), () => expect.unreachable())
    await expect(execution).rejects.toMatchObject({
      code: 'unsupported',
      message: expect.stringMatching(/"limit".*store that all sessions share/),
    })
  })

  test('a scope within the session is carried across restarts, and those of old invocations are dropped', async () => {
    const handlers = [
      counter('each', 1, 'all', { within: 'invocation' }),
      counter('limit', 5, 'all', { within: 'session' }),
    ]
    const carrier = carrierOf()
    const kinds = []
    for (const invocationId of ['1', '1', '2', '3', '4', '5', '6']) {
      const run = await createGate({ handlers }).open({ sessionId: 's', invocationId, carrier })
      kinds.push((await run.execute(call(), () => 'ok')).message ?? 'ran')
    }
    expect(kinds).toEqual(['ran', 'DENIED: over each', 'ran', 'ran', 'ran', 'ran', 'DENIED: over limit'])
    expect(Object.keys(carrier.saved.records).filter((key) => key.startsWith('within/'))).toHaveLength(1 + 2)
  })

  test('forgetting a session erases its own scopes, and not what it shares', async () => {
    const w = world([counter('own', 1, 'all', { within: 'session' }), counter('limit', 9)])
    await w.once()
    await w.gate.forget('s')
    expect([(await w.once(call(), {}, inSession('s'))).kind, await countOf(w.store, 'limit')]).toEqual(['done', 2])
  })
})
