import { expect, test } from 'vitest'
import { visible } from '../src/index.ts'

test('control, direction and invisible characters become escapes, and other text stays', () => {
  expect(visible('a\u001b[2J\r\n\u202eb\u009b é 日本 😀')).toBe('a\\u001b[2J\\r\\n\\u202eb\\u009b é 日本 😀')
  expect(visible('a\u200b\u00a0\u3164\ufe0f\ud800\u{e0041}')).toBe('a\\u200b\\u00a0\\u3164\\ufe0f\\ud800\\udb40\\udc41')
})
