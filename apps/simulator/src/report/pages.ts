import { html } from 'hono/html'
import { stringify } from 'yaml'
import { involvedIn } from '../check/format.ts'
import type { CheckReport, Finding } from '../check/report.ts'
import type { Comparison } from '../replay/compare.ts'
import { failuresOf, headlineOf, subjectOf } from '../replay/comparison-text.ts'
import type { ReplayReport } from '../replay/report.ts'
import type { Place } from '../replay/tally.ts'
import type { Failure } from '../scenario/expectations.ts'
import type { ScenarioResult } from '../scenario/play.ts'
import type { RunReport } from '../scenario/run.ts'
import { counted } from '../terminal.ts'
import { Grid } from './grid.ts'
import { type Markup, more, number, section, shown, table, tag } from './markup.ts'
import type { Page, Story } from './page.ts'
import { completeComparison } from './release-1.ts'

const MAX_ROWS = 200

function failure({ where, message, expected, actual }: Failure): Markup {
  return html`<div class="failure"><p><b>${shown(message)}</b> <span class="faint">${shown(where)}</span></p><dl><dt>Expected</dt><dd class="code">${shown(expected, 2000)}</dd><dt>Actual</dt><dd class="code">${shown(actual, 2000)}</dd></dl></div>`
}

function scenarioStory({ name, host, where, passed, failures, trace }: ScenarioResult): Story {
  return {
    title: host === 'bedrock' ? name : `${name} on ${host}`,
    where,
    status: passed ? tag('done', 'pass') : tag('failed', 'fail'),
    lead: html`${failures.slice(0, 20).map(failure)}`,
    open: !passed,
    trace,
  }
}

export function runPage({ summary, scenarios }: RunReport): Page {
  const grid = new Grid()
  const handlers = new Set<string>()
  const calls = new Map<string, number>()
  for (const entry of scenarios.flatMap(({ trace }) => trace)) {
    if (entry.type === 'model')
      for (const { name } of entry.reply.calls ?? []) calls.set(name, (calls.get(name) ?? 0) + 1)
    if (entry.type !== 'judgement') continue
    for (const { handler, action } of entry.verdicts) {
      handlers.add(handler)
      grid.count(entry.tool, handler, action)
    }
    for (const handler of entry.result?.skipped ?? []) handlers.add(handler)
  }
  const failedFirst = scenarios.toSorted((a, b) => Number(a.passed) - Number(b.passed))
  return {
    command: 'run',
    headline: `${summary.failed || summary.passed} of ${counted(summary.scenarios, 'scenario')} ${summary.failed ? 'failed' : 'passed'}`,
    totals: [
      { label: 'passed', count: summary.passed, kind: 'done' },
      { label: 'failed', count: summary.failed, kind: 'failed' },
      { label: 'tool calls', count: [...calls.values()].reduce((sum, count) => sum + count, 0) },
      { label: 'ran', count: scenarios.reduce((sum, { ran }) => sum + ran.length, 0) },
    ],
    sections: [],
    handlers: [...handlers],
    tools: [...calls].map(([name, calls]) => ({ name, calls })),
    tally: grid.cells,
    stories: { heading: 'Scenarios', total: scenarios.length, list: failedFirst.map(scenarioStory) },
  }
}

function findingStory(finding: Finding): Story {
  const { kind, handler, invariant, message, scenario, trace, file } = finding
  const involved = involvedIn(finding).map((line) => html`<p class="involved">${shown(line)}</p>`)
  const source = shown(stringify(scenario), 20_000)
  return {
    title: invariant ?? handler ?? kind,
    where: file,
    status: tag('failed', kind),
    lead: html`<div class="failure"><p>${shown(message, 2000)}</p>${involved}<details><summary>As a scenario</summary><pre class="code">${source}</pre></details></div>`,
    open: true,
    trace,
  }
}

export function checkPage({ findings, notes, runs, seed, handlers, tools, tally }: CheckReport): Page {
  const noteRows = notes.slice(0, MAX_ROWS).map(({ kind, message }) => [tag('skipped', kind), shown(message)])
  return {
    command: 'check',
    headline: `${findings.length ? counted(findings.length, 'finding') : 'No findings'} with seed ${seed}`,
    totals: [
      { label: 'findings', count: findings.length, kind: 'failed' },
      { label: 'notes', count: notes.length },
      { label: 'runs', count: runs },
      { label: 'tool calls', count: tools.reduce((sum, { calls }) => sum + calls, 0) },
      { label: 'ran', count: tools.reduce((sum, { ran }) => sum + ran, 0) },
    ],
    sections: [
      notes.length > 0 && section('Notes', table(['Kind', 'Note'], noteRows), more(notes.length, MAX_ROWS, 'notes')),
    ],
    handlers,
    tools,
    tally,
    stories: { heading: 'Findings', total: findings.length, list: findings.map(findingStory) },
  }
}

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
