import { html } from 'hono/html'
import { stringify } from 'yaml'
import { involvedIn } from '../check/format.ts'
import type { CheckReport, Finding } from '../check/report.ts'
import { counted } from '../terminal.ts'
import { more, section, shown, table, tag } from './markup.ts'
import { MAX_ROWS, type Page, type Story } from './page.ts'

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
