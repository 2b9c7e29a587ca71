import { type ReportFiles, saveReports } from '../report/files.ts'
import { print, printJson } from '../terminal.ts'
import { formatResult } from './format.ts'
import { type RunOptions, runScenarios } from './run.ts'

interface Flags extends Pick<RunOptions, 'host'>, ReportFiles {
  readonly config: string
  readonly json?: boolean
  readonly quiet?: boolean
  readonly realTools?: boolean
}

export async function runCommand(
  paths: readonly string[],
  { config, host, json, quiet, realTools, ...files }: Flags,
): Promise<number> {
  const report = await runScenarios(paths, {
    config,
    host,
    realTools,
    onResult(result) {
      const trace = !quiet || !result.passed
      if (!json) print(formatResult(result, { trace }) + (trace ? '\n' : ''))
    },
  })
  await saveReports(report, files)
  if (json) printJson(report)
  else print(`${report.summary.passed} passed, ${report.summary.failed} failed`)
  return report.summary.failed > 0 ? 1 : 0
}
