import { expect, test } from 'vitest'
import { canonical } from '../src/json.ts'
import { sha256 as onNode } from '../src/sha256/node.ts'
import { sha256 as elsewhere } from '../src/sha256/web.ts'

test('the hash is SHA-256', async () => {
  expect(await onNode('abc')).toBe('ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad')
})

test.each([{}, { note: 'é € 😀 \u0000' }, { half: '\ud83d' }, ['x'.repeat(100_000)]].map((value, at) => [at, value]))(
  'an approval made on Node has the same digest on any other runtime (%i)',
  async (_, value) => {
    expect(await elsewhere(canonical(value))).toBe(await onNode(canonical(value)))
  },
)
