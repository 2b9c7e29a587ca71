import { join } from 'node:path'
import { expect, test } from 'vitest'
import { sim } from './launch.ts'
import { jsonLines, ran, user } from './logs.ts'
import { scratch } from './scratch.ts'

const root = join(import.meta.dirname, '../../..')

test('the demo passes, fits two screens, and suggests commands that work', () => {
  const { status, stdout } = sim(root, 'demo')
  expect(status).toBe(0)
  const lines = stdout.trimEnd().split('\n')
  expect(lines.length).toBeLessThan(100)
  expect(lines.filter((line) => line.length > 100)).toEqual([])
  expect(lines.filter((line) => line.startsWith('PASS'))).toHaveLength(13)
  const suggested = [...stdout.matchAll(/npm run sim -- (.*)/g)]
  expect(suggested.map(([, args]) => sim(root, args).status)).toEqual([0, 0])
})

test('replay exits 1 for a handler that fails and 2 for a broken line, and prints log text as text', () => {
  const log = jsonLines([user('Go.'), ...ran('pay\x1b[2J\u202e')])
  const path = scratch({
    'good.jsonl': log,
    'torn.jsonl': `${log}{"mess\n`,
    'throws.mjs': "export default { handlers: [{ name: 'h', beforeToolCall(e) { throw new Error(e.toolUse.name) } }] }",
    'none.mjs': 'export default { handlers: [] }',
  })
  const failing = sim(root, ['replay', path('good.jsonl'), '--config', path('throws.mjs')])
  expect(failing.status).toBe(1)
  expect(failing.stdout).toContain('error: pay\\u001b[2J\\u202e')
  expect(failing.stdout).not.toContain('\x1b')
  const torn = sim(root, ['replay', path('torn.jsonl'), '--config', path('none.mjs'), '--json'])
  expect(torn.status).toBe(2)
  expect(torn.stderr).toContain('torn.jsonl:2: not valid JSON')
  expect(JSON.parse(torn.stdout).summary).toEqual({
    conversations: 1,
    toolCalls: 1,
    proceed: 1,
    deny: 0,
    guide: 0,
    confirm: 0,
  })
})
