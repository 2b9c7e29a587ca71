import { html } from 'hono/html'
import type { Comparison } from '../replay/compare.ts'
import { failuresOf, headlineOf, subjectOf } from '../replay/comparison-text.ts'
import type { ReplayReport } from '../replay/report.ts'
import type { Place } from '../replay/tally.ts'
import { counted } from '../terminal.ts'
import { type Markup, more, number, section, shown, table, tag } from './markup.ts'
import { MAX_ROWS, type Page } from './page.ts'
import { completeComparison } from './release-1.ts'

const lineOf = ({ file, line }: Place): string => `${file.split(/[/\\]/).at(-1)}:${line}`

function changesSection(report: ReplayReport, against: Comparison): Markup {
  const { names, changeCount, otherChangeCount } = against
  const title = `With ${shown(names.against, 80)}`
  const failures = failuresOf(report, against).map((line) => html`<p class="failure">${shown(line)}</p>`)
  const lead = html`<p>${shown(headlineOf(report, against))}</p>${failures}`
  if (changeCount + otherChangeCount === 0) return section(title, lead)
  const side = ({ verdict, reasons }: Comparison['otherChanges'][number]['from']): Markup =>
    html`${tag(verdict)}${reasons.slice(0, 5).map(({ handler, text }) => html`<p class="faint">${shown(`${handler}: ${text}`)}</p>`)}`
  const shifts = [...against.shifts.map((shift) => ({ ...shift, events: shift.calls })), ...against.otherShifts]
  const totals = shifts
    .toSorted((a, b) => b.events - a.events)
    .slice(0, MAX_ROWS)
    .map((shift) => [
      html`<p>${shown(subjectOf(shift), 100)}</p><p class="faint">${shown(shift.handlers.join(', '))}</p>`,
      tag(shift.from),
      tag(shift.to),
      number(shift.events),
    ])
  const rows = [...against.changes, ...against.otherChanges]
    .slice(0, MAX_ROWS)
    .map((change) => [
      html`<p><b>${shown(subjectOf(change), 100)}</b> ${shown(change.input ?? '', 160)}</p><p class="faint">${shown(lineOf(change))}, message ${change.message}</p>`,
      side(change.from),
      side(change.to),
    ])
  const configs = [shown(names.config, 80), shown(names.against, 80)]
  return section(
    title,
    lead,
    table(['Event and handlers', ...configs, 'Count'], totals),
    more(shifts.length, MAX_ROWS, 'kinds of change'),
    html`<details class="fold"><summary>Each change</summary>${table(['Event', ...configs], rows, 'even')}${more(changeCount + otherChangeCount, rows.length, 'changes')}</details>`,
  )
}

function replayHeadline({ summary, against, handlerErrors }: ReplayReport): string {
  const share = (count: number): string => `${number(count)} of ${number(summary.toolCalls)} calls`
  if (!against) return `${share(summary.deny + summary.guide + summary.confirm)} would be blocked or paused`
  const failures = handlerErrors + against.handlerErrors
  const news = [
    against.changeCount && `${share(against.changeCount)} would get another verdict`,
    against.otherChangeCount && `${counted(against.otherChangeCount, 'event')} would go otherwise`,
    failures && counted(failures, 'handler error'),
  ]
  return news.filter(Boolean).join(', ') || `${share(0)} would get another verdict`
}

export function replayPage(saved: ReplayReport): Page {
  const report = { ...saved, against: saved.against && completeComparison(saved.against) }
  const { summary, against, problems, problemCount, warnings = [], timelines = [] } = report
  const failures = report.handlerErrors + (against?.handlerErrors ?? 0)
  const problemRows = problems.slice(0, MAX_ROWS).map((each) => [shown(lineOf(each)), shown(each.problem)])
  const list = timelines.map((each) => ({
    title: each.trace.find((moment) => moment.type === 'prompt')?.text ?? 'No user message',
    where: `${each.conversation ? `${each.conversation} · ` : ''}${lineOf(each)}`,
    trace: each.trace,
  }))
  return {
    command: 'replay',
    headline: replayHeadline(report),
    totals: [
      { label: 'conversations', count: summary.conversations },
      { label: 'tool calls', count: summary.toolCalls },
      { label: 'proceed', count: summary.proceed, kind: 'done' },
      ...(['deny', 'guide', 'confirm'] as const).map((kind) => ({ label: kind, count: summary[kind], kind })),
      ...(failures ? [{ label: 'handler errors', count: failures, kind: 'error' }] : []),
      ...(problemCount ? [{ label: 'unreadable', count: problemCount, kind: 'error' }] : []),
    ],
    sections: [
      warnings.length > 0 &&
        section('Warnings', ...warnings.map((text) => html`<p class="failure">${shown(text)}</p>`)),
      problemCount > 0 &&
        section(
          'Not judged',
          table(['Place', 'Problem'], problemRows),
          more(problemCount, problemRows.length, 'problems'),
        ),
      against && changesSection(report, against),
    ],
    handlers: [...new Set(report.handlers.map(({ handler }) => handler))],
    tools: report.tools.map(({ tool, calls }) => ({ name: tool, calls })),
    tally: report.tally,
    stories: { heading: 'Conversations', total: report.timelines ? summary.conversations : 0, list },
  }
}
