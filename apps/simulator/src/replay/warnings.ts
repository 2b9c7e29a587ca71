// What may make a replay's verdicts differ from those that a live agent would have had.
import { counted } from '../terminal.ts'
import type { Conversation } from './conversation.ts'
import { textOf } from './formats/recorded.ts'
import type { Judged } from './play.ts'
import type { Place } from './tally.ts'

const WINDOWS = 'A budget or a rate limit over a window of time may not have judged them as it would have live.'

const WORDING = {
  none: (some: string) =>
    `A handler read the clock in ${some} without recorded times, and was given the config's clock. ${WINDOWS} ` +
    'Give each message a "timestamp": ISO 8601, or seconds or milliseconds since 1970.',
  one: (some: string) => `A handler read the clock in ${some} with one time for all its messages. ${WINDOWS}`,
  edited: (some: string) =>
    `In ${some}, an approver edited a call. Shared state counted the arguments that the model proposed.`,
  waiting: (some: string) =>
    `In ${some}, a call was left waiting for an approval. Shared state did not count it, since the log does not show that it ran.`,
}

type Kind = keyof typeof WORDING

const wasEdited = ({ call }: Judged): boolean => /^The approver edited /m.test(textOf(call?.result?.content ?? []))

export class Warnings {
  readonly #seen = new Map<Kind, { readonly first: Place; count: number }>()

  add(place: Place, { times }: Conversation, judged: readonly Judged[], usesSharedState: boolean): void {
    if (times !== 'each' && judged.some(({ step }) => step.readClock)) this.#count(times, place)
    if (!usesSharedState) return
    if (judged.some(wasEdited)) this.#count('edited', place)
    if (judged.some(({ call }) => call?.waits)) this.#count('waiting', place)
  }

  #count(kind: Kind, first: Place): void {
    const seen = this.#seen.get(kind) ?? { first, count: 0 }
    seen.count++
    this.#seen.set(kind, seen)
  }

  get list(): string[] {
    return [...this.#seen].map(([kind, { first, count }]) =>
      WORDING[kind](`${counted(count, 'conversation')} (${count > 1 ? 'first ' : ''}at ${first.file}:${first.line})`),
    )
  }
}
