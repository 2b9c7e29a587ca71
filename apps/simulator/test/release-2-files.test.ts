// The files that release 2's commands saved. Never edit them: see tooling/fixtures.ts.
import { readdirSync, readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { textFixture } from '../../../tooling/fixtures.ts'
import { formatCheck, formatHtml, formatJunit, formatResult } from '../src/index.ts'
import { sim } from './launch.ts'
import { scratch } from './scratch.ts'

const FOLDER = `${import.meta.dirname}/fixtures/release-2`

const config = (limit) => `export default {
  handlers: [{
    name: 'cap',
    beforeToolCall: ({ toolUse }) => toolUse.input.amount > ${limit} ? { type: 'deny', reason: 'Too much.' } : { type: 'proceed' },
  }],
  tools: [{ name: 'pay', inputSchema: { type: 'object', properties: { amount: { enum: [5, 500] } }, required: ['amount'] } }],
  invariants: { 'small payments': ({ executed }) => executed.every(({ input }) => input.amount <= 100) },
}`

const call = { id: 'call', type: 'function', function: { name: 'pay', arguments: '{"amount":500}' } }
const messages = [
  { role: 'user', content: 'Pay 500.' },
  { role: 'assistant', tool_calls: [call] },
  { role: 'tool', tool_call_id: 'call', content: 'Paid.' },
]

const project = (more = {}) =>
  scratch({ 'loose.mjs': config(1000), 'strict.mjs': config(100), 'log.json': JSON.stringify({ messages }), ...more })

const finding = () =>
  textFixture(`${FOLDER}/finding.yaml`, async () => {
    const path = project()
    sim(path(), 'check -c loose.mjs --seed 1 --runs 10 --save found')
    return readFileSync(path(`found/${readdirSync(path('found'))[0]}`), 'utf8')
  })

test('a saved finding fails until its cause is fixed', async () => {
  const path = project({ 'finding.yaml': await finding() })
  const [loose, strict] = ['loose', 'strict'].map((name) => sim(path(), `run finding.yaml -c ${name}.mjs`))
  expect([loose.status, strict.status]).toEqual([1, 0])
  expect(loose.stdout).toContain('small payments')
})

const firstResult = ({ scenarios }) => formatResult(scenarios[0])

test.each([
  ['check', 'check -c loose.mjs --seed 1 --runs 10', [formatCheck, formatHtml, formatJunit], 'small payments'],
  ['run', 'run finding.yaml -c loose.mjs', [firstResult, formatHtml, formatJunit], 'small payments'],
  ['replay', 'replay log.json -c strict.mjs', [formatHtml], '1 of 1 calls would be blocked'],
  ['comparison', 'replay log.json -c loose.mjs --against strict.mjs', [formatHtml], 'Too much.'],
])('the %s report opens', async (name, command, formats, words) => {
  const saved = await textFixture(`${FOLDER}/${name}.json`, async () => {
    const path = project({ 'finding.yaml': await finding() })
    return sim(path(), `${command} --json`).stdout
  })
  for (const format of formats) {
    const text = format(JSON.parse(saved))
    expect(text).toContain(words)
    expect(text).not.toMatch(/undefined|NaN/)
  }
})
