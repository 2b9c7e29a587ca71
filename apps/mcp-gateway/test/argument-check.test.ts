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
const SERVERS_SCHEMAS = [
  ['letters of any script', { type: 'string', pattern: '^\\w+ [\\w-.]+ \\d$' }, 'München Köln-Süd ٣', 'München / 3'],
  ['a set that is negated', { type: 'string', pattern: '^[^\\w]$' }, 'ü', 'u'],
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

test('arguments that the validator fails on are refused', () => {
  const numbers = tool({ additionalProperties: { type: 'number' } })
  expect(argumentCheck(numbers, { v: { '\ud800': 'a' } }).invalid).toMatch(/^INVALID_ARGUMENTS/)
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
