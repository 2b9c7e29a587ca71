// A replay's report on a terminal.
import { visible } from '@reins/core'
import { clip, counted, paint, print } from '../terminal.ts'
import type { Comparison } from './compare.ts'
import { failuresOf, headlineOf, subjectOf } from './comparison-text.ts'
import type { ReplayReport } from './report.ts'
import type { Place } from './tally.ts'

const VERDICTS = ['proceed', 'deny', 'guide', 'confirm'] as const
const ACTIONS = ['deny', 'guide', 'confirm', 'transform', 'error'] as const

export const where = ({ file, line, conversation }: Place): string =>
  visible(`${file}:${line}`) + (conversation ? ` (${clip(conversation, 40)})` : '')

function whereInside(event: Place & { readonly message: number; readonly agentPath?: readonly string[] }): string {
  const agent = event.agentPath ? ` of the sub-agent ${clip(event.agentPath.join(' > '), 40)}` : ''
  return `${where(event)}, message ${event.message}${agent}`
}

function printTable(header: readonly string[], rows: readonly (readonly [string, ...number[]])[], width = 50): void {
  if (!rows.length) return
  const body = rows.map(([name, ...counts]) => [clip(name, width), ...counts.map((count) => String(count || '-'))])
  const widths = header.map((title, at) =>
    body.reduce((most, row) => Math.max(most, row[at]?.length ?? 0), title.length),
  )
  const format = (cells: readonly string[]): string =>
    cells.map((cell, at) => (at ? cell.padStart(widths[at] ?? 0) : cell.padEnd(widths[0] ?? 0))).join('  ')
  print(`\n${paint('bold', format(header))}`)
  for (const row of body) print(format(row))
}

export function printTotals({ summary, tools }: ReplayReport): void {
  const unjudged = tools.reduce((sum, { error }) => sum + error, 0)
  const totals = [
    ...VERDICTS.map((verdict) => `${summary[verdict]} ${verdict}`),
    ...(unjudged ? [`${unjudged} error`] : []),
  ]
  print(
    `${counted(summary.conversations, 'conversation')}, ${counted(summary.toolCalls, 'tool call')}: ${totals.join(', ')}`,
  )
}

export function printDetails({ tools, handlers }: ReplayReport): void {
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
      print(paint('dim', `    ${whereInside(example)}`))
    }
  }
}

function printChange(change: Comparison['otherChanges'][number]): void {
  const { from, to, input = '' } = change
  const subject = `${subjectOf(change)} ${input}`.trimEnd()
  print(`\n${paint('bold', `${from.verdict} → ${to.verdict}`)}  ${clip(subject, 80)}`)
  for (const { handler, text } of from.reasons) print(paint('red', `  - ${visible(`${handler}: ${text}`)}`))
  for (const { handler, text } of to.reasons) print(paint('green', `  + ${visible(`${handler}: ${text}`)}`))
  print(paint('dim', `  ${whereInside(change)}`))
}

export function printComparison(report: ReplayReport, against: Comparison): void {
  const { names, changeCount, otherChangeCount } = against
  print(paint('red', `- ${visible(names.config)}`))
  print(paint('green', `+ ${visible(names.against)}`))
  print(visible(headlineOf(report, against)))
  for (const failure of failuresOf(report, against)) print(`  ${visible(failure)}`)
  const label = (shift: Omit<Comparison['otherShifts'][number], 'events'>): string =>
    `${clip(subjectOf(shift), 44)}: ${shift.from} → ${shift.to} (${shift.handlers.join(', ')})`
  printTable(
    ['Change', 'calls'],
    against.shifts.map((shift) => [label(shift), shift.calls]),
    90,
  )
  printTable(
    ['Other change', 'events'],
    against.otherShifts.map((shift) => [label(shift), shift.events]),
    90,
  )
  const changes = [...against.changes, ...against.otherChanges]
  for (const change of changes) printChange(change)
  const total = changeCount + otherChangeCount
  if (total > changes.length) print(`\n${changes.length} of the ${total} changes are listed.`)
}
