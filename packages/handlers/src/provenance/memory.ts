// What the session's user and its trusted tools have said, as digests. A history cannot stand in for this: a sub-agent
// and a worker do not have it, and a framework may cut it, or put a summary of tool results in it as a user's message.
import type { BaseEvent, StateScope } from '@reins/core'
import { type Source, userSource, vouches } from './sources.ts'
import { DIGEST_LENGTH, digested, digestOf, type Row } from './words.ts'

/** For the user and for the tools alike. It keeps the cost of a turn flat. */
const MAX_PIECES = 2048
const MAX_MESSAGES = 256

type Kind = 'user' | 'tools'

const piecesIn = ({ says, given = '' }: Source): number => (says + given).match(/\S+/g)?.length ?? 0
const storedPiecesIn = ({ says, given = '' }: Source): number => (says.length + given.length) / (DIGEST_LENGTH + 1)

export class Memory {
  readonly #state: StateScope
  readonly #salt: string

  constructor({ state, sessionId }: BaseEvent) {
    this.#state = state.session
    this.#salt = sessionId
  }

  /** It has seen the user's input at least once, and so can tell that from other messages in the user's role. */
  get knowsUser(): boolean {
    return this.#state.get('messages') !== undefined
  }

  /** Only the latest words are kept, so each text is also noted whole, to be recognised in the history. */
  noteUser(texts: readonly string[]): void {
    const known = new Set([...this.#userMessages, ...texts.map((text) => digestOf(text, this.#salt))])
    this.#state.set('messages', [...known].slice(-MAX_MESSAGES))
    this.#note('user', texts.map(userSource))
  }

  noteTools(sources: readonly Source[]): void {
    this.#note('tools', sources)
  }

  /** Those of these texts that the user did send. */
  fromUser(texts: readonly string[]): string[] {
    const known = this.#userMessages
    return texts.filter((text) => known.includes(digestOf(text, this.#salt)))
  }

  /** Gives a test of whether anything that is remembered vouches for a value. */
  read(): (value: Row) => boolean {
    const sources = [...this.#sources('user'), ...this.#sources('tools')]
    return (value) => {
      const wanted = digested(value, this.#salt)
      return sources.some((source) => vouches(source, wanted))
    }
  }

  get #userMessages(): string[] {
    return this.#state.get<string[]>('messages') ?? []
  }

  #sources(kind: Kind): Source[] {
    return this.#state.get<Source[]>(kind) ?? []
  }

  #note(kind: Kind, added: readonly Source[]): void {
    const stored = added
      .filter((source) => source.says.trim() !== '' && piecesIn(source) <= MAX_PIECES)
      .map(({ says, given = '' }) => ({ says: digested(says, this.#salt), given: digested(given, this.#salt) }))
    const kept = new Map<string, Source>()
    let pieces = 0
    for (const source of [...this.#sources(kind), ...stored].reverse()) {
      const id = JSON.stringify(source)
      if (kept.has(id)) continue
      pieces += storedPiecesIn(source)
      if (pieces > MAX_PIECES && kept.size > 0) break
      kept.set(id, source)
    }
    this.#state.set(kind, [...kept.values()].reverse())
  }
}
