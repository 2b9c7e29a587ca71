// A log of requests, or of a graph's checkpoints, holds one conversation many times, at different lengths.
import { hash } from 'node:crypto'
import { textOf } from './formats/recorded.ts'
import type { Thread, Turn } from './thread.ts'

/** This bounds the memory. A conversation's requests are seldom further apart. */
const MAX_REMEMBERED = 10_000

function outlineOf({ message, calls }: Turn): string {
  const ids = calls.map(({ toolUse }) => `${toolUse.name} ${toolUse.toolUseId}`)
  return `${message.role[0]}${textOf(message.content).length} ${ids};`
}

export class Repeats {
  /** The outline of the longest conversation with each opening. The one seen last is last. */
  readonly #longest = new Map<string, string>()

  /** Whether it is a longer or a shorter version of an earlier conversation, with calls that both hold. */
  add({ turns }: Thread): boolean {
    const first = turns.findIndex(({ calls }) => calls.length > 0)
    if (first < 0 || turns[first]?.isHistory) return false
    const opening = hash('sha256', JSON.stringify(turns.slice(0, first + 1).map(({ message }) => message)), 'base64')
    const outline = turns.map(outlineOf).join('')
    const other = this.#longest.get(opening) ?? outline
    this.#longest.delete(opening)
    this.#longest.set(opening, other.startsWith(outline) ? other : outline)
    if (this.#longest.size > MAX_REMEMBERED) this.#longest.delete(this.#longest.keys().next().value as string)
    return other !== outline && (other.startsWith(outline) || outline.startsWith(other))
  }
}
