import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { entity, forbid, PERMIT, permit, rig, uid } from './cedar-rig.ts'

const over = (limit) => forbid(`context.input.amount.greaterThan(decimal("${limit}"))`, '@id("limit")')

test('a rule with decimals serves whole numbers and fractions alike', async () => {
  const { call, ran } = rig(PERMIT + over('100.0'))
  for (const amount of [12, 12.5, 100, 100.00001, 101, 0.1 + 0.2, 1e-9, -0, 1e15, 1e19, Number.NaN])
    await call({ amount })
  expect(ran.map(({ amount }) => amount)).toEqual([12, 12.5, 100, 0.1 + 0.2, 1e-9, -0])
})

test.each([12.5, 12.345678])('a rule with whole numbers denies %d and says what to write', async (amount) => {
  const told = await rig(PERMIT + forbid('context.input.amount > 100')).call({ amount })
  expect(told).toMatch(/^DENIED.*greaterThan\(decimal\("100.0"\)\)/)
})

test.each([
  'context.input.n == decimal("12.0")',
  '[decimal("12.0"), decimal("1.5")].contains(context.input.n)',
  'context.input.list.contains(decimal("12.0"))',
  'decimal("11.0").lessThan(if context.input has n then context.input.n else decimal("0.0"))',
])('12 is a decimal to %s', async (condition) => {
  expect(await rig(permit(condition)).call({ n: 12, list: [12] })).toBe('ran')
})

test('rules that disagree about a number are refused, unless they are about different tools', async () => {
  expect(() => rig(`${over('5.0')}\n${forbid('context.input.amount == 3')}`)).toThrow(
    /policies:1:1 \(limit\) uses context.input.amount as a decimal, but policies:2:2 \(policy1\) does not/,
  )
  expect(() => rig(forbid('[3, decimal("1.5")].contains(context.input.n)'))).toThrow('as a decimal')
  const { call } = rig(`permit(principal, action == Action::"a", resource) when { context.input.n == 3 };
    permit(principal, action == Action::"b", resource) when { context.input.n == decimal("3.0") };`)
  expect([await call({ n: 3 }, { name: 'a' }), await call({ n: 3 }, { name: 'b' })]).toEqual(['ran', 'ran'])
})

test('rounding never changes a comparison with a limit', async () => {
  const comparisons = {
    '.lessThan': (a, b) => a < b,
    '.lessThanOrEqual': (a, b) => a <= b,
    '.greaterThan': (a, b) => a > b,
    '.greaterThanOrEqual': (a, b) => a >= b,
    ' == ': (a, b) => a === b,
    ' != ': (a, b) => a !== b,
  }
  const units = fc.oneof(fc.integer({ min: -2, max: 2 }), fc.integer({ min: -1e9, max: 1e9 }))
  const cases = [fc.constantFrom(...Object.keys(comparisons)), units, fc.integer({ min: -15, max: 15 })]
  await fc.assert(
    fc.asyncProperty(...cases, fc.constantFrom(1e-5, 1e-9), async (operator, count, steps, step) => {
      const limit = count / 1e4
      const n = limit + steps * step
      const told = await rig(permit(`context.input.n${operator}(decimal("${limit.toFixed(4)}"))`)).call({ n })
      expect(told).toContain(comparisons[operator](n, limit) ? 'ran' : 'nothing permits')
    }),
    { seed: 5, numRuns: 500 },
  )
})

test('a number that cannot be rounded safely is denied', async () => {
  expect(await rig(PERMIT + over('1.0') + over('1.0001')).call({ amount: 1.00005 })).toContain('at most four')
  const { call } = rig({
    policies: permit('context.input.n.lessThanOrEqual(principal.limit)'),
    entities: [entity(uid('User', 'anonymous'), [], { limit: { __extn: { fn: 'decimal', arg: '5.0' } } })],
  })
  expect([await call({ n: 5 }), await call({ n: 5.00001 })]).toEqual(['ran', expect.stringContaining('at most four')])
})

test.each([
  ['context.input.x == principal', { __entity: uid('User', 'anonymous') }],
  ['context.input.x.contains(principal)', [{ __entity: uid('User', 'anonymous') }]],
  ['context.input.x.admin', { __entity: uid('User', 'anonymous') }],
  ['context.input.x.isLoopback()', { __extn: { fn: 'ip', arg: '127.0.0.1' } }],
  ['context.input.x.lessThan(decimal("2.0"))', { __extn: { fn: 'decimal', arg: '1.0' } }],
  ['context.input.x == principal', uid('User', 'anonymous')],
])('input cannot forge a value for %s', async (condition, x) => {
  const entities = [entity(uid('User', 'anonymous'), [], { admin: true })]
  expect(await rig({ policies: permit(condition), entities }).call({ x })).toMatch(/^DENIED/)
})

test('nulls are left out, a date is its ISO text, and inherited names are absent', async () => {
  const { call } = rig(
    permit(`!(context.input has a) && context.input.b == { c: [1] } && !(context.input has constructor)
      && datetime(context.input.at) < datetime("1971-01-01") && context.input["__proto__"] == 1`),
  )
  expect(await call({ a: null, b: { c: [1, null], d: null }, at: new Date(0), ['__proto__']: 1 })).toBe('ran')
})

const nested = (depth) => (depth ? { a: nested(depth - 1) } : 1)
const BAD = [
  ...['\ud800', { '\udc00': 1 }, 2n ** 70n, 1e19, 1e300, Number.NaN, Number.POSITIVE_INFINITY, 0.123456789],
  ...[() => 1, Symbol('s'), new Map(), new Date(Number.NaN), { __expr: 'x' }, { __extn: 1 }, { toJSON: () => 1n }],
]

test('a value that no policy reads never blocks a call', async () => {
  const { call } = rig(`${permit('context.input.a.b == 1 && context.input has seen')}
    forbid(principal, action == Action::"other", resource) when { context.input.junk == 1 };`)
  for (const junk of [...BAD, nested(60)]) expect(await call({ a: { b: 1, junk }, junk, seen: junk })).toBe('ran')
})

test('thousands of bad inputs leave the engine working', async () => {
  const policies = PERMIT + forbid('context.input.x == 1')
  const tool = rig(policies)
  const enriched = rig({
    policies: PERMIT + forbid('context.session.x > 1'),
    contextEnricher: ({ toolInput }) => ({ x: { __entity: toolInput.x } }),
  })
  const anyone = { principal: uid('User', 'u'), action: uid('Action', 'a'), resource: uid('Doc', 'd') }
  const built = rig({ policies, request: (e) => ({ ...anyone, context: { input: e.toolUse.input } }) })
  const deep = rig({ policies, request: () => ({ ...anyone, context: nested(500) }) })
  for (let i = 0; i < 2400; i++) {
    const x = BAD[i % BAD.length]
    for (const { call } of [tool, enriched, deep]) expect(await call({ x })).toMatch(/^DENIED: Cedar evaluation failed/)
    await built.call({ x })
    expect(await tool.call({ x: 2 }, i % 2 ? { name: '\ud800' } : { principal: '\ud800' })).toContain('surrogate')
  }
  for (const { call } of [tool, built, rig(policies)]) {
    expect([await call({ x: 2 }), await call({ x: 1 })]).toEqual(['ran', expect.stringContaining('policy: policy1')])
  }
})

test('the deepest input that the gate takes reaches Cedar', async () => {
  expect(await rig(PERMIT + forbid('context == {}')).call(nested(64))).toBe('ran')
})
