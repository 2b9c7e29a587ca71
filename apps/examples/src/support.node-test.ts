import assert from 'node:assert'
import { writeFile } from 'node:fs/promises'
import { test } from 'node:test'
import { checkHandlers, formatCheck, formatHtml, formatJunit, formatResult, runScenarios } from '@reins/simulator'

const config = `${import.meta.dirname}/support.config.ts`

test('the scenarios pass', async () => {
  const report = await runScenarios([`${import.meta.dirname}/support-scenarios`], { config })
  await writeFile('scenarios.xml', formatJunit(report))
  for (const result of report.scenarios) assert(result.passed, formatResult(result))
})

test('generated runs find nothing', async () => {
  const report = await checkHandlers({ config, seed: 1, runs: 100 })
  await writeFile('check.html', formatHtml(report))
  assert(report.findings.length === 0, formatCheck(report))
})
