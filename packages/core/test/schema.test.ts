import { describe, expect, test } from 'vitest'
import { z } from 'zod'
import { confirm, deny, proceed, transform } from '../src/index.ts'
import { asker, call, double, on, world } from './harness.ts'

const styles = {
  parse: (schema) => (input) => schema.parse(input),
  safeParse: (schema) => (input) => schema.safeParse(input),
  standard: (schema) => schema['~standard'].validate,
}

async function received(input, options) {
  const w = world([])
  const outcome = await w.once(call('pay', input), options)
  return w.ran[0] ?? outcome.message
}

describe.each(Object.entries(styles))('a schema check in the style of %s', (_, style) => {
  const small = z.object({ amount: z.number().max(100) })

  test.each([
    { success: 1 },
    { success: false },
    { success: true, data: {} },
    { issues: [] },
    { value: {} },
    { error: 1 },
  ])('refuses bad arguments that also hold %j', async (extra) => {
    expect(await received({ amount: 9999, ...extra }, { validate: style(small) })).toMatch(/^INVALID_ARGUMENTS/)
  })

  test('names the field and its problem, in words', async () => {
    const validate = style(z.object({ items: z.array(z.object({ n: z.number('Give a number') })) }))
    expect(await received({ items: [{ n: 'x' }] }, { validate })).toMatch(/^[^[{]* items\.0\.n: Give a number$/)
  })

  test.each([
    [z.object({ key: z.string(), value: z.string() }), { key: 'k', value: 'v' }],
    [z.object({ value: z.object({ on: z.boolean() }) }), { value: { on: true } }],
    [z.object({ key: z.string(), value: z.object({ on: z.boolean() }).default({ on: false }) }), { key: 'k' }],
    [
      z.object({ id: z.string(), data: z.object({ id: z.string() }), success: z.boolean().default(true) }),
      { id: 'a', data: { id: 'b' } },
    ],
    [z.object({ title: z.string(), issues: z.array(z.string()).default(['none']) }), { title: 't' }],
    [z.object({ title: z.string(), success: z.boolean().default(false) }), { title: 't' }],
    [z.object({ success: z.boolean(), error: z.string() }), { success: false, error: 'timed out' }],
    [z.object({ limit: z.number().default(10) }), {}],
    [z.object({}), {}],
  ])('passes arguments whose keys verdicts have too: %#', async (schema, input) => {
    expect(await received(input, { validate: style(schema) })).toEqual(schema.parse(input))
  })
})

test('what could be a verdict or the arguments is blocked with the cause, unless it comes from `parse`', async () => {
  const parse = styles.parse(z.object({ value: z.object({ on: z.boolean() }).default({ on: false }) }))
  expect(await received({}, { validate: parse })).toMatch(/either its verdict or the arguments.*`parse`/)
  expect(await received({}, { parse })).toEqual({ value: { on: false } })
})

test.each([
  [{ success: false, reason: 'too big' }, { reason: 'too big' }],
  [{ valid: false, errors: [{ message: 'too big' }] }, {}],
  [{ error: 'too big' }, { error: 'x' }],
  [{ ok: false }, {}],
  [{ value: { issues: ['a'] }, typed: true, issues: [{ message: 'too big' }] }, { issues: ['a'] }],
  [{ value: { amount: 9999 }, error: new Error('too big') }, {}],
])('a refusal of its own making is never taken for the arguments: %#', async (verdict, extra) => {
  const validate = ({ amount }) => !(amount > 100) || verdict
  expect(await received({ amount: 9999, ...extra }, { validate })).toMatch(/^INVALID_ARGUMENTS/)
})

test.each([{ to: 'a', data: 'hi' }, { value: 'v' }, { value: { on: true } }])(
  'a check that accepts anything in a verdict passes %j on as it is',
  async (input) => {
    for (const validate of [(data) => ({ success: true, data }), (value) => ({ value, typed: true })]) {
      expect(await received(input, { validate })).toEqual(input)
    }
  },
)

test('what the schema takes out of the arguments is not stored', async () => {
  const w = world([double, asker()])
  const parse = ({ card, amount }) => ({ card: card.slice(-4), amount })
  const { approval } = await w.once(call('pay', { card: 'secret-1111', amount: 1 }), { parse })
  expect((await w.store.get(`call/${approval.id}`)).value).not.toContain('secret')
})

test('a verdict without arguments leaves them as they are', async () => {
  expect(await received({ amount: 1 }, { validate: () => ({ success: true }) })).toEqual({ amount: 1 })
})

describe('a schema that does not accept its own output', () => {
  const schema = z.object({ amount: z.number().max(100), tags: z.string().transform((text) => text.split(',')) })
  const use = call('pay', { amount: 10, tags: 'a,b' })
  const ways = [
    ['by the host', { parse: schema.parse, parsed: schema.parse(use.input) }],
    ['by the gate', { parse: schema.parse }],
  ]

  test.each(ways)('parsed %s, passes a Transform, a resume and an edit', async (_, options) => {
    for (const [input, amount] of [
      [undefined, 20],
      [{ amount: 7, tags: ['a', 'b'] }, 7],
    ]) {
      const w = world([double, asker()])
      await w.answer(await w.once(use, options), true, { input })
      await w.once(use, options)
      expect(w.ran).toEqual([{ amount, tags: ['a', 'b'] }])
    }
  })
})

describe('a deploy during a pause', () => {
  const upTo = (max) => ({ validate: ({ amount }) => amount <= max })

  test.each([
    ['the tool is gone', [], { invalid: 'Unknown tool.' }],
    ['the schema refuses the proposal', [], upTo(5)],
    ['the schema refuses what a Transform made', [double], upTo(15)],
    ['the schema refuses what a Transform made of the parsed form', [double], { ...upTo(15), parsed: { amount: 10 } }],
  ])('ends the call blocked if %s, and afterToolCall does not fire', async (_, first, after) => {
    const w = world([...first, asker(), { name: 'after', afterToolCall: () => deny('fired') }])
    const { id } = await w.answer(await w.once(call(), { ...upTo(100), parsed: after.parsed }), true)
    expect([(await w.once(call(), after)).kind, (await w.gate.get(id)).status, w.ran]).toEqual([
      'blocked',
      'blocked',
      [],
    ])
  })

  test('does not hold a proposal against the schema if a Transform had mended it', async () => {
    const w = world([on('cap', () => transform((e) => (e.toolUse.input.amount = 5))), asker()])
    await w.answer(await w.once(call(), upTo(5)), true)
    await w.once(call(), upTo(5))
    expect(w.ran).toEqual([{ amount: 5 }])
  })

  test.each([
    [deny('new rule'), 'blocked'],
    [confirm('new question?'), 'paused'],
    [proceed(), 'done'],
  ])('has a handler that was added judge an approved call and a reviewed sibling: %#', async (action, kind) => {
    const w = world([asker()])
    const run = await w.open()
    await run.review(call('lookup'), { turn: 1 })
    await w.answer(await run.review(call(), { turn: 1 }), true)
    const later = w.restart([asker(), on('added', () => action)])
    for (const use of [call('lookup'), call()]) expect((await later.once(use, { turn: 1 })).kind).toBe(kind)
  })

  test('does not consult again a handler that has judged the call and relies on nothing', async () => {
    const w = world([on('plain', (e) => (e.replay ? deny('replayed') : proceed())), asker()])
    await w.answer(await w.once(), true)
    expect((await w.restart().once()).kind).toBe('done')
  })

  test('a call that the host cannot vouch for runs only from the ledger', async () => {
    const w = world([asker()])
    const options = { unlessRecorded: 'Not recorded.' }
    expect((await w.once(call('lookup'), options)).message).toBe('Not recorded.')
    await w.answer(await w.once(), true)
    expect((await w.once(call(), options)).kind).toBe('done')
  })
})
