import { proceed } from '@reins/core'
import { describe, expect, test } from 'vitest'
import { z } from 'zod'
import { ORDINARY_SCHEMAS } from '../../../tests/hosts/test/ordinary-schemas.ts'
import { schemaOf } from '../src/check/tool-schema.ts'
import { checkOne, notesOf } from './check-rig.ts'

describe('schemas', () => {
  const inputsFor = async (inputSchema) => {
    const inputs = []
    const beforeToolCall = ({ toolUse, replay }) => (replay || inputs.push(toolUse.input)) && proceed()
    return { report: await checkOne({ beforeToolCall }, { tools: [{ name: 't', inputSchema }] }), inputs }
  }
  const node = z.object({
    get children() {
      return z.array(node).optional()
    },
  })
  const schema = z.strictObject({
    id: z.uuid(),
    mail: z.email(),
    at: z.iso.datetime(),
    code: z.string().regex(/^[A-Z]{3}-\d{4}$/),
    kind: z.enum(['a', 'b']),
    count: z.int().min(3).max(77),
    pay: z.discriminatedUnion('by', [
      z.object({ by: z.literal('card'), last: z.string().length(4) }),
      z.object({ by: z.literal('cash') }),
    ]),
    tags: z.record(z.string(), z.number().positive()).nullable(),
    tree: node.optional(),
  })

  test.each([
    ['Zod', schema],
    ["Zod's JSON Schema", JSON.parse(JSON.stringify(z.toJSONSchema(schema)))],
    ['draft 7', JSON.parse(JSON.stringify(z.toJSONSchema(schema, { target: 'draft-7', reused: 'ref' })))],
  ])('%s gives valid arguments, with bounds and options covered', async (_, inputSchema) => {
    const { inputs, report } = await inputsFor(inputSchema)
    expect(notesOf(report, 'schema')).toEqual([])
    expect(inputs.filter((input) => !schema.safeParse(input).success)).toEqual([])
    const seen = inputs.flatMap(({ count, kind, pay, tree }) => [count, kind, pay.by, typeof tree])
    expect(seen).toEqual(expect.arrayContaining([3, 77, 'a', 'b', 'card', 'cash', 'object', 'undefined']))
  })

  test.each(ORDINARY_SCHEMAS)('%s is read as the hosts read it', async (_, v, good, bad) => {
    const read = schemaOf({ name: 't', inputSchema: { properties: { v } } })
    expect([await read.tryParse({ v: good }), await read.tryParse({ v: bad })]).toEqual([{ v: good }, undefined])
  })

  test("a schema in OpenAPI's dialect gives arguments", async () => {
    const code = { type: 'string', pattern: '^[a-z\\_]{3}$' }
    const amount = { type: 'number', minimum: 0, maximum: 5, exclusiveMaximum: false }
    const { inputs, report } = await inputsFor({ properties: { code, amount }, required: ['code', 'amount'] })
    expect(notesOf(report, 'schema')).toEqual([])
    expect(inputs.map(({ amount }) => amount)).toEqual(expect.arrayContaining([0, 5]))
  })

  test('what cannot be generated is named, and examples serve in its place', async () => {
    const needing = (field) => ({ type: 'object', properties: { field }, required: ['field'] })
    const { report } = await inputsFor(needing({ type: 'string', format: 'iban' }))
    expect(notesOf(report, 'schema')).toEqual([expect.stringContaining('"iban"')])
    const hard = { type: 'string', pattern: '^(?=.*xyzzy)(?=.*plugh).{10}$' }
    await expect(inputsFor(needing(hard))).rejects.toThrow('#/properties/field/pattern')
    expect((await inputsFor(needing({ ...hard, examples: ['xyzzyplugh'] }))).inputs[0]).toEqual({ field: 'xyzzyplugh' })
  })
})

test('tools that share one schema are each named in their own errors', async () => {
  const inputSchema = { required: ['id'] }
  for (const name of ['get', 'delete']) {
    await expect(schemaOf({ name, inputSchema }).parse({})).rejects.toThrow(`Invalid arguments for "${name}"`)
  }
})
