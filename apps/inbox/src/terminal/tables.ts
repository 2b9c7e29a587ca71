import { type CallReport, type Trust, visible } from '@reins/core'
import { duration, principalName } from '../shared/describe.ts'
import { summarize } from '../shared/summary.ts'
import { clip } from '../shared/text.ts'

const cell = (text: string | undefined, width: number): string => clip(visible(text ?? '-'), width)

/** A column in which no row has anything is left out. */
function table(head: readonly string[], rows: readonly (readonly string[])[]): string {
  const columns = head
    .map((title, i) => ({ i, width: rows.reduce((most, row) => Math.max(most, row[i]?.length ?? 0), title.length) }))
    .filter(({ i }) => rows.some((row) => row[i] !== '-'))
  const line = (row: readonly string[]): string => columns.map(({ i, width }) => row[i]?.padEnd(width)).join('  ')
  return [head, ...rows].map((row) => line(row).trimEnd()).join('\n')
}

export function callTable(calls: readonly CallReport[], now: number): string {
  const rows = calls
    .map(summarize)
    .map((call) => [
      call.id,
      call.alarm?.toLowerCase() ?? call.outcome,
      duration(now - call.createdAt),
      call.status === 'pending' && call.expiresAt !== undefined ? duration(call.expiresAt - now) : '-',
      cell(call.tool, 32),
      cell(call.by, 20),
      cell(call.reconciledBy, 20),
      cell(call.waitsFor, 48),
      cell(call.preview, 80),
    ])
  return table(['ID', 'STATUS', 'AGE', 'LEFT', 'TOOL', 'BY', 'RECONCILED BY', 'WAITS FOR', 'ARGUMENTS'], rows)
}

export function trustTable(grants: readonly Trust[], now: number): string {
  const rows = grants.map(({ id, grantedAt, expiresAt, tool, by, principal, sessionId }) => [
    id,
    duration(now - grantedAt),
    expiresAt === undefined ? '-' : duration(expiresAt - now),
    cell(tool, 32),
    cell(by, 20),
    cell(principal && principalName(principal), 32),
    cell(sessionId, 80),
  ])
  return table(['ID', 'AGE', 'LEFT', 'TOOL', 'BY', 'FOR', 'SESSION'], rows)
}
