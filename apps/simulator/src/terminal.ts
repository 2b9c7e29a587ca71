import { styleText } from 'node:util'
import { visible } from '@reins/core'

export type Style = Parameters<typeof styleText>[0]

/** Like `visible`, but line breaks stay. */
export function visibleLines(text: string): string {
  return text.split('\n').map(visible).join('\n')
}

/** Visible text of at most `width` characters. */
export function clip(text: string, width: number): string {
  const characters = [...visible(text.slice(0, 2 * width + 2))]
  return characters.length > width ? `${characters.slice(0, width - 1).join('')}…` : characters.join('')
}

/** Colours text if standard output is a terminal that wants colour. */
export function paint(style: Style, text: string): string {
  return styleText(style, text, { stream: process.stdout })
}

export function print(text = ''): void {
  process.stdout.write(`${text}\n`)
}

/** The escapes are JSON's own, so the output parses to the same value. */
export function printJson(value: unknown): void {
  print(visibleLines(JSON.stringify(value, null, 2)))
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error)
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`
}
