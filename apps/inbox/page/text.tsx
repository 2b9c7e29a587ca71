import { visible } from '@reins/core'
import { type ReactNode, useMemo, useState } from 'react'
import { clip } from '../src/text.ts'

const STEP = 4000
const NAMES: Readonly<Record<string, string>> = { '\t': 'TAB', '\r': 'CR' }

const nameOf = (character: string): string =>
  NAMES[character] ?? `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}`

/** Even places hold ordinary text, and odd places runs of characters that a reader would miss. */
function splitUnseen(text: string): string[] {
  const parts = ['']
  for (const character of text) {
    const unseen = character !== '\n' && visible(character) !== character
    if (unseen === (parts.length % 2 === 0)) parts[parts.length - 1] += character
    else parts.push(character)
  }
  return parts
}

function Unseen({ run }: { run: string }): ReactNode {
  const names = [...run].map(nameOf)
  return (
    <span className="unseen" title={`Invisible: ${names.join(' ')}`}>
      {names.length > 3 ? `${names[0]} and ${names.length - 1} more` : names.join(' ')}
    </span>
  )
}

/** Text from a user, model or tool: never markup, with nothing invisible, and unable to reorder what is around it. */
export function Text({ children }: { children: string }): ReactNode {
  const runs = useMemo(() => splitUnseen(children), [children])
  const parts = runs.map((part, i) => (i % 2 ? <Unseen key={i} run={part} /> : part))
  return <bdi dir="ltr">{parts}</bdi>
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

export function Problem({ error }: { error?: Error }): ReactNode {
  return (
    error && (
      <p className="notice bad" role="alert">
        <Text>{error.message}</Text>
      </p>
    )
  )
}
