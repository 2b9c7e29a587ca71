// What may make a replay's verdicts differ from those that a live agent would have had.
import { counted } from '../terminal.ts'
import type { Conversation } from './conversation.ts'
import { textOf } from './formats/recorded.ts'
import type { Judged } from './play.ts'
import { Repeats } from './repeats.ts'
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
  repeated: (some: string) =>
    `Calls are counted more than once: the logs hold a longer or shorter version of ${some}, ` +
    'as a log of requests or checkpoints does. Keep only the longest version of each conversation.',
  siblings: (some: string) =>
    `In ${some}, a turn had a Confirm and a refused call. The log does not show in which order its calls started, ` +
    'so live a limit may have stopped another of them, or let one be asked about that it denies here.',
}

type Kind = keyof typeof WORDING

const wasEdited = ({ call }: Judged): boolean => /^The approver edited /m.test(textOf(call?.result?.content ?? []))

/** Hosts differ in whether the siblings of a call that waits for an approval start before it. */
function dependsOnOrder(turn: readonly Judged[]): boolean {
  const hasConfirm = turn.some(({ step }) => step.said.some(({ action }) => action === 'confirm'))
  const hasRefusal = turn.some(({ call }) => call?.ran === false && !call.waits)
  const mayBeOverLimit = ({ step: { verdict }, call }: Judged): boolean =>
    verdict === 'deny' || (verdict === 'proceed' && call?.ran === false && !call.waits)
  return hasConfirm && hasRefusal && turn.some(mayBeOverLimit)
}

export class Warnings {
  readonly #repeats = new Repeats()
  readonly #seen = new Map<Kind, { readonly first: Place; count: number }>()

  add(place: Place, conversation: Conversation, judged: readonly Judged[], usesSharedState: boolean): void {
    const { times } = conversation
    if (this.#repeats.add(conversation)) this.#count('repeated', place)
    const parallel = judged.filter(({ step }) => step.hasSiblings)
    if ([...Map.groupBy(parallel, ({ turn }) => turn).values()].some(dependsOnOrder)) this.#count('siblings', place)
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
