import { createContext, type ReactNode, use, useMemo, useState } from 'react'
import { codePoint, hasRightToLeft, isMostlyRightToLeft, type Piece, piecesOf } from '../src/shared/characters.ts'
import type { Phrase } from '../src/shared/phrase.ts'
import { clip } from '../src/shared/text.ts'
import { placesOf } from '../src/shared/words.ts'

const STEP = 4000

/** The words to mark. */
export const Searched = createContext<readonly string[]>([])

function marked(text: string, words: readonly string[]): ReactNode[] {
  const places = words.flatMap((word) => placesOf(word, text)).sort(([a], [b]) => a - b)
  const parts: ReactNode[] = []
  let done = 0
  for (const [start, end] of places) {
    if (end <= done) continue
    parts.push(text.slice(done, start), <mark key={end}>{text.slice(Math.max(start, done), end)}</mark>)
    done = end
  }
  return [...parts, text.slice(done)]
}

function Badge({ kind, text }: Piece): ReactNode {
  const names = [...text].map((character) => (character === '\r' ? 'CR' : codePoint(character)))
  const short = names.length > 3 ? `${names[0]} and ${names.length - 1} more` : names.join(' ')
  const isUnseen = kind === 'unseen'
  return (
    <span
      className="unseen"
      dir="ltr"
      title={`${isUnseen ? 'Invisible' : 'Looks like other letters'}: ${names.join(' ')}`}
    >
      {isUnseen ? short : `${text} ${short}`}
    </span>
  )
}

function Line({ text }: { text: string }): ReactNode {
  const words = use(Searched)
  const parts = useMemo(
    () =>
      piecesOf(text).map((piece, i) => {
        if (piece.kind === 'direction') return null
        return piece.kind === 'plain' ? marked(piece.text, words) : <Badge key={i} {...piece} />
      }),
    [text, words],
  )
  return <bdi dir={isMostlyRightToLeft(text) ? 'rtl' : 'auto'}>{parts}</bdi>
}

/** Text from a user, model or tool: never markup, with nothing hidden, and unable to reorder what is around it. */
export function Text({ children: text }: { children: string }): ReactNode {
  if (!hasRightToLeft(text) || !text.includes('\n')) return <Line text={text} />
  // Each line has a direction of its own. The odd places hold the line breaks.
  return <bdi dir="ltr">{text.split(/(\r?\n)/).map((part, i) => (i % 2 ? part : <Line key={i} text={part} />))}</bdi>
}

export function LongText({ children: text }: { children: string }): ReactNode {
  const [length, setLength] = useState(STEP)
  return (
    <>
      <Text>{clip(text, length)}</Text>
      {text.length > length && (
        <button type="button" className="more" onClick={() => setLength(length * 4)}>
          Show more ({(text.length - length + 1).toLocaleString()} characters are not shown)
        </button>
      )}
    </>
  )
}

export function Value({ value }: { value: unknown }): ReactNode {
  return (
    <span className={typeof value === 'string' ? 'string' : 'literal'}>
      <LongText>{typeof value === 'string' ? value : JSON.stringify(value)}</LongText>
    </span>
  )
}

export function Words({ children: phrase }: { children: Phrase }): ReactNode {
  const words = use(Searched)
  return phrase.map((part, i) => {
    if (typeof part === 'string') return marked(part, words)
    return 'text' in part ? <LongText key={i}>{part.text}</LongText> : <Value key={i} value={part.value} />
  })
}

export function Problem({ error }: { error?: Error }): ReactNode {
  return (
    error && (
      <p className="notice bad" role="alert">
        <Text>{error.message}</Text>
      </p>
    )
  )
}
