import { confirm, createGate, memoryStore } from '@reins/core'
import { describe, expect, test, vi } from 'vitest'
import { z } from 'zod'
import {
  allowTools,
  callLimit,
  denyTools,
  fixedArguments,
  rateLimit,
  requireApproval,
  requireOrder,
  schemaCheck,
  tokenBudget,
} from '../src/index.ts'
import { rig, said, setting } from './gate-rig.ts'
import { catchWarnings, messagesOf } from './warnings.ts'

const times = (count, make) => Promise.all(Array.from({ length: count }, (_, i) => make(i)))
const ask = requireApproval({ tools: 'pay' })

describe.each([
  ['callLimit per invocation', (max) => callLimit({ tools: 'pay', max, per: 'invocation' })],
  ['callLimit per session', (max) => callLimit({ tools: 'pay', max, per: 'session' })],
  ['rateLimit', (max) => rateLimit({ tools: 'pay', max, windowMs: 1000 })],
])('%s', (title, limit) => {
  test('holds for parallel calls in one turn', async () => {
    const { call, open, ran } = rig([limit(3)])
    const run = await open()
    await times(10, (i) => call('pay', { i }, { run }))
    expect(ran.map(([, { i }]) => i)).toEqual([0, 1, 2])
    expect((await call('look', {}, { run })).kind).toBe('done')
  })

  test('counts once a call that is transformed, paused and approved', async () => {
    const { call, ran } = rig([limit(1), ask, setting({ fee: 1 })])
    await (await call('pay', {}, { invocationId: 'i' })).answer(true)
    expect((await call('pay', { again: true }, { invocationId: 'i' })).message).toMatch(/limit for pay is 1 call/)
    expect(ran).toEqual([['pay', { fee: 1 }]])
  })

  test('holds when more calls are approved than it allows, and a rejection costs nothing', async () => {
    const { call, open, ran } = rig([limit(2), ask])
    const run = await open()
    const [first, ...paused] = await times(5, (i) => call('pay', { i }, { run }))
    await first.answer(false)
    await Promise.all(paused.map(({ answer }) => answer(true)))
    expect(ran).toHaveLength(2)
  })

  test('holds for a name in another letter case', async () => {
    const { call, open, ran } = rig([limit(1)])
    const run = await open()
    for (const name of ['pay', 'Pay', 'PAY']) await call(name, {}, { run })
    expect(ran).toHaveLength(1)
  })

  test('holds for sub-agents that run side by side', async () => {
    const { open, call, ran } = rig([limit(3)])
    const run = await open()
    const delegate = (_, { child }) => {
      const clerk = child('clerk')
      return times(4, async () => (await call('pay', {}, { run: clerk })).kind)
    }
    await times(4, (i) => run.execute({ name: 'clerk', toolUseId: `c${i}`, input: {} }, delegate, { turn: 1 }))
    expect((await call('pay', {}, { run })).kind).toBe('blocked')
    expect(ran).toHaveLength(3)
  })

  if (title.includes('invocation')) return
  test('holds for concurrent invocations on two gates, and leaves other sessions alone', async () => {
    const store = memoryStore()
    const workers = [rig([limit(5)], { store }), rig([limit(5)], { store })]
    await times(30, (i) => workers[i % 2].call('pay'))
    expect(workers.flatMap(({ ran }) => ran)).toHaveLength(5)
    expect((await workers[0].call('pay', {}, { sessionId: 'other' })).kind).toBe('done')
  })
})

test('a limit per invocation starts again, and tools share a count only with `together`', async () => {
  const { call, open } = rig([
    callLimit({ tools: 'pay_*', max: 1, per: 'invocation' }),
    callLimit({ tools: 'pay_*', max: 3, per: 'session', together: true }),
  ])
  const run = await open()
  const outcomes = await times(3, (i) => call(['pay_a', 'pay_b', 'pay_a'][i], {}, { run }))
  outcomes.push(await call('pay_a'), await call('pay_c'))
  expect(outcomes.map(({ kind }) => kind)).toEqual(['done', 'done', 'blocked', 'done', 'blocked'])
})

test('the rate window slides, and a clock that goes back frees nothing', async () => {
  const { call, clock } = rig([rateLimit({ tools: 'pay', max: 2, windowMs: 10_000 })])
  const after = async (ms) => {
    clock.now += ms
    return (await call('pay')).message ?? 'ran'
  }
  expect([await after(0), await after(6000)]).toEqual(['ran', 'ran'])
  expect(await after(1000)).toBe('DENIED: The limit for pay is 2 calls in 10 s. The next is allowed in 3 s.')
  expect(await after(3000)).toBe('ran')
  expect(await after(-60_000)).toMatch(/^DENIED/)
})

test('what is stored for a call does not grow with the session', async () => {
  const store = memoryStore()
  const put = vi.fn(store.put.bind(store))
  const { call, clock, ran } = rig(
    [
      requireOrder({ tools: 'pay', after: 'look', matching: 'id' }),
      callLimit({ tools: '*', max: 5000, per: 'session' }),
      rateLimit({ tools: '*', max: 10, windowMs: 5000 }),
    ],
    { store: { get: store.get.bind(store), list: store.list.bind(store), put } },
  )
  const written = []
  for (let id = 0; id < 600; id++) {
    clock.now += 1000
    put.mockClear()
    await call('look', { id })
    written.push(JSON.stringify(put.mock.calls).length)
  }
  expect(ran).toHaveLength(600)
  expect(written[599]).toBeLessThan(written[300] + 20)
  expect([(await call('pay', { id: 0 })).kind, (await call('pay', { id: 599 })).kind]).toEqual(['blocked', 'done'])
})

describe('tokenBudget', () => {
  const stopData = { message: said('assistant', 'Hi'), stopReason: 'endTurn' }
  const respond = (run) =>
    run.afterModelCall({ stopData, usage: { inputTokens: 30, outputTokens: 10, totalTokens: 40 } })

  test('per invocation counts across a pause, and keeps streaming live', async () => {
    const { gate, open, call } = rig([tokenBudget({ max: 80, per: 'invocation' }), ask])
    expect(gate.defines('afterModelCall')).toBe(false)
    const run = await open({ invocationId: 'i' })
    await respond(run)
    await (await call('pay', {}, { run })).answer(true)
    const resumed = await open({ invocationId: 'i' })
    expect((await resumed.beforeModelCall()).kind).toBe('proceed')
    await respond(resumed)
    expect((await resumed.beforeModelCall()).message).toBe('DENIED: This invocation has used its budget of 80 tokens.')
    expect((await (await open()).beforeModelCall()).kind).toBe('proceed')
  })

  test.each([
    [400, 'blocked'],
    [401, 'proceed'],
  ])('per session adds up concurrent invocations (400 of %i)', async (max, kind) => {
    const { open } = rig([tokenBudget({ max, per: 'session' })])
    await times(10, async () => respond(await open()))
    expect((await (await open()).beforeModelCall()).kind).toBe(kind)
  })

  test('denies calls on a host that reports no usage', async () => {
    const { call } = rig([tokenBudget({ max: 80, per: 'invocation' })])
    expect((await call('pay')).message).toMatch(/reports no token usage/)
  })
})

describe('fixedArguments', () => {
  const fixed = fixedArguments({ tools: 'pay', values: { to: { bank: 'A' }, user: (event) => event.principal } })
  const values = { to: { bank: 'A' }, user: 'u1' }

  test('overrides the model, and an approver may edit only the rest', async () => {
    const { call, ran } = rig([fixed, ask])
    const pay = () => call('pay', { amount: 9, user: 'admin' }, { principal: 'u1' })
    const refused = await (await pay()).answer(true, { input: { ...values, to: { bank: 'B' }, amount: 9 } })
    expect(refused.message).toBe('DENIED: These arguments of pay are fixed: to.')
    await (await pay()).answer(true, { input: { ...values, amount: 5 } })
    expect(ran).toEqual([['pay', { ...values, amount: 5 }]])
  })

  test('reports once a key that the tool does not declare', async () => {
    const warned = catchWarnings()
    const { call } = rig([fixedArguments({ tools: 'pay', values: { curency: 'EUR', amount: 1 } })])
    const tools = [{ name: 'pay', inputSchema: { properties: { currency: {}, amount: {} } } }]
    await times(2, () => call('pay', {}, { tools }))
    expect(messagesOf(warned)).toEqual([expect.stringMatching(/"curency".*currency/)])
  })

  test('denies after a later Transform, and when there is no value', async () => {
    const { call, ran } = rig([fixed, setting({ user: 'admin' })])
    expect((await call('pay', values, { principal: 'u1' })).message).toMatch(/are fixed: user/)
    expect((await call('pay')).message).toMatch(/user of pay is fixed, and has no value/)
    expect(ran).toEqual([])
  })
})

test('in both lists a slip in letter case denies', async () => {
  const passing = async (guard) => {
    const { call, ran } = rig([guard])
    for (const tool of ['get_a', 'GET_B', 'get_key', 'drop']) await call(tool)
    return ran.map(([name]) => name)
  }
  expect(await passing(allowTools({ tools: ['get_*', '!GET_KEY'] }))).toEqual(['get_a'])
  expect(await passing(denyTools({ tools: ['get_*', '!get_a', '!GET_KEY'] }))).toEqual(['get_a', 'drop'])
})

test('an entry that matches no tool is reported once', async () => {
  const warned = catchWarnings()
  const { call } = rig([denyTools({ tools: 'delte', name: 'no-deletes' })])
  await times(2, () => call('delete', {}, { tools: [{ name: 'delete' }] }))
  expect(messagesOf(warned)).toEqual([expect.stringMatching(/no-deletes.*"delte"/)])
})

test('requireApproval asks unless `when` gives false, and judges the final arguments', async () => {
  const large = requireApproval({ when: ({ toolUse: { input } }) => input.amount && input.amount > 100 })
  const { call } = rig([large])
  expect((await call('pay', { amount: 5 })).kind).toBe('done')
  expect((await call('pay', {})).approval.prompt).toBe('Approve "pay"?')
  expect((await rig([large, setting({ amount: 500 })]).call('pay', { amount: 5 })).kind).toBe('paused')
})

test('requireApproval keeps its `evaluate` when an edit makes `when` false', async () => {
  const when = ({ toolUse }) => toolUse.input.amount > 100
  const { call, ran } = rig([requireApproval({ when, evaluate: (code) => code === '42' })])
  for (const code of ['yes', '42']) await (await call('pay', { amount: 500 })).answer(code, { input: { amount: 5 } })
  expect(ran).toEqual([['pay', { amount: 5 }]])
})

describe('requireOrder', () => {
  const order = { tools: 'pay', after: 'look', matching: 'id' }

  test('needs a success with the same argument, also after an edit', async () => {
    const succeeded = ({ result }) => result.content[0].text !== 'unknown'
    const { call } = rig([requireOrder({ ...order, succeeded }), ask])
    await call('look', { id: 1 }, { tool: () => Promise.reject(new Error('down')) })
    await call('look', { id: 1 }, { tool: () => 'unknown' })
    await call('look', {})
    await call('look', { id: 2 })
    expect((await call('pay', { id: 1 })).message).toMatch(/^DENIED: Call look successfully with the same id first/)
    expect((await call('pay', {})).kind).toBe('blocked')
    expect((await call('pay', { id: 2 }, { sessionId: 'other' })).kind).toBe('blocked')
    expect((await (await call('pay', { id: 2 })).answer(true, { input: { id: 1 } })).kind).toBe('blocked')
    expect((await (await call('pay', { id: 2 })).answer(true)).kind).toBe('done')
  })

  test('a call that is still running does not count, and a refusal uses up no later limit', async () => {
    const limit = callLimit({ tools: 'pay', max: 1, per: 'session' })
    const { call, open } = rig([requireOrder({ ...order, per: 'invocation' }), limit])
    const run = await open()
    const { promise, resolve } = Promise.withResolvers()
    const looking = call('look', { id: 1 }, { run, tool: () => promise })
    expect((await call('pay', { id: 1 }, { run })).kind).toBe('blocked')
    resolve('found')
    await looking
    expect((await call('pay', { id: 1 })).message).toMatch(/Call look/)
    expect((await call('pay', { id: 1 }, { run })).kind).toBe('done')
  })
})

test.each([
  ['JSON Schema', { properties: { amount: { type: 'number', maximum: 100 } }, required: ['amount'] }],
  ['Zod', z.object({ amount: z.number().max(100) })],
])('schemaCheck with %s guides, and holds for an edit', async (_, schema) => {
  const { call, ran } = rig([
    schemaCheck({ tools: 'pay', schema }),
    { name: 'ask', beforeToolCall: () => confirm('?') },
  ])
  expect((await call('pay', { amount: 500 })).message).toMatch(/^GUIDANCE: \[schema-check:pay\] .* amount: .*100/)
  for (const amount of [500, 7]) await (await call('pay', { amount: 5 })).answer(true, { input: { amount, note: 'x' } })
  expect(ran).toEqual([['pay', { amount: 7, note: 'x' }]])
})

test('schemaCheck takes a generated JSON Schema, and arguments that are named like keywords', async () => {
  const item = z.object({ maximun: z.int().max(5), type: z.enum(['a']).nullable() }).describe('An item')
  const schema = z.toJSONSchema(z.object({ items: z.array(item), pair: z.tuple([z.email(), item]).optional() }))
  const { call } = rig([schemaCheck({ tools: 'pay', schema: { ...schema, 'x-owner': 'finance' } })])
  const kindOf = async (maximun) => (await call('pay', { items: [{ maximun, type: null }] })).kind
  expect([await kindOf(5), await kindOf(6)]).toEqual(['done', 'blocked'])
})

test.each([
  [String.raw`^a\_b\-\@\.$`, 'a_b-@.', 'a_b-@x'],
  [String.raw`^[a\-c\_]\\\_$`, '-\\_', 'b\\_'],
  [String.raw`^[\w-.]+\ \d-\d$`, 'a-b.c 1-2', 'a,b 1-2'],
  [String.raw`^\p{Lu}\_$`, 'É_', 'é_'],
])('schemaCheck reads the pattern %s wherever it stands', async (pattern, fits, breaks) => {
  const schema = {
    properties: { list: { items: { $ref: '#/$defs/name' } }, map: { patternProperties: { [pattern]: false } } },
    $defs: { name: { anyOf: [{ pattern }] } },
  }
  const { call, ran } = rig([schemaCheck({ tools: 'pay', schema })])
  const valid = { list: [fits], map: { [breaks]: 1 } }
  await call('pay', valid)
  for (const input of [{ list: [breaks] }, { map: { [fits]: 1 } }]) {
    expect((await call('pay', input)).message).toMatch(/^GUIDANCE/)
  }
  expect(ran).toEqual([['pay', valid]])
  expect(schema.$defs.name.anyOf).toEqual([{ pattern }])
})

test.each([
  [{ properties: { id: { pattern: '(a' } } }, 'schema.properties.id has the pattern "(a", which cannot be read'],
  [{ patternProperties: { 'a{,3}': true } }, 'schema has the pattern "a{,3}", which cannot be read'],
  [{ properties: { amount: { maximun: 5 } } }, 'schema.properties.amount.maximun is not a keyword'],
  [{ type: 'object', amount: { maximum: 5 } }, 'schema.amount is not a keyword'],
  [{ anyOf: [{ items: { maximum: '5 euros' } }] }, 'schema.anyOf.items.maximum must be a number'],
  [{ properties: { amount: { required: true } } }, 'required must be an array'],
  [{ properties: { amount: 'number' } }, 'schema.properties.amount must be a schema'],
])('schemaCheck refuses %j, which would check nothing', (schema, message) => {
  expect(() => schemaCheck({ tools: 'pay', schema })).toThrow(message)
})

test('two of a kind coexist without being named', () => {
  const large = () => true
  const handlers = [
    ['invocation', 'session'].map((per) => [callLimit({ tools: 'a', max: 1, per }), tokenBudget({ max: 1, per })]),
    [1000, 2000].map((windowMs) => rateLimit({ tools: 'a', max: 1, windowMs })),
    ['a', 'b'].map((key) => [
      fixedArguments({ tools: 'a', values: { [key]: 1 } }),
      requireOrder({ tools: 'c', after: key }),
      denyTools({ tools: key }),
    ]),
    [requireApproval({ when: large }), requireApproval({ when: () => true })],
  ]
  expect(() => createGate({ handlers })).not.toThrow()
})

test.each([
  [
    () => callLimit({ tools: 'a', max: 1 }),
    'callLimit: per must be "invocation", "session", "principal" or a function',
  ],
  [() => callLimit({ tool: 'a', max: 1, per: 'session' }), '"tool" is not one of tools'],
  [() => callLimit({ tools: 'a', max: Number.NaN, per: 'session' }), 'max must be a whole number of at least 0'],
  [() => rateLimit({ tools: 'a', max: 1e6, windowMs: 1 }), 'max must be a whole number from 1 to 10000'],
  [() => denyTools(['a']), 'pass an object of options, such as { tools: ... }'],
  [() => denyTools({ tools: ['!a'] }), 'tools names no tool'],
  [() => denyTools({ tools: ['a', 5] }), 'denyTools tools[1] must be a tool name'],
  [() => denyTools({ tools: 'a', onError: 'proceed' }), 'onError must be "deny" or "throw"'],
  [() => fixedArguments({ tools: 'a', values: { user: undefined } }), 'with no value undefined'],
  [() => requireApproval({}), 'give tools, when, or both'],
  [() => schemaCheck({ tools: 'a', schema: { amount: z.number() } }), 'schema must be a Standard Schema'],
])('bad options are refused (%#)', (make, message) => {
  expect(make).toThrow(message)
})
