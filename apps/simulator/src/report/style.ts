/** All that a handler can do but proceed. Each is a class, and a choice in the filter. */
export const ACTIONS = ['deny', 'guide', 'confirm', 'interrupt', 'transform', 'error'] as const

const filters = [...ACTIONS, 'changed'].map(
  (kind) => `main:has([value=${kind}]:checked) .story:not([data-has~=${kind}])`,
)

export const STYLE = `
:root {
  color-scheme: light dark;
  --page: light-dark(#f6f6f3, #121514);
  --card: light-dark(#fff, #1a1e1d);
  --line: light-dark(#e1e2dc, #2d3432);
  --faint: light-dark(#5f6864, #9aa5a0);
  font: 14px / 1.5 system-ui, sans-serif;
  color: light-dark(#1b211f, #e8ecea);
  background: var(--page);
}
* { box-sizing: border-box; margin: 0; min-width: 0 }
main { max-width: 1120px; margin: auto; padding: 32px 20px 64px }
h1 { font-size: 26px; font-weight: 650; letter-spacing: -0.015em }
h2 { margin: 32px 0 10px; font-size: 16px }
ul, ol { padding: 0; list-style: none }
p, dd, dt, pre, tbody th { overflow-wrap: anywhere }
p, dd, pre, .code, td > div { white-space: pre-wrap }
h1, .gate > summary { overflow-wrap: anywhere }
td > div { overflow-wrap: break-word }
section > p, .fold { margin: 8px 0 }
summary, label { cursor: pointer }
.faint { color: var(--faint) }
.code, tbody th { font: 12.5px / 1.7 ui-monospace, Menlo, Consolas, "DejaVu Sans Mono", monospace }
b.code { font-weight: 700 }

:where(.tag, .timeline > li, .totals li) { --tone: var(--faint) }
:is(.done, .finished, ins) { --tone: light-dark(#17694f, #6fd3ad) }
:is(.deny, .error, .blocked, .failed, .failure, del) { --tone: light-dark(#b02a22, #ff9c92) }
:is(.guide, .retry) { --tone: light-dark(#815200, #f0c069) }
:is(.confirm, .interrupt, .paused, .waits) { --tone: light-dark(#6b3fb0, #c7a9fa) }
:is(.transform, .changed) { --tone: light-dark(#23579f, #93bcf7) }
.tag, ins, del { padding: 1px 8px; border-radius: 5px; color: var(--tone); background: color-mix(in srgb, var(--tone) 12%, var(--card)) }
.tag { display: inline-block; flex: none; font: 600 12px / 1.5 system-ui, sans-serif; white-space: nowrap }
.tag.proceed { background: none; font-weight: 400 }
.tag.skipped { background: none; font-weight: 400; outline: 1px dashed var(--faint); outline-offset: -1px }
ins { text-decoration: none }
ins::before { content: "→ " }

.totals li, .table, .stories { border: 1px solid var(--line); border-radius: 10px; background: var(--card) }
.totals { display: grid; grid-template-columns: repeat(auto-fit, minmax(110px, 1fr)); gap: 10px; margin-top: 18px }
.totals li { padding: 10px 14px; color: var(--faint) }
.totals b { display: block; font-size: 24px; color: var(--tone) }
.totals [class=""] b { color: CanvasText }

.table { overflow-x: auto }
table { width: 100%; border-collapse: collapse }
th, td { padding: 7px 14px; text-align: left; vertical-align: baseline }
thead th { font-size: 12.5px; color: var(--faint); white-space: nowrap }
tbody tr { border-top: 1px solid var(--line) }
tbody th { min-width: 150px }
@media (width > 640px) {
  .grid tbody th { white-space: nowrap }
  .grid tr > :nth-child(2) { text-align: right; font-variant-numeric: tabular-nums }
  .grid tr > :nth-child(n + 3) { border-left: 1px solid var(--line); text-align: center }
}
.even { margin-top: 8px }
.even table { table-layout: fixed }

.filter { display: flex; flex-wrap: wrap; gap: 4px 16px; margin-bottom: 10px }
.filter input { margin-right: 5px; vertical-align: -2px }
${filters.join(',\n')} { display: none }
.stories { overflow: hidden }
.story { margin-top: -1px; border-top: 1px solid var(--line) }
.story > summary { display: flex; gap: 4px 8px; align-items: baseline; padding: 9px 14px; outline-offset: -2px }
.story > summary::before { content: "▸"; flex: none; color: var(--faint) }
.story[open] > summary::before { content: "▾" }
.story > summary:hover, .story[open] > summary { background: color-mix(in srgb, var(--line) 40%, var(--card)) }
.title, .where { overflow: hidden; text-overflow: ellipsis; white-space: nowrap }
.title { flex: 1 1 200px; font-weight: 500 }
.where { max-width: 40%; font-size: 12px }
.story > p { padding: 0 14px 14px }
.failure { margin: 12px 14px; padding: 8px 12px; border-left: 3px solid var(--tone); background: color-mix(in srgb, var(--tone) 8%, var(--card)) }

.timeline { padding: 12px 14px }
.timeline > li { display: grid; grid-template-columns: 64px 1fr }
.timeline > li > div { position: relative; padding: 5px 0 5px 16px; border-left: 2px solid var(--line) }
.timeline > li > div::before { content: ""; position: absolute; top: 12px; left: -5px; width: 8px; height: 8px; border-radius: 50%; background: var(--tone) }
.who { padding: 6px 14px 0 0; text-align: right; font-size: 12px; color: var(--faint) }
.user p { width: fit-content; margin: -2px 0; padding: 2px 10px; border-radius: 8px; background: color-mix(in srgb, var(--line) 60%, var(--card)) }
.gate[open] { padding: 8px 12px; border: 1px solid color-mix(in srgb, var(--tone) 40%, var(--card)); border-radius: 8px }
.gate > summary .tag, dd > .tag { margin: 0 4px }
.gate > p { margin-top: 4px }
dl { display: grid; grid-template-columns: fit-content(35%) 1fr; gap: 2px 14px; align-items: baseline; margin-top: 6px }
.involved { margin-top: 4px }
.result + .result { margin-top: 4px }

@media (max-width: 640px) {
  main { padding: 20px 10px 40px }
  h1 { font-size: 21px; line-height: 1.25 }
  .totals { grid-template-columns: repeat(auto-fit, minmax(100px, 1fr)); gap: 6px }
  .totals li { padding: 6px 10px; font-size: 12.5px }
  .totals b { font-size: 20px }

  /* A row becomes a card. The header stays for screen readers. */
  table, tbody, tbody tr, tbody th { display: block }
  thead { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%) }
  tbody tr { padding: 8px 12px }
  tbody tr:first-child { border-top: 0 }
  th, td { padding: 2px 0 }
  tbody th { font-weight: 700 }
  td { display: flex; flex-wrap: wrap; gap: 0 10px; align-items: baseline }
  td > div { overflow-wrap: anywhere }
  td::before { content: attr(data-title); min-width: 30%; max-width: 100%; overflow-wrap: anywhere; font-size: 12.5px; color: var(--faint) }
  td:has(> div:empty), .grid td:nth-child(n + 3):not(:has(.tag:not(.proceed))) { display: none }
  .table:not(.grid) tr:not(:has(td + td)) td::before { display: none }

  .filter label { padding: 6px 0 }
  .story > summary { flex-wrap: wrap; padding: 10px }
  .title { flex-basis: 60%; display: -webkit-box; -webkit-box-orient: vertical; -webkit-line-clamp: 3; white-space: normal; overflow-wrap: anywhere }
  .where { flex-basis: 100%; max-width: 100%; white-space: normal; overflow-wrap: anywhere }
  .failure { margin: 10px }

  /* Labels go above their text, which gets the whole width. */
  .timeline { padding: 8px 10px 8px 12px }
  .timeline > li { display: block }
  .who { display: block; padding: 6px 0 0 12px; border-left: 2px solid var(--line); text-align: left }
  .timeline > li > div { padding: 2px 0 4px 12px }
  .timeline > li > div::before { top: -13px }
  .gate[open] { padding: 6px 8px }
  dl { display: block; font-size: 13px }
  dt { float: left; clear: left; margin-right: 4px }
  dd { min-height: 21px; margin-bottom: 4px }
  .failure dt { float: none }
}
`
