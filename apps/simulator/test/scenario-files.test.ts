import { expect, test } from 'vitest'
import { loadScenarios } from '../src/scenario/load.ts'
import { scratch } from './scratch.ts'

const load = (text) => loadScenarios(scratch({ 's.yaml': text })('s.yaml'))
const clean = 'prompt: Café\nmodel:\n  - calls: [{ name: pay }]\n  - text: Done\nanswers: [approve]\n'

test.each([
  ['a byte-order mark and CRLF', `\ufeff${clean.replaceAll('\n', '\r\n')}`],
  ['lone carriage returns', clean.replaceAll('\n', '\r')],
  ['blank lines and an empty last document', `\n---\n${clean.replaceAll('\n', '\n\n')}---\n`],
  ['short forms and other letter case', 'prompt: Café\nmodel: [{ calls: { name: pay } }, Done]\nanswers: Approve'],
  [
    'JSON indented with tabs',
    JSON.stringify({ prompt: 'Café', model: [{ calls: [{ name: 'pay' }] }, 'Done'], answers: ['approve'] }, null, '\t'),
  ],
])('%s read the same as a clean file', async (_, text) => {
  const scenarios = async (source) => (await load(source)).map(({ scenario }) => scenario)
  expect(await scenarios(text)).toEqual(await scenarios(clean))
})

test.each([
  [`${clean}expect:\n  run: []`, /s.yaml:7: expect: unknown key "run". The keys here are ran, /],
  [`${clean}expect:\n  ran:`, /s.yaml:7: expect.ran\[0\]: has no value/],
  [`${clean}expect:\n  told:\n    - DENIED: no`, /s.yaml:8: expect.told\[0\]: .*quotes/],
  [`${clean}---\nprompt: Hi\nmodel:\n  calls:\n    name: pay\n    args: {}`, /s.yaml:11: .*unknown key "args"/],
  [`${clean}prompt: Again`, /s.yaml:6: .*unique, in: prompt: Again/],
  [clean.replace('approve', 'yes'), /s.yaml:5: answers\[0\]: expected approve, /],
  [clean.replace('approve', '{ approve: true, reject: no }'), /s.yaml:5: .*exactly one/],
  ['model: [Hi]', /s.yaml:1: prompt: is missing/],
  ['prompt: Hi', /s.yaml:1: model: is missing/],
  ['prompt: Hi\nmodel: &loop [*loop]', /s.yaml:1: .*circular/],
  ['# nothing', /holds no scenario/],
  [Buffer.from(clean, 'latin1'), /not UTF-8/],
])('bad input is refused with its place and cause (%#)', async (text, message) => {
  await expect(load(text)).rejects.toMatchObject({ code: 'invalid_input', message: expect.stringMatching(message) })
})

test('a folder gives its scenarios in name order', async () => {
  const path = scratch({
    'b.YML': clean,
    'a.yaml': `${clean}---\nname: second\n${clean}`,
    'notes.md': 'x',
    '._a.yaml': '\0',
  })
  expect((await loadScenarios(path())).map(({ name }) => name)).toEqual(['a', 'second', 'b'])
})
