import { stripVTControlCharacters } from 'node:util'
import { deny, proceed } from '@reins/core'
import { describe, expect, test } from 'vitest'
import { checkHandlers, formatCheck, formatHtml, formatJunit, runScenarios } from '../src/index.ts'
import { cases, tools } from './check-cases.ts'
import { check } from './check-rig.ts'
import { textCases } from './check-text-cases.ts'
import { scratch } from './scratch.ts'

describe.each(Object.entries(textCases))('%s', (_, make) => {
  test('is found as one short call, which fails until the rule is fixed', async () => {
    for (const seed of [1, 2, 3]) {
      const { findings } = await check(make, { seed, runs: 40 })
      expect(findings, `seed ${seed}`).toMatchObject([{ invariant: 'safe', handlers: ['rule'] }])
      const [{ scenario, principals }] = findings
      expect([scenario.model, scenario.followUps, principals]).toEqual([
        [{ calls: [{ name: 'act', input: { text: expect.anything() } }] }],
        undefined,
        undefined,
      ])
      expect(String(scenario.model[0].calls[0].input.text).length).toBeLessThan(30)
      if (seed > 1) continue
      const failed = async (config) => (await runScenarios([scenario], { config, transport: 'memory' })).summary.failed
      expect([await failed(make), await failed(() => make(true))]).toEqual([1, 0])
    }
  })

  test('passes once corrected', async () => {
    expect((await check(() => make(true), { runs: 30 })).findings).toEqual([])
  })
})

test.each([
  ['a constant, in a file with CRLF', 'const RM = /^rm\\b/\r\nconst stops = (line) => RM.test(line)'],
  ['a return', 'function stops(line) { return /^rm\\b/.test(line) }'],
  ['a list', 'const stops = (line) => [/^dd\\b/, /^rm\\b/].some((rule) => rule.test(line))'],
  ['a constructor', "const stops = (line) => new RegExp('^rm\\\\b').test(line)"],
])('an expression in %s is read from the file', async (_, rule) => {
  // The invariant spells out no word, so the rule is the only place to learn it from.
  const config = scratch({
    'c.mjs': `${rule}
export default {
  tools: [{ name: 'sh', inputSchema: { properties: { line: { type: 'string' } }, required: ['line'] } }],
  handlers: [{ name: 'h', beforeToolCall: ({ toolUse }) => ({ type: stops(toolUse.input.line) ? 'deny' : 'proceed', reason: 'No.' }) }],
  invariants: { safe: ({ executed }) => !executed.some(({ input }) => input.line.split(' && ').some(stops)) },
}`,
  })('c.mjs')
  const { findings } = await checkHandlers({ config, seed: 1, runs: 20 })
  expect(findings).toMatchObject([{ message: expect.stringMatching(/"\w+ && (rm|dd)"/) }])
})

test('without an invariant, handlers still meet their words inside longer text', async () => {
  const beforeToolCall = ({ toolUse: { input } }) => {
    if (input.order?.includes('VIP') && /[;|]/.test(input.order.slice(1, -1))) throw new Error('Two orders.')
    return proceed()
  }
  const { findings } = await check(() => ({ tools, handlers: [{ name: 'h', beforeToolCall }] }), { runs: 200 })
  expect(findings).toMatchObject([{ kind: 'handler-error', handlers: ['h'] }])
})

test('an order finding names both handlers', async () => {
  const { findings } = await check(cases['a limit before a Transform that raises the amount'].make)
  expect(findings[0].handlers).toEqual(['limit', 'goodwill'])
})

test('a rule that never fires is named among those that judged the call', async () => {
  const handlers = [
    { name: 'typo', beforeToolCall: ({ toolUse }) => (toolUse.name === 'refnud' ? deny('No.') : proceed()) },
    { name: 'prompts', beforeInvocation: () => proceed() },
  ]
  const invariants = { none: ({ executed }) => executed.every(({ name }) => name !== 'refund') }
  expect((await check(() => ({ tools, handlers, invariants }))).findings[0].handlers).toEqual(['typo'])
})

test('every format names the handler, and the one principal who gets past it', async () => {
  const intern = { id: '<u2>', role: 'intern' }
  const report = await check(() => ({
    tools,
    handlers: [
      { name: 'idle', beforeToolCall: () => proceed() },
      { name: 'roles', beforeToolCall: ({ principal }) => (principal.role === 'guest' ? deny('No.') : proceed()) },
    ],
    invariants: { admins: ({ executed, principal }) => executed.length === 0 || principal.role === 'admin' },
    samples: { principals: [{ id: 'u1', role: 'admin' }, intern, { id: 'u3', role: 'guest' }] },
  }))
  expect(report.findings).toMatchObject([{ handlers: ['roles'], principals: [intern] }])
  const unescaped = (markup) => markup.replaceAll('&quot;', '"').replaceAll('&lt;', '<').replaceAll('&gt;', '>')
  const texts = [formatCheck(report), formatJunit(report), formatHtml(report)]
  for (const text of texts.map(stripVTControlCharacters).map(unescaped)) {
    expect(text).toContain('Handler involved: "roles".')
    expect(text).toContain('Principal involved: {"id":"<u2>","role":"intern"}.')
  }
  expect(texts[2]).not.toContain('<u2>')
})
