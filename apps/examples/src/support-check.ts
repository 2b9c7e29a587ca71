import { formatResult, runScenarios } from '@reins/simulator'

const report = await runScenarios([`${import.meta.dirname}/../src/support-scenarios`], {
  config: `${import.meta.dirname}/../src/support.config.ts`,
})
for (const result of report.scenarios) console.log(formatResult(result, { trace: !result.passed }))
process.exitCode = report.summary.failed > 0 ? 1 : 0
