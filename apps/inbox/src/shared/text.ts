// Like all in this folder, it is shared with the page, so it imports nothing from Node.
import { type Json, visible } from '@reins/core'

export const prettyJson = (value: unknown): string => JSON.stringify(value, null, 2).split('\n').map(visible).join('\n')

/** Throws on a number that would not arrive as it was typed, such as a 19-digit id. */
export function parseJson(text: string): Json {
  return JSON.parse(text, (_, value, { source = '' }: { source?: string } = {}) => {
    if (typeof value !== 'number' || Number.isSafeInteger(value)) return value
    if (Number.isFinite(value) && (!/^-?\d+$/.test(source) || source === String(value))) return value
    throw new RangeError(`The number ${clip(source, 40)} would become ${value}. Write it as a string`)
  })
}

export const clip = (text: string, length: number): string =>
  text.length > length ? `${text.slice(0, length - 1).replace(/\p{Cs}$/u, '')}…` : text
