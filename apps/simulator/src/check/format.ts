import { visible } from '@reins/core'
import { formatEntry } from '../scenario/format.ts'
import { counted, paint } from '../terminal.ts'
import type { CheckReport, Finding } from './report.ts'

/** The report as text for a terminal: each finding with its smallest run, the notes, and the totals. */
export function formatCheck({ findings, notes, runs, seed, durationMs }: CheckReport): string {
  const verdict =
    findings.length > 0 ? paint('red', counted(findings.length, 'finding')) : paint('green', 'No findings')
  return [
    ...findings.map(formatFinding),
    notes.map(({ kind, message }) => `${paint('dim', `note ${kind.padEnd(13)}`)} ${visible(message)}`).join('\n'),
    `${verdict} in ${counted(runs, 'run')} (${(durationMs / 1000).toFixed(1)} s). Repeat with --seed ${seed} --runs ${runs}.`,
  ]
    .filter(Boolean)
    .join('\n\n')
}

function formatFinding({ kind, message, trace, file }: Finding): string {
  return [
    `${paint('red', 'FOUND')} ${paint('bold', kind)}: ${visible(message)}`,
    ...trace.flatMap(formatEntry),
    ...(file ? [`  ${paint('dim', 'saved  ')} ${visible(file)}`] : []),
  ].join('\n')
}
