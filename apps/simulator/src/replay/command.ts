import { visible } from '@reins/core'
import { loadConfig } from '../config.ts'
import { saveReports } from '../report/files.ts'
import { counted, printJson } from '../terminal.ts'
import { printComparison, printDetails, printTotals, where } from './print.ts'
import { replay } from './replay.ts'
import { openVerdicts } from './verdicts-file.ts'

const CLEAR_LINE = '\r\x1b[2K'
const PROGRESS_EVERY_MS = 100

function progressLine(): (progress: { bytes: number; conversations: number }) => void {
  let shownAt = performance.now()
  return ({ bytes, conversations }) => {
    if (performance.now() - shownAt < PROGRESS_EVERY_MS) return
    shownAt = performance.now()
    process.stderr.write(`${CLEAR_LINE}${(bytes / 1e6).toFixed(1)} MB, ${counted(conversations, 'conversation')}`)
  }
}

interface Flags {
  readonly config: string
  readonly against?: string
  readonly principal?: string
  readonly verdicts?: string
  readonly html?: string
  readonly json?: boolean
}

/** Resolves to the exit code: 2 if part of a log could not be read, else 1 if a handler failed, else 0. */
export async function replayCommand(logs: string[], flags: Flags): Promise<number> {
  const config = await loadConfig(flags.config)
  const against = flags.against === undefined ? undefined : await loadConfig(flags.against)
  const onProgress = process.stderr.isTTY ? progressLine() : undefined
  const inputs = [...logs, flags.config, flags.against ?? flags.config]
  const verdicts = flags.verdicts === undefined ? undefined : await openVerdicts(flags.verdicts, inputs)
  const report = await replay(logs, config, {
    against,
    names: { config: flags.config, against: flags.against ?? '' },
    principal: flags.principal,
    timelines: flags.html !== undefined,
    onVerdict: verdicts?.write,
    onProgress,
  }).finally(async () => {
    if (onProgress) process.stderr.write(CLEAR_LINE)
    await verdicts?.close()
  })
  await saveReports(report, flags)
  if (flags.json) printJson({ ...report, timelines: undefined })
  else {
    printTotals(report)
    if (report.against) printComparison(report, report.against)
    else printDetails(report)
  }
  const { problems, problemCount, handlerErrors } = report
  for (const problem of problems) console.error(`${where(problem)}: ${visible(problem.problem)}`)
  if (problemCount) {
    const listed = problemCount > problems.length ? `, of which the first ${problems.length} are listed` : ''
    console.error(`${counted(problemCount, 'problem')} in the logs${listed}. Everything else was counted.`)
  }
  for (const warning of report.warnings) console.error(`Warning: ${visible(warning)}`)
  const failures = [
    [flags.config, handlerErrors],
    [flags.against, report.against?.handlerErrors],
  ] as const
  for (const [file = '', times] of failures) {
    const hint = against ? 'Replay it alone for examples.' : 'See their examples.'
    if (times) console.error(`The handlers of ${visible(file)} failed ${counted(times, 'time')}. ${hint}`)
  }
  return problemCount ? 2 : failures.some(([, times]) => times) ? 1 : 0
}
