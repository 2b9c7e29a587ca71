import { html } from 'hono/html'
import { stringify } from 'yaml'
import { involvedIn } from '../check/format.ts'
import type { CheckReport, Finding } from '../check/report.ts'
import type { Comparison } from '../replay/compare.ts'
import type { ReplayReport } from '../replay/report.ts'
import type { Place } from '../replay/tally.ts'
import type { Failure } from '../scenario/expectations.ts'
import type { ScenarioResult } from '../scenario/play.ts'
import type { RunReport } from '../scenario/run.ts'
import { counted } from '../terminal.ts'
import { Grid } from './grid.ts'
import { type Markup, more, number, section, shown, table, tag } from './markup.ts'
import type { Page, Story } from './page.ts'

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

function changesSection({ changeCount, shifts, changes }: Comparison): Markup {
  if (changeCount === 0) return section('With the other config', html`<p>No verdict would change.</p>`)
  const side = ({ verdict, reasons }: Comparison['changes'][number]['from']): Markup =>
    html`${tag(verdict)}${reasons.slice(0, 5).map(({ handler, text }) => html`<p class="faint">${shown(`${handler}: ${text}`)}</p>`)}`
  const totals = shifts
    .toSorted((a, b) => b.calls - a.calls)
    .slice(0, MAX_ROWS)
    .map(({ tool, from, to, calls }) => [shown(tool, 80), tag(from), tag(to), number(calls)])
  const rows = changes
    .slice(0, MAX_ROWS)
    .map((change) => [
      html`<p><b>${shown(change.tool, 80)}</b> ${shown(change.input, 160)}</p><p class="faint">${shown(lineOf(change))}, message ${change.message}</p>`,
      side(change.from),
      side(change.to),
    ])
  return section(
    'With the other config',
    table(['Tool', 'Now', 'Other config', 'Calls'], totals),
    more(shifts.length, MAX_ROWS, 'kinds of change'),
    html`<details class="fold"><summary>Each call</summary>${table(['Call', 'Now', 'Other config'], rows, 'even')}${more(changeCount, rows.length, 'calls')}</details>`,
  )
}

export function replayPage(report: ReplayReport): Page {
  const { summary, against, problems, problemCount, timelines = [] } = report
  const failures = report.handlerErrors + (against?.handlerErrors ?? 0)
  const stopped = summary.deny + summary.guide + summary.confirm
  const problemRows = problems.slice(0, MAX_ROWS).map((each) => [shown(lineOf(each)), shown(each.problem)])
  const list = timelines.map((each) => ({
    title: each.trace.find((moment) => moment.type === 'prompt')?.text ?? 'No user message',
    where: `${each.conversation ? `${each.conversation} · ` : ''}${lineOf(each)}`,
    trace: each.trace,
  }))
  const [count, effect] = against ? [against.changeCount, 'get another verdict'] : [stopped, 'be blocked or paused']
  return {
    command: 'replay',
    headline: `${number(count)} of ${number(summary.toolCalls)} calls would ${effect}`,
    totals: [
      { label: 'conversations', count: summary.conversations },
      { label: 'tool calls', count: summary.toolCalls },
      { label: 'proceed', count: summary.proceed, kind: 'done' },
      ...(['deny', 'guide', 'confirm'] as const).map((kind) => ({ label: kind, count: summary[kind], kind })),
      ...(failures ? [{ label: 'handler errors', count: failures, kind: 'error' }] : []),
      ...(problemCount ? [{ label: 'unreadable', count: problemCount, kind: 'error' }] : []),
    ],
    sections: [
      problemCount > 0 &&
        section(
          'Not judged',
          table(['Place', 'Problem'], problemRows),
          more(problemCount, problemRows.length, 'problems'),
        ),
      against && changesSection(against),
    ],
    handlers: [...new Set(report.handlers.map(({ handler }) => handler))],
    tools: report.tools.map(({ tool, calls }) => ({ name: tool, calls })),
    tally: report.tally,
    stories: { heading: 'Conversations', total: report.timelines ? summary.conversations : 0, list },
  }
}
