// To a server in Python, Rust or .NET, `\w`, `\d` and `\b` know the letters and digits of every script.
import { asDraft2020 } from '@reins/adapters/internal/schema'
import { isMap, isPattern } from './schema-faults.ts'

const LETTERS = '\\p{L}\\p{M}\\p{N}\\p{Pc}'
const WORD = `[${LETTERS}]`
const IN_CLASS: Readonly<Record<string, string>> = { '\\w': LETTERS, '\\d': '\\p{Nd}', '\\D': '\\P{Nd}' }
const ALONE: Readonly<Record<string, string>> = {
  ...IN_CLASS,
  '\\w': WORD,
  '\\W': `[^${LETTERS}]`,
  '\\b': `(?:(?<=${WORD})(?!${WORD})|(?<!${WORD})(?=${WORD}))`,
  '\\B': `(?:(?<=${WORD})(?=${WORD})|(?<!${WORD})(?!${WORD}))`,
}

function widenClass(text: string): string {
  const widened = text.replace(/\\./gs, (set) => IN_CLASS[set] ?? set)
  const others = widened.replace(/\\./gs, (set) => (set === '\\W' ? '' : set))
  // A class cannot hold a negated one, so `[^\W\d]` becomes a letter that is also `[^\d]`.
  return text.startsWith('[^') && others !== widened ? `(?:(?=${others})${WORD})` : widened
}

function widen(pattern: string): string {
  // Widening must not turn a pattern that cannot be read into one that can.
  if (!isPattern(pattern)) return pattern
  return pattern.replace(/\[(?:\\.|[^\]\\])*\]|\\./gs, (token) =>
    token[0] === '[' ? widenClass(token) : (ALONE[token] ?? token),
  )
}

/** A copy of the schema whose patterns match as such a server's do. */
export function forEveryScript(schema: object): object {
  const revise = (keywords: Record<string, unknown>): void => {
    const { pattern, patternProperties: byPattern } = keywords
    if (typeof pattern === 'string') keywords.pattern = widen(pattern)
    if (isMap(byPattern))
      keywords.patternProperties = Object.fromEntries(
        Object.entries(byPattern).map(([key, part]) => [widen(key), part]),
      )
  }
  return asDraft2020(schema, { formats: true, revise })
}
