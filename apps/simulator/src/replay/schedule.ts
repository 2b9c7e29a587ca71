// State that sessions share, such as a daily budget, is true only if events are judged in the order in which they
// happened, across conversations that overlap or that the logs hold out of order.
import { stat } from 'node:fs/promises'
import { agendaOf } from './agenda.ts'
import type { Conversation } from './conversation.ts'
import { findConversations } from './logs.ts'
import type { Sitting } from './sitting.ts'

interface Waiting {
  readonly sitting: Sitting
  readonly onEnd: () => Promise<void>
}

const startOf = (conversation: Conversation): number =>
  agendaOf(conversation, new Set(['beforeModelCall']))[0]?.at ?? Number.POSITIVE_INFINITY

async function isPipe(log: string): Promise<boolean> {
  const found = await stat(log).catch(() => undefined)
  return found !== undefined && !found.isFile() && !found.isDirectory()
}

export class Schedule {
  /** For each conversation of the logs, the earliest start of it and those after it. */
  readonly #earliest: readonly number[] | undefined
  /** The one to go on with is last. */
  readonly #waiting: Waiting[] = []

  private constructor(earliest: readonly number[] | undefined) {
    this.#earliest = earliest
  }

  /** Reads the logs through for their times, so that only conversations that have to wait are held in memory. */
  static async of(logs: readonly string[], handlers: ReadonlySet<string>): Promise<Schedule> {
    // A pipe cannot be read twice, so every conversation waits for its end.
    if ((await Promise.all(logs.map(isPipe))).includes(true)) return new Schedule(undefined)
    const starts: number[] = []
    for await (const found of findConversations(logs, handlers)) {
      for (const { conversation } of found) if (conversation) starts.push(startOf(conversation))
    }
    for (let at = starts.length - 2; at >= 0; at--)
      starts[at] = Math.min(starts[at] as number, starts[at + 1] as number)
    return new Schedule(starts)
  }

  /** Once `count` conversations have been read, none that follows has an event before this time. */
  horizon(count: number): number {
    return this.#earliest ? (this.#earliest[count] ?? Number.POSITIVE_INFINITY) : Number.NEGATIVE_INFINITY
  }

  /** It goes behind those whose next event is at the same time. */
  add(sitting: Sitting, onEnd: Waiting['onEnd']): void {
    let [low, high] = [0, this.#waiting.length]
    while (low < high) {
      const middle = (low + high) >>> 1
      if ((this.#waiting[middle] as Waiting).sitting.nextAt > sitting.nextAt) low = middle + 1
      else high = middle
    }
    this.#waiting.splice(low, 0, { sitting, onEnd })
  }

  async playUntil(limit: number): Promise<void> {
    for (let next = this.#waiting.at(-1); next && next.sitting.nextAt <= limit; next = this.#waiting.at(-1)) {
      this.#waiting.pop()
      const { sitting, onEnd } = next
      const hasMore = await sitting.playUntil(Math.min(limit, this.#waiting.at(-1)?.sitting.nextAt ?? limit))
      if (hasMore) this.add(sitting, onEnd)
      else await onEnd()
    }
  }
}
