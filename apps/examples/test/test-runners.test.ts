import { execFileSync } from 'node:child_process'
import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { emptyFolder } from './empty-folder.ts'
import '../src/support.vitest.ts'

test('the same passes under node:test, and writes its reports', () => {
  const cwd = emptyFolder()
  const args = ['--test', '--test-reporter=tap', join(import.meta.dirname, '../src/support.node-test.ts')]
  expect(execFileSync(process.execPath, args, { cwd, encoding: 'utf8' })).toContain('# pass 2')
  expect(readdirSync(cwd)).toEqual(['check.html', 'scenarios.xml'])
})
