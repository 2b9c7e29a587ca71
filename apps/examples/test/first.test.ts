import { execFileSync } from 'node:child_process'
import { expect, test } from 'vitest'

test("the README's program pauses, then refunds once for two workers", () => {
  expect(execFileSync(process.execPath, ['src/first.ts'], { encoding: 'utf8' })).toBe('paused\nRefunded 250\n')
})
