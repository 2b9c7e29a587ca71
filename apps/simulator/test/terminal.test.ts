import { expect, test } from 'vitest'
import { clip, visibleLines } from '../src/terminal.ts'

test('escaped JSON parses to the same value', () => {
  const value = { text: '\u202e\u007f\u2028\u{e0041}\n' }
  const shown = visibleLines(JSON.stringify(value, null, 2))
  expect(shown).toMatch(/^[ -~\n]+$/)
  expect(JSON.parse(shown)).toEqual(value)
})

test('clipping keeps characters whole', () => {
  expect([clip('😀😀😀😀', 3), clip('abc', 3)]).toEqual(['😀😀…', 'abc'])
})
