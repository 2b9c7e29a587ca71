// A log of requests, or of a graph's checkpoints, holds one conversation many times, at different lengths.
import { hash } from 'node:crypto'
import { textOf } from './formats/recorded.ts'
import type { Thread, Turn } from './thread.ts'

/** This bounds the memory. A conversation's requests are seldom further apart. */
const MAX_REMEMBERED = 10_000

/** Enough to tell conversations that began alike apart: the length of each text, and the tool and id of each call. */
function outlineOf(turns: readonly Turn[]): string {
  const marks: (string | number)[] = []
  for (const { message } of turns) {
    for (const block of message.content) {
      if (block.type === 'text') marks.push(block.text.length)
      else if (block.type === 'toolUse') marks.push(block.name, block.toolUseId)
      else marks.push(block.type)
    }
  }
  return `${marks.join()},`
}

export class Repeats {
  /** The outline of the longest conversation with each opening. The one seen last is last. */
  readonly #longest = new Map<string, string>()

  /** Whether it is a longer or a shorter version of an earlier conversation, with calls that both hold. */
  add({ turns }: Thread): boolean {
    const first = turns.find(({ calls }) => calls.length > 0)
    if (!first || first.isHistory) return false
    const opening = hash('sha256', textOf(turns[0]?.message.content ?? []) + JSON.stringify(first.calls[0]?.toolUse))
    const outline = outlineOf(turns)
    const other = this.#longest.get(opening) ?? outline
    this.#longest.delete(opening)
    this.#longest.set(opening, other.startsWith(outline) ? other : outline)
    if (this.#longest.size > MAX_REMEMBERED) this.#longest.delete(this.#longest.keys().next().value as string)
    return other !== outline && (other.startsWith(outline) || outline.startsWith(other))
  }
}
