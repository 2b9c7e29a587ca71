import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { checkHandlers, formatResult, runScenarios } from '@reins/simulator'
import { expect, test } from 'vitest'
import { emptyFolder } from './empty-folder.ts'

const source = (name) => join(import.meta.dirname, '../src', name)
const config = source('shell.config.ts')

test('the shell example passes its scenarios and the check', async () => {
  const { scenarios } = await runScenarios([source('shell.yaml')], { config })
  expect(scenarios.map((result) => result.passed || formatResult(result))).toEqual([true, true, true, true])
  expect((await checkHandlers({ config, seed: 1, runs: 150 })).findings).toEqual([])
})

test('the check catches a twin that looks only at the start of the line', async () => {
  const byPattern = `{
    name: 'no-rm',
    beforeToolCall: ({ toolUse }) => (/^rm\\b/.test(toolUse.input.command) ? deny('No.') : proceed()),
  }`
  const twin = join(emptyFolder(), 'reins.config.ts')
  const text = readFileSync(config, 'utf8').replace(/shellGuard\(\{.*?\}\)/s, byPattern)
  writeFileSync(twin, `import { deny, proceed } from '@reins/core'\n${text}`)
  const { findings } = await checkHandlers({ config: twin, seed: 1, runs: 150 })
  expect(findings.map(({ kind }) => kind)).toEqual(['invariant'])
  expect(findings[0].message).toMatch(/"rm never runs".*[;&|] rm /)
})
