// Text from a model, a tool or a person, in a form that Slack shows and does not act on.
import { visible } from '@reins/core'

/** The most characters that Slack takes in one section. */
export const SECTION_CHARS = 3000

const ENTITIES: Readonly<Record<string, string>> = { '&': '&amp;', '<': '&lt;', '>': '&gt;' }

/**
 * One line that mentions nobody. Slack's apps link addresses even in plain text, and a run of spaces could push words
 * to the start of a line, so both get JSON's escapes, with which a line of JSON keeps its value.
 */
export function inert(text: string): string {
  return visible(text)
    .replace(/(?<= ) /g, '\\u0020')
    .replaceAll('://', ':\\/\\/')
    .replace(/(?<=www)\./gi, '\\u002e')
    .replace(/[&<>]/g, (character) => ENTITIES[character] ?? character)
}

/** A label and then JSON: indented if that fits a section, and otherwise on one line. */
export function labelledJson(label: string, value: unknown): string {
  const lines = JSON.stringify(value, null, 2).split('\n')
  const indented = [label, ...lines.map((line) => line.replace(/[^ ].*/s, inert))].join('\n')
  return indented.length <= SECTION_CHARS ? indented : `${label}\n${inert(JSON.stringify(value))}`
}

const CUT = ' [cut]'

export function clip(text: string, chars: number): string {
  if (text.length <= chars) return text
  // Neither half an entity nor half a surrogate pair may be left.
  return text.slice(0, chars - CUT.length).replace(/&\w*$|\p{Cs}$/u, '') + CUT
}

export const plainText = (text: string) => ({ type: 'plain_text', text, emoji: false }) as const

export const section = (text: string) => ({ type: 'section', text: plainText(clip(text, SECTION_CHARS)) }) as const
