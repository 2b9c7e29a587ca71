import { schemaCheck } from '@reins/handlers'
import * as fc from 'fast-check'
import { describe, expect, onTestFinished, test } from 'vitest'
import { asker, call, calls, Rig } from '../../../apps/simulator/src/adapter-suite/rig.ts'
import { assertEnds } from '../../../apps/simulator/src/adapter-suite/stops.ts'
import { HOST_NAMES, hostByName } from '../../../apps/simulator/src/hosts/by-name.ts'
import { unicodePattern } from '../../../packages/adapters/src/shared/pattern.ts'
import { checkSchema } from '../../../packages/adapters/src/shared/schema.ts'
import { ORDINARY_SCHEMAS } from './ordinary-schemas.ts'

test.each(ORDINARY_SCHEMAS)('the adapters check %s', (_, v, fits, breaks) => {
  const schema = { properties: { v } }
  const { validate, json } = checkSchema('t', structuredClone(schema))
  expect(validate({ v: fits })).toEqual({ v: fits })
  expect(() => validate({ v: breaks })).toThrow(/Invalid arguments/)
  expect(json).toEqual({ type: 'object', ...schema })
})

test('a rewritten pattern matches what it matched without the u flag', () => {
  const piece = fc.constantFrom(...String.raw`a _ - \_ \- \. \: \w \d \\ [ [^ ] { } {2} + ^ $ .`.split(' '))
  const pattern = fc.array(piece, { maxLength: 7 }).map((pieces) => pieces.join(''))
  const texts = fc.array(fc.string({ unit: fc.constantFrom(...'a1_-.:{}]\\'), maxLength: 4 }), {
    minLength: 10,
    maxLength: 10,
  })
  let rewritten = 0
  const property = fc.property(pattern, texts, (source, samples) => {
    let loose: RegExp
    try {
      loose = new RegExp(source)
    } catch {
      return
    }
    const isRewritten = unicodePattern(source) !== source
    // Other languages read an empty class, a class within a class and `--` differently, so those may stay unreadable.
    if (!isRewritten && /\[\^?\]|\[.*\[|--/.test(source)) return
    if (isRewritten) rewritten++
    const strict = new RegExp(unicodePattern(source), 'u')
    expect(samples.map((text) => strict.test(text))).toEqual(samples.map((text) => loose.test(text)))
  })
  fc.assert(property, { seed: 12, numRuns: 3000 })
  expect(rewritten).toBeGreaterThan(300)
})

describe.each(HOST_NAMES)('%s', (name) => {
  test('passes a call that only a format would refuse, unless schemaCheck judges it', async () => {
    const rig = new Rig(await hostByName(name), false)
    onTestFinished(() => expect(rig.close()).toEqual([]))
    const inputSchema = { type: 'object', properties: { at: { type: 'string', format: 'date-time' } } }
    const turns = [calls(call('look', { at: '2027-01-05T10:00:00' })), 'Done.']
    rig.begin([...turns, ...turns], [asker], { tools: [{ ...rig.tool('look'), inputSchema }] })
    assertEnds(await rig.send(), 'finished')
    // LangChain's tool checks formats itself when it runs, as it does without a gate.
    const runs = name !== 'langchain'
    expect(rig.told).toMatch(runs ? /look ok/ : /did not match expected schema/)
    await rig.restart([schemaCheck({ tools: ['look'], schema: inputSchema })])
    assertEnds(await rig.send(), 'finished')
    expect(rig.told).toMatch(/GUIDANCE.*date-time/s)
    expect(rig.ran).toEqual(runs ? ['look'] : [])
  })
})
