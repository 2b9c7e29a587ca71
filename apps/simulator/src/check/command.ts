import { visible } from '@reins/core'
import { type ReportFiles, saveReports } from '../report/files.ts'
import { print, printJson } from '../terminal.ts'
import { type CheckOptions, checkHandlers } from './check.ts'
import { formatCheck } from './format.ts'

interface Flags extends CheckOptions, ReportFiles {
  readonly config: string
  readonly json?: boolean
}

/** Resolves to the exit code: 1 if there are findings, else 0. */
export async function checkCommand({ json, html, junit, ...options }: Flags): Promise<number> {
  warnOnce()
  const report = await checkHandlers(options)
  await saveReports(report, { html, junit })
  if (json) printJson(report)
  else print(formatCheck(report))
  return report.findings.length > 0 ? 1 : 0
}

/** Each load of the config would repeat its warnings. */
function warnOnce(): void {
  const seen = new Set<string>()
  process.removeAllListeners('warning').on('warning', ({ name, message }) => {
    if (!seen.has(message)) console.error(visible(`${name}: ${message}`))
    seen.add(message)
  })
}
