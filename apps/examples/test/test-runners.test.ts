import { execFileSync } from 'node:child_process'
import { mkdtempSync, readdirSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import '../src/support.vitest.ts'

test('the same passes under node:test, and writes its reports', () => {
  const cwd = mkdtempSync(join(tmpdir(), 'reins-node-test-'))
  onTestFinished(() => rmSync(cwd, { recursive: true }))
  const args = ['--test', '--test-reporter=tap', join(import.meta.dirname, '../src/support.node-test.ts')]
  expect(execFileSync(process.execPath, args, { cwd, encoding: 'utf8' })).toContain('# pass 2')
  expect(readdirSync(cwd)).toEqual(['check.html', 'scenarios.xml'])
})
