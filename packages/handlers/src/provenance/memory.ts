// What the session's user and its trusted tools have said, as digests. A history cannot stand in for this: a sub-agent
// and a worker do not have it, and a framework may cut it, or put a summary of tool results in it as a user's message.

import type { BaseEvent, StateScope } from '@reins/core'
import { sha256 } from '../builtins.ts'
import { type MessageSource, type Source, vouches } from './sources.ts'
import { hasWord, type Row } from './words.ts'

/** For the user and for the tools alike. It keeps the cost of a turn flat. */
const MAX_PIECES = 4096
const MAX_MARKS = 256
/** 66 bits, which is too many for anyone to make up a word that passes for another. */
const DIGEST_LENGTH = 11

export const digestOf = (text: string, salt: string): string =>
  sha256(JSON.stringify([salt, text]), 'base64').slice(0, DIGEST_LENGTH)

/** The same row with a digest for each piece. */
const digested = (row: Row, salt: string): Row => row.replace(/\S+/g, (piece) => digestOf(piece, salt))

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

  /** It has seen the user's input at least once, and with it the history up to then. */
  get knowsUser(): boolean {
    return this.#state.get('user') !== undefined
  }

  /** Those among a history's sources that it has seen arrive. */
  recognised(sources: readonly MessageSource[]): Source[] {
    const marks = this.#marks
    return sources.filter(({ id }) => marks.includes(digestOf(id, this.#salt)))
  }

  /** Gives a test of whether anything that is remembered vouches for a value. */
  read(): (value: Row) => boolean {
    const sources = [...this.#sources('user'), ...this.#sources('tools')]
    return (value) => {
      if (!hasWord(value)) return false
      const wanted = digested(value, this.#salt)
      return sources.some((source) => vouches(source, wanted))
    }
  }

  get #marks(): string[] {
    return this.#state.get<string[]>('marks') ?? []
  }

  #sources(kind: Kind): Source[] {
    return this.#state.get<Source[]>(kind) ?? []
  }

  /** Only the latest words are kept, so each source also gets one mark, by which it is recognised in a history. */
  note(kind: Kind, added: readonly MessageSource[]): void {
    const marks = [...this.#marks, ...added.map(({ id }) => digestOf(id, this.#salt))]
    this.#state.set('marks', [...new Set(marks)].slice(-MAX_MARKS))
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
