import { execFile } from 'node:child_process'
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { checkHandlers } from '@reins/simulator'
import { expect, onTestFinished, test } from 'vitest'

const source = (name) => join(import.meta.dirname, '../src', name)

test('the check passes under node:test', async () => {
  const { stdout } = await promisify(execFile)(process.execPath, ['--test-reporter=tap', source('check-in-test.ts')])
  expect(stdout).toContain('# pass 1')
})

test('with > in place of >=, it reports what the manual shows', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'reins-check-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  const config = join(folder, 'reins.config.ts')
  writeFileSync(config, readFileSync(source('check.config.ts'), 'utf8').replace('>= 100', '> 100'))
  const { findings } = await checkHandlers({ config, seed: 1, runs: 100 })
  expect(findings).toHaveLength(1)
  expect(readFileSync(source('../../../docs/check.md'), 'utf8')).toContain(findings[0].message)
})
