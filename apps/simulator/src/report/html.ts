import { createHash } from 'node:crypto'
import { html, raw } from 'hono/html'
import type { CheckReport, TallyCell } from '../check/report.ts'
import type { ReplayReport } from '../replay/report.ts'
import type { RunReport } from '../scenario/run.ts'
import { checkPage } from './check-page.ts'
import { type Markup, more, number, section, shown, table, tag } from './markup.ts'
import type { Page, Story } from './page.ts'
import { replayPage } from './replay-page.ts'
import { runPage } from './run-page.ts'
import { ACTIONS, STYLE } from './style.ts'
import { timeline } from './timeline.ts'

const MAX_TOOLS = 200
const MAX_STORY_BYTES = 5_000_000

/**
 * The report of `runScenarios`, `checkHandlers` or `replay` as one page, which has no script and loads nothing. It
 * keeps 400 steps of a timeline, 100 messages of a conversation, 200 rows of a table and the start of long text,
 * preferring failures and places where a handler acted. Scenarios and checks count every pass of a handler, while
 * `replay` counts the verdicts that won.
 */
export function formatHtml(report: RunReport | CheckReport | ReplayReport): string {
  const page = 'findings' in report ? checkPage(report) : 'scenarios' in report ? runPage(report) : replayPage(report)
  const styleHash = createHash('sha256').update(STYLE).digest('base64')
  const totals = page.totals.map(
    ({ label, count, kind }) =>
      html`<li class="${count > 0 && kind}"><b>${number(count)}</b> ${count === 1 ? label.replace(/s$/, '') : label}</li>`,
  )
  const parts = [...page.sections, grid(page)]
  return String(html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'sha256-${styleHash}'; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${page.headline} · reins-sim ${page.command}</title>
<style>${raw(STYLE)}</style>
</head>
<body><main>
<header><p class="faint code">reins-sim ${page.command}</p><h1>${page.headline}</h1><ul class="totals">${totals}</ul></header>
${page.command === 'check' ? [stories(page), parts] : [parts, stories(page)]}
</main></body>
</html>
`)
}

function grid({ tools, handlers, tally }: Page): Markup | false {
  const byTool = Map.groupBy(tally, ({ tool }) => tool)
  const acted = (tool: string): boolean =>
    byTool.get(tool)?.some(({ verdicts }) => ACTIONS.some((action) => verdicts[action])) === true
  const cells = (tool: string | undefined): Markup[] =>
    handlers.map((name) => cell(byTool.get(tool)?.find(({ handler }) => handler === name)?.verdicts))
  const rows = tools
    .toSorted((a, b) => Number(acted(b.name)) - Number(acted(a.name)) || b.calls - a.calls)
    .slice(0, MAX_TOOLS)
    .map(({ name, calls }): unknown[] => [shown(name, 80), number(calls), ...cells(name)])
  if (byTool.has(undefined))
    rows.push([html`<span class="faint">user and model messages</span>`, '', ...cells(undefined)])
  const header = ['Tool', 'Calls', ...handlers.map((name) => shown(name, 80))]
  return (
    rows.length > 0 && section('Tools by handler', table(header, rows, 'grid'), more(tools.length, MAX_TOOLS, 'tools'))
  )
}

function cell(verdicts: TallyCell['verdicts'] = {}): Markup {
  const tags = [...ACTIONS, 'proceed' as const].flatMap((action) =>
    verdicts[action] ? html`${tag(action, `${number(verdicts[action])} ${action}`)} ` : [],
  )
  return tags.length > 0 ? html`${tags}` : html`<span class="faint">·</span>`
}

function actionsIn({ trace }: Story): Map<string, number> {
  const counts = new Map<string, number>()
  for (const moment of trace) {
    if (moment.type !== 'judgement') continue
    const actions = new Set<string>(moment.verdicts.map(({ action }) => action))
    actions.delete('proceed')
    // A verdict that was outranked had no effect.
    if (actions.has('deny')) actions.delete('guide')
    if (actions.has('deny') || actions.has('guide')) actions.delete('confirm')
    if (moment.against) actions.add('changed')
    for (const action of actions) {
      counts.set(action, (counts.get(action) ?? 0) + 1)
    }
  }
  return counts
}

function stories({ command, stories: { heading, total, list } }: Page): Markup | false {
  const rendered: Markup[] = []
  const present = new Set<string>()
  let bytes = 0
  for (const story of list) {
    const counts = [...actionsIn(story)]
    const tags = counts.map(([action, count]) => tag(action, `${count} ${action}`))
    const markup = html`<details class="story" data-has="${counts.map(([action]) => action).join(' ')}"${story.open && ' open'}><summary>${story.status}<span class="title">${shown(story.title, 200)}</span>${tags}<span class="faint where">${shown(story.where ?? '', 200)}</span></summary>${story.lead}${timeline(story.trace, command === 'replay')}</details>\n`
    const size = Buffer.byteLength(String(markup))
    if (bytes + size > MAX_STORY_BYTES && rendered.length > 0) break
    bytes += size
    rendered.push(markup)
    for (const [action] of counts) present.add(action)
  }
  const choices = ['all', ...[...ACTIONS, 'changed'].filter((action) => present.has(action))].map(
    (value) =>
      html`<label><input type="radio" name="show" value="${value}"${value === 'all' && ' checked'}>${value}</label>`,
  )
  const filter =
    rendered.length > 1 &&
    present.size > 0 &&
    html`<div class="filter" role="radiogroup" aria-label="Show">${choices}</div>`
  return (
    total > 0 &&
    section(
      heading,
      filter,
      more(total, rendered.length, heading.toLowerCase()),
      html`<div class="stories">${rendered}</div>`,
    )
  )
}
