import { expect, test } from 'vitest'
import { loadConfig } from '../src/config.ts'
import { scratch } from './scratch.ts'

const counter = 'let n = 0\nexport const count = () => ++n'
const counting = (from) => `import { deny } from '@reins/core'
import { count } from '${from}'
export default { handlers: [{ name: 'a', beforeToolCall: () => deny(String(count())) }] }`

test.each([
  ['c.ts', 'n.ts'],
  ['c.ts', 'n.mjs'],
  ['c.mjs', 'n.mjs'],
  ['c.js', 'n.js'],
])('%s importing %s finds core outside any project, and starts afresh on each load', async (name, imported) => {
  const path = scratch({ [name]: counting(`./${imported}`), [imported]: counter })
  for (let load = 0; load < 2; load++) {
    const [handler] = (await loadConfig(path(name))).handlers
    expect([handler.beforeToolCall(), handler.beforeToolCall().reason]).toEqual([{ type: 'deny', reason: '1' }, '2'])
  }
})

test('a byte-order mark, CRLF and top-level await are fine', async () => {
  const path = scratch({
    'c.ts': '\ufeffconst n: number = await 2\r\nexport default { handlers: [], maxGuides: n }\r\n',
  })
  expect(await loadConfig(path('c.ts'))).toEqual({ handlers: [], maxGuides: 2 })
})

test.each([
  ['export const handlers = []', 'no default export'],
  ['export default []', 'expected object'],
  ['export default {}', 'handlers: '],
  ['export default { handlers: [], maxGuide: 1 }', '"maxGuide"'],
  ['export default { handlers: [], tools: [{ name: "a b", inputSchema: {} }] }', 'tools[0].name'],
  ['\nexport default {{', 'c.ts:2'],
  ['throw new Error("no key")', 'no key'],
  ['import "./gone.ts"', 'gone.ts'],
])('%j is refused by cause', async (source, cause) => {
  const loading = loadConfig(scratch({ 'c.ts': source })('c.ts'))
  await expect(loading).rejects.toMatchObject({ code: 'invalid_config', message: expect.stringContaining(cause) })
})

test('a missing file is named', async () => {
  await expect(loadConfig('absent.ts')).rejects.toThrow('absent.ts: no such file')
})
