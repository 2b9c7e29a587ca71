import { html } from 'hono/html'
import type { Failure } from '../scenario/expectations.ts'
import type { ScenarioResult } from '../scenario/play.ts'
import type { RunReport } from '../scenario/run.ts'
import { counted } from '../terminal.ts'
import { Grid } from './grid.ts'
import { type Markup, shown, tag } from './markup.ts'
import type { Page, Story } from './page.ts'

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
