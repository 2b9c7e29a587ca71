// What can be known about a word of a command before the shell has expanded it.
import type { CommandArgument, WordPart } from 'unbash'

export interface Arg {
  /** As it was written. */
  readonly text: string
  /** Without quotes. Expansions stay as they were written. */
  readonly value: string
  /** Whether the program receives exactly `value`. */
  readonly known: boolean
  /** What each word that it expands to starts with. */
  readonly start: string
  /** Whether it expands to exactly one word. */
  readonly single: boolean
}

export const literal = (value: string, text = value): Arg => ({ text, value, known: true, start: value, single: true })

/** Any number of words, of which nothing is known. */
export const anyWords = (text: string, value = text): Arg => ({ text, value, known: false, start: '', single: false })

export const mayBe = (arg: Arg, word: string): boolean => (arg.known ? arg.value === word : word.startsWith(arg.start))

export const mayBeOption = ({ known, start }: Arg): boolean => (known ? /^-./s.test(start) : /^(?:-|$)/.test(start))

/** Text from the model, for a message: on one line, and short. */
export const quote = (text: string): string => JSON.stringify(text.length > 120 ? `${text.slice(0, 120)}...` : text)

/** The program's name without its folder, in the case-blind way that macOS and Windows find it. */
export const baseName = ({ value }: Arg): string => value.slice(value.lastIndexOf('/') + 1).toLowerCase()

/** The name of a program that is found on PATH or in a system folder. `./ls` could be anything. */
export function systemName({ known, value }: Arg): string | undefined {
  return known ? /^(?:\/usr\/bin\/|\/bin\/)?([^/]+)$/.exec(value)?.[1] : undefined
}

function partsOf(part: WordPart): Arg[] {
  const unknown = anyWords(part.text)
  switch (part.type) {
    case 'Literal':
    case 'SingleQuoted':
    case 'AnsiCQuoted':
      return [literal(part.value)]
    case 'DoubleQuoted':
    case 'LocaleString':
      return part.parts.map((inner) => {
        if (inner.type === 'Literal') return literal(inner.value)
        // "$@" and "${list[@]}" are many words even in quotes.
        const many = inner.type !== 'CommandExpansion' && inner.text.includes('@')
        return { ...anyWords(inner.text), single: !many }
      })
    case 'ProcessSubstitution':
      return [{ ...unknown, start: '/dev/fd/', single: true }]
    default:
      return [unknown]
  }
}

/** These repeat the text before them in each of their words. The result of `$x` is cut into words anywhere. */
const keepsStart = ({ type }: WordPart): boolean => type === 'Glob' || type === 'BraceExpansion'

export function readWord(word: CommandArgument): Arg {
  if (word.type === 'Assignment') return { ...anyWords(word.text), start: word.name }
  const { text, value, parts = [] } = word
  // `~+` and `~name` are folders that the line itself can choose.
  if (/^~[^/]/.test(text)) return anyWords(text, value)
  const pieces = parts.flatMap(partsOf)
  const firstUnknown = pieces.findIndex(({ known }) => !known)
  if (firstUnknown < 0) return literal(value, text)
  const splits = parts.some((part) => !keepsStart(part) && partsOf(part).some(({ single }) => !single))
  const starts = splits ? [] : pieces.slice(0, firstUnknown + 1).map(({ start }) => start)
  return { text, value, known: false, start: starts.join(''), single: pieces.every(({ single }) => single) }
}
