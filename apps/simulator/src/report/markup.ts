import { html } from 'hono/html'
import { clip } from '../terminal.ts'

/** `html` escapes whatever is put into it, other than its own results. */
export type Markup = ReturnType<typeof html>

/** Text from a user, model or tool: cut short, with unseen characters spelt out. Line breaks and tabs stay. */
export function shown(value: unknown, width = 600): string {
  const text = typeof value === 'string' ? value : (JSON.stringify(value) ?? '')
  const start = text.slice(0, width).replaceAll('\r\n', '\n')
  return start.replace(/[^\n\t]+/g, (part) => clip(part, width)) + (text.length > width ? '…' : '')
}

/** Like `shown`. In JSON a line also ends after each `\n`, so that the body of an email can be read. */
export function shownJson(value: unknown, width?: number): string {
  const text = shown(value, width)
  return /^[[{"]/.test(text) ? text.replace(/\\./g, (sequence) => (sequence === '\\n' ? '\\n\n' : sequence)) : text
}

export const number = (count: number): string => count.toLocaleString('en')

/** `kind` picks the colour. */
export const tag = (kind: string, label: string = kind): Markup => html`<span class="tag ${kind}">${label}</span>`

export const section = (title: string, ...body: (Markup | false | undefined)[]): Markup =>
  html`<section><h2>${title}</h2>${body}</section>`

export function more(total: number, listed: number, what: string): Markup | false {
  return total > listed && html`<p class="faint">${number(listed)} of ${number(total)} ${what} are shown.</p>`
}

export function table(header: readonly string[], rows: readonly (readonly unknown[])[], style = ''): Markup {
  // On a phone a row is a card, in which each cell shows its column's title.
  const cell = (value: unknown, i: number): Markup => html`<td data-title="${header[i + 1]}"><div>${value}</div></td>`
  const body = rows.map(([name, ...cells]) => html`<tr><th scope="row">${name}</th>${cells.map(cell)}</tr>`)
  const head = header.map((title) => html`<th scope="col">${title}</th>`)
  return html`<div class="table ${style}" tabindex="0"><table><thead><tr>${head}</tr></thead><tbody>${body}</tbody></table></div>`
}
