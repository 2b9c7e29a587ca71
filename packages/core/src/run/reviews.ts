// What `review` found, kept for the `execute` of the same call that follows it.
import { same } from '../differences.ts'
import type { Call } from './call.ts'
import type { Cleared, Settled } from './phases.ts'
import { reserve, Sibling } from './siblings.ts'

interface Review {
  readonly call: Call
  /** A sibling, so that a pause in the turn records the call, or else just what was found. */
  readonly found: { phase: Sibling['phase'] }
}

export class Reviews {
  #reviews: Review[] = []

  get isEmpty(): boolean {
    return this.#reviews.length === 0
  }

  async keepCleared(call: Call, cleared: Cleared): Promise<void> {
    const found = call.turn.recording ? { phase: await reserve(call, cleared) } : new Sibling(call, cleared)
    this.#reviews.push({ call, found })
  }

  keepBlocked(call: Call, settled: Settled): void {
    this.#reviews.push({ call, found: { phase: { ...settled, reported: true } } })
  }

  take(call: Call): Cleared | Settled | undefined {
    const { resume } = call.options
    this.#reviews = this.#reviews.filter((review) => review.call.turn === call.turn)
    const index = this.#reviews.findIndex(
      ({ call: earlier }) =>
        earlier.toolUseId === call.toolUseId &&
        earlier.name === call.name &&
        (resume === undefined || resume === earlier.options.resume) &&
        same(earlier.proposal, call.proposal),
    )
    const [review] = index < 0 ? [] : this.#reviews.splice(index, 1)
    if (!review) return undefined
    const { phase } = review.found
    review.found.phase = undefined
    call.ids = review.call.ids
    call.mayBeRecorded = review.call.mayBeRecorded
    return phase as Cleared | Settled
  }
}
