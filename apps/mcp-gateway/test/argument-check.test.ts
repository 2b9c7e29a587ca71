import { expect, test } from 'vitest'
import { ORDINARY_SCHEMAS } from '../../../tests/hosts/test/ordinary-schemas.ts'
import { argumentCheck } from '../src/argument-check.ts'
import { toResult } from '../src/results.ts'

const DIALECTS = [
  undefined,
  'http://json-schema.org/draft-04/schema#',
  'http://json-schema.org/draft-07/schema#',
  'https://json-schema.org/draft/2019-09/schema',
  'https://spec.openapis.org/oas/3.1/dialect/base',
]
const NUMBERS = { additionalProperties: { type: 'number' } }
const SERVERS_SCHEMAS = [
  ['letters of any script', { type: 'string', pattern: '^\\w+ [\\w-.]+ \\d$' }, 'München Köln-Süd ٣', 'München / 3'],
  ['a set that is negated', { type: 'string', pattern: '^[^\\w]$' }, 'ü', 'u'],
  ['a word boundary', { type: 'string', pattern: '^\\bÜber\\b.\\B-' }, 'Über -', 'Übers-'],
  ['letters as Python writes them', { type: 'string', pattern: '^[^\\W\\d_]+$' }, 'Köln', 'Köln1'],
  ['a set beside a POSIX class', { type: 'string', pattern: '^[[:punct:]\\w]+$' }, 'ü!', 'ü !'],
  [
    'keys of any script',
    { patternProperties: { '^\\w+$': {} }, additionalProperties: false },
    { größe: 1 },
    { '/': 1 },
  ],
  ['half a surrogate pair', NUMBERS, { '\ud83d': 1, '\ud83e': 2 }, { '\ud83d': 'a', '\ud83e': 2 }],
]
const tool = (v, more = {}) => ({ name: 't', inputSchema: { type: 'object', properties: { v }, ...more } })

test.each([...ORDINARY_SCHEMAS, ...SERVERS_SCHEMAS])('%s is checked, and not refused', (_, v, fits, breaks) => {
  for (const $schema of DIALECTS) {
    // Every tool here has the same id.
    const listed = tool(v, { $schema, $id: 'urn:test:arguments' })
    expect(argumentCheck(listed, { v: fits })).toEqual({ validate: expect.any(Function), parsed: { v: fits } })
    expect(argumentCheck(listed, { v: breaks }).invalid).toMatch(/^INVALID_ARGUMENTS: .* v\b/)
  }
})

test.each([{ pattern: '^a++$' }, { $ref: 'other.json' }])('%j is left to the server, and allows no edit', (v) => {
  expect(argumentCheck(tool(v), { v: 'a' })).toEqual({})
})

test.each([
  ...['int', 'str', 'float', 'bool', 'dict', 'String', 'file', [], ['int', 'null'], {}].map((type) => [{ type }, 1]),
  [{ type: [], nullable: true }, 1],
  [{ enum: [] }, 'a'],
  [{ enum: 'a' }, 'a'],
  [{ required: {} }, {}],
  [{ required: 'name' }, { name: 1 }],
  [{ anyOf: [] }, 1],
  [{ allOf: {} }, 1],
  [{ multipleOf: 0 }, 1],
  [{ maxLength: -1 }, 'a'],
  [{ maximum: '' }, 1],
  [{ uniqueItems: 'false' }, [1, 1]],
  [{ not: 'string' }, 1],
  [{ items: [null] }, [1]],
  [{ prefixItems: {}, items: false }, [1]],
  [{ dependentRequired: { a: 'name' } }, { a: 1, name: 1 }],
  [{ properties: { a: null } }, { a: 1 }],
  [{ properties: ['a'], additionalProperties: false }, { a: 1 }],
  [{ patternProperties: { '^\\h$': {} }, additionalProperties: false }, { ' ': 1 }],
  [{ oneOf: [{ type: 'int' }, { type: 'str' }] }, 1],
  [{ not: { pattern: '^a++$' } }, 'b'],
  [{ if: { pattern: '^a++$' }, else: { maxLength: 0 } }, 'a'],
  ...[
    ['^[^]]+$', 'abc'],
    ['^[]a]+$', 'a]'],
    ['^[^][\\_]+$', 'abc'],
    ['^a{,3}$', 'aa'],
    ['^a{1, 3}$', 'aa'],
    ['^\\Qa.b\\E$', 'a.b'],
    ['^[a-z&&[^b]]+$', 'a'],
    ['^[a-z-[b]]+$', 'a'],
    ['^[[:^digit:]]$', 'b'],
    ['^\\h+$', ' '],
    ['^[\\h]\\R$', ' \n'],
    ['\\<a\\>', 'a'],
    ['(?i)^a{,3}$', 'A'],
  ].map(([pattern, value]) => [{ pattern }, value]),
])('the fault in %j refuses no call, and the rest of its schema still counts', (v, value) => {
  const listed = tool(v, { properties: { v, n: { type: 'number' } } })
  expect(argumentCheck(listed, { v: value, n: 1 })).toEqual({})
  expect(argumentCheck(listed, { v: value, n: '1' }).invalid).toMatch(/^INVALID_ARGUMENTS: .* n\b/)
  expect(argumentCheck(listed, { n: 1 }).validate).toBeDefined()
})

test('arguments that the validator fails on are refused', () => {
  const v = { '\ud800': 'a', '\u{fd800}': 1 }
  expect(argumentCheck(tool(NUMBERS), { v }).invalid).toMatch(/^INVALID_ARGUMENTS/)
})

test.each([
  ['fits', { type: 'number' }, 1, 2, true],
  ["fits another tool's schema with the same id", { type: 'string' }, 'a', 2, false],
  ['is as lenient as the server', { type: 'number', multipleOf: 0.01 }, 19.99, 19.99, true],
  ['breaks a format that the server met', { type: 'string', format: 'email' }, 'a@example.com', '[email]', false],
  ['breaks more than the server did', { type: 'number', multipleOf: 0.01 }, 19.99, '[amount]', false],
])('an edited result that %s', async (_, v, sent, edited, isKept) => {
  const listed = { name: 't', outputSchema: tool(v, { $id: 'urn:test:result' }).inputSchema }
  const [returned, result] = [sent, edited].map((v) => ({ content: [], structuredContent: { v } }))
  const delivered = await toResult({ kind: 'done', result }, listed, returned)
  expect([delivered.structuredContent, delivered.isError]).toEqual(
    isKept ? [{ v: edited }, undefined] : [undefined, true],
  )
})
