import { visible } from '@reins/core'
import { loadConfig } from '../config.ts'
import { saveReports } from '../report/files.ts'
import { clip, counted, paint, print, printJson } from '../terminal.ts'
import type { Comparison } from './compare.ts'
import { replay } from './replay.ts'
import type { ReplayReport } from './report.ts'
import type { Place } from './tally.ts'

const VERDICTS = ['proceed', 'deny', 'guide', 'confirm'] as const
const ACTIONS = ['deny', 'guide', 'confirm', 'transform', 'error'] as const
const CLEAR_LINE = '\r\x1b[2K'
const PROGRESS_EVERY_MS = 100

const where = ({ file, line, conversation }: Place): string =>
  visible(`${file}:${line}`) + (conversation ? ` (${clip(conversation, 40)})` : '')

function printTable(header: readonly string[], rows: readonly (readonly [string, ...number[]])[]): void {
  if (!rows.length) return
  const body = rows.map(([name, ...counts]) => [clip(name, 50), ...counts.map((count) => String(count || '-'))])
  const widths = header.map((title, at) =>
    body.reduce((most, row) => Math.max(most, row[at]?.length ?? 0), title.length),
  )
  const format = (cells: readonly string[]): string =>
    cells.map((cell, at) => (at ? cell.padStart(widths[at] ?? 0) : cell.padEnd(widths[0] ?? 0))).join('  ')
  print(`\n${paint('bold', format(header))}`)
  for (const row of body) print(format(row))
}

function printTotals({ summary, tools }: ReplayReport): void {
  const unjudged = tools.reduce((sum, { error }) => sum + error, 0)
  const totals = [
    ...VERDICTS.map((verdict) => `${summary[verdict]} ${verdict}`),
    ...(unjudged ? [`${unjudged} error`] : []),
  ]
  print(
    `${counted(summary.conversations, 'conversation')}, ${counted(summary.toolCalls, 'tool call')}: ${totals.join(', ')}`,
  )
}

function printDetails({ tools, handlers }: ReplayReport): void {
  const label = ({ handler, point }: (typeof handlers)[number]): string =>
    point === 'beforeToolCall' ? handler : `${handler} (${point})`
  printTable(
    ['Tool', 'calls', ...VERDICTS, 'error'],
    tools.map((row) => [row.tool, row.calls, ...VERDICTS.map((verdict) => row[verdict]), row.error]),
  )
  printTable(
    ['Handler', ...ACTIONS],
    handlers.map((row) => [label(row), ...ACTIONS.map((action) => row[action])]),
  )
  for (const row of handlers) {
    if (row.examples.length) print(`\n${paint('bold', `Examples from ${visible(label(row))}`)}`)
    for (const example of row.examples) {
      print(`  ${example.action}${example.text && `: ${visible(example.text)}`}`)
      if (example.tool) print(`    ${clip(`${example.tool} ${example.input}`, 96)}`)
      print(paint('dim', `    ${where(example)}, message ${example.message}`))
    }
  }
}

function printChanges({ changeCount, shifts, changes }: Comparison, other: string): void {
  print(`${visible(other)} would alter the verdict on ${counted(changeCount, 'call')}.`)
  const width = 50 - ': proceed → confirm'.length
  printTable(
    ['Change', 'calls'],
    shifts.map(({ tool, from, to, calls }) => [`${clip(tool, width)}: ${from} → ${to}`, calls]),
  )
  for (const change of changes) {
    const { from, to, tool, input, message } = change
    print(`\n${paint('bold', `${from.verdict} → ${to.verdict}`)}  ${clip(`${tool} ${input}`, 80)}`)
    for (const { handler, text } of from.reasons) print(paint('red', `  - ${visible(`${handler}: ${text}`)}`))
    for (const { handler, text } of to.reasons) print(paint('green', `  + ${visible(`${handler}: ${text}`)}`))
    print(paint('dim', `  ${where(change)}, message ${message}`))
  }
  if (changeCount > changes.length) print(`\nThe first ${changes.length} of ${changeCount} are listed.`)
}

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
  readonly html?: string
  readonly json?: boolean
}

/** Resolves to the exit code: 2 if part of a log could not be read, else 1 if a handler failed, else 0. */
export async function replayCommand(logs: string[], flags: Flags): Promise<number> {
  const config = await loadConfig(flags.config)
  const against = flags.against === undefined ? undefined : await loadConfig(flags.against)
  const onProgress = process.stderr.isTTY ? progressLine() : undefined
  const report = await replay(logs, config, { against, onProgress, timelines: flags.html !== undefined }).finally(
    () => onProgress && process.stderr.write(CLEAR_LINE),
  )
  await saveReports(report, flags)
  if (flags.json) printJson({ ...report, timelines: undefined })
  else {
    printTotals(report)
    if (report.against) printChanges(report.against, String(flags.against))
    else printDetails(report)
  }
  const { problems, problemCount, handlerErrors } = report
  for (const problem of problems) console.error(`${where(problem)}: ${visible(problem.problem)}`)
  if (problemCount) {
    const listed = problemCount > problems.length ? `, of which the first ${problems.length} are listed` : ''
    console.error(`${counted(problemCount, 'problem')} in the logs${listed}. Everything else was counted.`)
  }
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
