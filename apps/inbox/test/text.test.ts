import { proceed } from '@reins/core'
import { parse } from 'csv-parse/sync'
import { expect, test } from 'vitest'
import { z } from 'zod'
import { piecesOf } from '../src/shared/characters.ts'
import { editProblems } from '../src/shared/edit-check.ts'
import { desk, HOUR } from './desk.ts'

const flagged = (text) =>
  piecesOf(text).flatMap(({ kind, text }) => (kind === 'unseen' || kind === 'look-alike' ? text : []))

test.each([
  'क्\u200dष and می\u200cخواهم',
  '🏳\ufe0f\u200d🌈 👩🏽\u200d💻 1\ufe0f\u20e3 🏴\u{e0067}\u{e0062}\u{e0073}\u{e0063}\u{e0074}\u{e007f}',
  '\u200f1,200\u00a0\u200f₪ לתשלום',
  'müller@bücher.de',
  'почта@пример.рф',
  'иван@example.com',
  '请发到a@example.com，谢谢１２',
  'Yılmaz',
  '5μm',
  'IT-сектор и т.д.',
])('%j is ordinary', (text) => expect(flagged(text)).toEqual([]))

test.each([
  ['pay\u200dpal.com', ['\u200d']],
  ['a\rb', ['\r']],
  ['می\u200c\u200cخ', ['\u200c']],
  ['12\u200f34 ש', ['\u200f']],
  ['😀\ufe0f\ufe01\u{e0041}', ['\ufe01\u{e0041}']],
  ['see https://\u0430\u0440\u0440\u04cf\u0435.com now', ['\u0430\u0440\u0440\u04cf\u0435']],
  ['a@g\u03bf\u03bfgle.com', ['\u03bf\u03bf']],
  ['a@g\u2010mail.com', ['\u2010']],
  ['a@m\u0131crosoft.com', ['\u0131']],
  ['a@\uff45xample\u2024com', ['\uff45', '\u2024']],
  ['D\u041589370400', ['\u0415']],
])('%j is flagged', (text, expected) => expect(flagged(text)).toEqual(expected))

const card = z.object({ kind: z.literal('card'), last4: z.string().length(4) })
const bank = z.object({ kind: z.literal('bank'), iban: z.string() })
const tree = z.object({
  n: z.number(),
  get next() {
    return tree.optional()
  },
})

test.each([
  [z.int().max(9), 1, 1.5, 'v must be a whole number.'],
  [z.int().max(9), 1, 10, 'v must be at most 9.'],
  [z.string().min(1), 'a', '', 'v must not be empty.'],
  [z.email(), 'a@b.co', 'a@', 'v is not written as the tool expects.'],
  [z.enum(['a', 'b']), 'a', 'c', 'v must be one of "a", "b".'],
  [z.number().min(0.5).nullable(), null, 0, 'v must be at least 0.5.'],
  [z.number().nullable(), 1, '1', 'v must be a number or null, without quotes.'],
  [
    z.discriminatedUnion('kind', [card, bank]),
    { kind: 'bank', iban: 'x' },
    { kind: 'card', last4: '1' },
    'v.last4 must have at least 4 characters.',
  ],
  [
    z.discriminatedUnion('kind', [card, bank]),
    { kind: 'bank', iban: 'x' },
    { kind: 'cash' },
    'v fits none of the forms that the tool takes.',
  ],
  [z.strictObject({ 'a/b c': z.number() }), { 'a/b c': 1 }, { 'a/b c': true }, 'v.a/b c must be a number.'],
  [
    z.array(z.object({ sku: z.string() })),
    [],
    [{ sku: 'a', qty: 1 }],
    'v[0].qty is not a field that the tool takes. It takes sku.',
  ],
  [tree, { n: 1 }, { n: 1, next: { n: 'x' } }, 'v.next.n must be a number.'],
  [z.record(z.string(), z.number()), {}, { any: 1 }, undefined],
  [z.looseObject({ a: z.number() }), { a: 1 }, { a: 1, b: 2 }, undefined],
  [z.string().regex(/^[a-z]+-\d$/i), 'AB-1', 'AB-2', undefined],
  [
    z.discriminatedUnion('kind', [card, bank]),
    { kind: 'bank', iban: 'x' },
    { kind: 'bank', iban: 'x', bic: 'y' },
    'v.bic is not a field that the tool takes. It takes kind, last4, iban.',
  ],
  [
    z.record(z.string(), bank),
    {},
    { a: { kind: 'bank', iban: 'x', bic: 'y' } },
    'v.a.bic is not a field that the tool takes. It takes kind, iban.',
  ],
  [
    z
      .number()
      .max(9)
      .transform((n) => n * 100),
    900,
    800,
    expect.stringMatching(/^v must be at most 9\. The tool converts/),
  ],
  [
    z.discriminatedUnion('kind', [card.strict(), bank.strict()]),
    { kind: 'card', last4: '1234' },
    { kind: 'card', last4: '1234', meno: 'x' },
    expect.stringMatching(/^v.meno is not a field/),
  ],
  // What is shown has been converted, and an edit elsewhere must not be refused for that.
  [z.object({ at: z.string().transform(Number), n: z.number() }), { at: 5, n: 1 }, { at: 5, n: 2 }, undefined],
  [
    z.array(z.object({ at: z.string().transform(Number), n: z.number() })),
    [{ at: 5, n: 1 }],
    [{ at: 5, n: 2 }],
    undefined,
  ],
])('edit %# gets its message', (schema, before, after, message) => {
  const inputSchema = JSON.parse(JSON.stringify(z.toJSONSchema(z.object({ v: schema }), { io: 'input' })))
  const problems = editProblems({ approval: { toolUse: { input: { v: before } } }, inputSchema }, { v: after })
  expect(problems.map((problem) => problem.message)).toEqual(message ? [message] : [])
})

const AMOUNT = { type: 'object', properties: { amount: { type: 'number' } } }

test.each([
  [{ allOf: [{ $ref: '#/$defs/pay' }], $defs: { pay: AMOUNT } }, 1],
  [{ ...AMOUNT, anyOf: [{ required: ['amount'] }, { required: ['all'] }] }, 1],
  [{ allOf: [AMOUNT, { properties: { amuont: {} } }] }, 0],
  [{ anyOf: [AMOUNT, { type: 'object' }] }, 0],
  [{ type: 'object', properties: {} }, 0],
  [{ allOf: [{ $ref: '#' }, { $ref: '#' }] }, 0],
])('under %j a new key has %i problems', (inputSchema, count) => {
  const report = { approval: { toolUse: { input: { amount: 1 } } }, inputSchema }
  expect(editProblems(report, { amount: 1, amuont: 2 })).toHaveLength(count)
})

test('an edit with thousands of faults gets the first few hundred', () => {
  const inputSchema = { properties: { rows: { type: 'array', items: AMOUNT } } }
  const rows = Array(5000).fill({ amount: 'x', other: 1 })
  const { length } = editProblems({ approval: { toolUse: { input: { rows: [] } } }, inputSchema }, { rows })
  expect([length > 0, length <= 600]).toEqual([true, true])
})

test('a search reaches into numbers and IBANs, and past a call with a very long key', async () => {
  const { refund, api } = await desk()
  await refund({ amount: 5, ['k'.repeat(50_000)]: Array(20_000).fill(0) }, { schema: z.looseObject({}) })
  const { id } = await refund({ order: 'ref1234567890', amount: 5, note: 'DE89370400440532013000' })
  for (const word of ['de89', '013000', 'ref123']) {
    expect((await (await api('intern', `approvals?search=${word}`)).json()).approvals.map((row) => row.id)).toEqual([
      id,
    ])
  }
})

test('an auditor cannot answer the free-form question of a call whose rule comes later', async () => {
  const handlers = [{ name: 'where', beforeToolCall: (event) => event.interrupt({ name: 'to' }) && proceed() }]
  const { refund, api, gate } = await desk({ handlers })
  const { id, digest } = await refund({ order: '7', amount: 2000 })
  for (const response of [false, 'savings']) {
    expect((await api('auditor', `approvals/${id}/answer`, { response, digest })).status).toBe(403)
  }
  expect((await gate.get(id)).status).toBe('pending')
  expect((await api('controller', `approvals/${id}/answer`, { response: { toString: 1 }, digest })).status).toBe(200)
})

test('a default that replaces a removed field is told as the schema’s, and too few votes as such', async () => {
  const { refund, api, clock } = await desk({ ttlMs: HOUR })
  const edited = await refund({ order: '7', amount: 5, currency: 'EUR' })
  await edited.decide('controller', { input: { order: '7', amount: 5 } })
  await edited.resume()
  await (await refund({ order: '8', amount: 2000 })).decide('controller')
  clock.aheadMs = 2 * HOUR
  await api('auditor', 'approvals')
  const csv = await (await api('auditor', 'history.csv')).text()
  expect(csv).toMatch(/Changed currency from ""EUR"" to nothing\n\S+ Changed by the tool's schema\n +currency/)
  expect(csv).toContain('Too few people approved in time')
})

test('a schema that cannot be read refuses no edit', () => {
  const inputSchema = { properties: { v: { $ref: 'other.json' } } }
  expect(editProblems({ approval: { toolUse: { input: { v: 1 } } }, inputSchema }, { v: 2 })).toEqual([])
})

test('in the CSV, text stays text and in its cell', async () => {
  const { refund, api } = await desk()
  const reasons = {
    '=HYPERLINK("x")': `'=HYPERLINK("x")`,
    ' +1': "' +1",
    '-2+3': "'-2+3",
    '@SUM(A1)': "'@SUM(A1)",
    '\t=1': "'\t=1",
    '007': "'007",
    '1.10': "'1.10",
    '3/4': "'3/4",
    'Mar 3': "'Mar 3",
    '(5)': "'(5)",
    TRUE: "'TRUE",
    Maybe: 'Maybe',
    '1042': '1042',
    '4111111111111111': "'4111111111111111",
    'a,"b"\r\nمی\u200cخ': 'a,"b"\r\nمی\u200cخ',
    'a\x1b[2J\u202e': 'a\\u001b[2J\\u202e',
  }
  for (const reason of [...Object.keys(reasons), 'x'.repeat(40_000)]) {
    await (await refund({ order: '7', amount: 5 })).decide('intern', { response: false, reason })
  }
  const bytes = Buffer.from(await (await api('auditor', 'history.csv')).arrayBuffer())
  const [long, ...rows] = parse(bytes, { bom: true, columns: true }).sort((a, b) => b.reason.length - a.reason.length)
  expect(bytes.subarray(0, 3).toString('hex')).toBe('efbbbf')
  expect(rows.map(({ reason }) => reason).sort()).toEqual(Object.values(reasons).sort())
  expect(rows[0]).toMatchObject({
    outcome: 'rejected',
    decided_by: 'intern',
    requester: 'customer',
    arguments: expect.stringContaining('"amount":5'),
  })
  expect([long.reason.length < 32_767, long.reason.endsWith('the inbox has all of it)')]).toEqual([true, true])
})
