import { writeFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { connect, textOf } from './rig.ts'

const GUARDS = `[
  requireProvenance({ tools: 'write_file', arguments: 'path', trusted: 'search_files', otherwise: 'deny' }),
  atMostOnce({ tools: 'write_file', key: 'path' }),
  budget({ tools: 'write_file', amount: ({ toolUse }) => toolUse.input.content.length, max: 5, per: 'principal' }),
]`

test('provenance, once for each key and a budget hold in front of a real server', async () => {
  const g = await connect(2026, GUARDS, { flags: ['--principal', 'u1'] })
  const write = async (name, content) => textOf(await g.call('write_file', { path: g.path(name), content }))
  for (const name of ['a.txt', 'b.txt']) writeFileSync(g.path(name), '')
  expect(await write('a.txt', 'no')).toContain('came neither from the user nor from a trusted tool')
  await g.call('search_files', { path: g.folder, pattern: '*.txt' })
  await write('a.txt', 'one')
  expect(await write('a.txt', '2')).toContain('has already started')
  expect(await write('b.txt', 'two')).toContain('needs 3, and 2 is left')
  expect([g.read('a.txt'), g.read('b.txt')]).toEqual(['one', ''])
})
