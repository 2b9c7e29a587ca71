// History as CSV, a row for each call.
import { type CallReport, type Gate, type Viewer, visible } from '@reins/core'
import { stringify } from 'csv-stringify/sync'
import { type Filter, pages } from './approvals.ts'
import { piecesOf } from './shared/characters.ts'
import { principalName, resultText, voter } from './shared/describe.ts'
import { plain } from './shared/phrase.ts'
import { lastAnswer, tell } from './shared/story.ts'
import { clip } from './shared/text.ts'

/** Excel holds 32,767 characters in a cell, and spills the rest into rows of its own. */
const MAX_CELL = 32_000
const FORMULA = /^\s*[=+\-@＝＋－＠]|^[\t\r\n]/
/** A spreadsheet reads these as numbers, dates, times or truth values, and writes them its own way. A short whole number survives. */
const CONVERTED = [
  /^(?![1-9]\d{0,10}$)[($€£]?\.?\d[\d.,:/%e+ -]*(\)|[ap]m)?$/i,
  /^(?=.*\d)(\d+[ -])?(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}([ ,-]*\d[\d ,]*)?$/i,
  /^(true|false)$/i,
]

const time = (ms: number | undefined): string | undefined => (ms === undefined ? undefined : new Date(ms).toISOString())

function timelineText(report: CallReport): string {
  const lines = report.timeline.flatMap((step) => {
    const told = tell(step, report)
    return [`${time(step.at)} ${plain(told.headline)}`, ...told.lines.map((line) => `  ${plain(line)}`)]
  })
  // A line break in someone's text must not start a step of its own.
  return lines.map((line) => line.replace(/\r?\n/g, '\\n')).join('\n')
}

const COLUMNS: Readonly<Record<string, (report: CallReport) => string | undefined>> = {
  id: ({ approval }) => approval.id,
  tool: ({ approval }) => approval.toolUse.name,
  outcome: ({ outcome }) => outcome,
  requester: ({ approval: { principal } }) => principal && principalName(principal),
  session: ({ approval }) => approval.sessionId,
  proposed_at: ({ approval }) => time(approval.createdAt),
  decided_by: (report) => lastAnswer(report)?.by,
  decided_at: (report) => time(lastAnswer(report)?.at),
  reason: (report) => lastAnswer(report)?.reason,
  votes: ({ approval }) => approval.votes?.map(voter).join('; '),
  reconciled_by: ({ approval }) => approval.reconciled?.by,
  ended_at: ({ timeline }) => time(timeline.find(({ type }) => type === 'ended')?.at),
  arguments: ({ approval }) => JSON.stringify(approval.toolUse.input),
  result: ({ result, approval }) => (result ? resultText(result) : approval.message),
  timeline: timelineText,
  digest: ({ approval }) => approval.digest,
}

function cell(text = ''): string {
  const pieces = piecesOf(clip(text, MAX_CELL))
  const shown = pieces.map((piece) => (piece.kind === 'unseen' ? visible(piece.text) : piece.text)).join('')
  const fitted = shown.length < MAX_CELL ? shown : `${clip(shown, MAX_CELL)} (cut short here; the inbox has all of it)`
  return FORMULA.test(fitted) || CONVERTED.some((form) => form.test(fitted)) ? `'${fitted}` : fitted
}

const rows = (cells: string[][]): string => stringify(cells, { quoted: true, record_delimiter: 'windows' })

/** Without a byte-order mark, Excel would not read it as UTF-8. */
export async function* historyCsv(gate: Gate, filter: Filter, viewer: Viewer | undefined): AsyncGenerator<string> {
  let head = `\ufeff${rows([Object.keys(COLUMNS)])}`
  for await (const { calls } of pages(gate, filter, viewer, 200)) {
    yield head + rows(calls.map((report) => Object.values(COLUMNS).map((read) => cell(read(report)))))
    head = ''
  }
}
