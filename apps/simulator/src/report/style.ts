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
pre, .code { white-space: pre-wrap }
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
.grid tbody th { white-space: nowrap }
.grid tr > :nth-child(2) { text-align: right; font-variant-numeric: tabular-nums }
.grid tr > :nth-child(n + 3) { border-left: 1px solid var(--line); text-align: center }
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
@media (max-width: 640px) {
  .story > summary { flex-wrap: wrap }
  .title { flex-basis: 70% }
  .where { max-width: 100% }
}
`
