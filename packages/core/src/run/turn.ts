import { ReinsError } from '../api/errors.ts'
import { same } from '../json.ts'
import type { Call } from './call.ts'

const MAX_SIBLINGS = 512

/** The calls of one model turn. Where the host numbers no turns, a turn lasts until the next `beforeModelCall`. */
export class Turn {
  readonly id: number | string | undefined
  /** Some call of this turn is in the ledger. */
  inLedger = false
  blocked = false
  passed = false
  /** The calls of this turn that are paused now. */
  paused: Set<string> | undefined
  #unrecorded: Call[] = []
  #count = 0
  #reviewed: Call[] | undefined

  constructor(id: number | string | undefined) {
    this.id = id
  }

  get allBlocked(): boolean {
    return this.blocked && !this.passed && !this.paused?.size
  }

  /** The host will present this turn again, so each further call must be recorded before it starts. */
  get recording(): boolean {
    return this.inLedger && (this.id !== undefined || Boolean(this.paused?.size))
  }

  /** Keeps a call at hand in case a sibling pauses. The oldest are forgotten, so that memory stays flat. */
  remember(call: Call): void {
    this.#unrecorded[this.#count++ % MAX_SIBLINGS] = call
  }

  takeUnrecorded(): Call[] {
    if (this.#count > MAX_SIBLINGS && this.id !== undefined) {
      throw new ReinsError('limit_exceeded', `A turn cannot pause after more than ${MAX_SIBLINGS} other calls`)
    }
    const calls = this.#unrecorded
    this.#unrecorded = []
    this.#count = 0
    return calls
  }

  keepReview(call: Call): void {
    this.#reviewed ??= []
    this.#reviewed.push(call)
  }

  takeReview(call: Call): Call | undefined {
    if (!this.#reviewed) return undefined
    const { resume } = call.options
    const index = this.#reviewed.findIndex(
      (earlier) =>
        earlier.toolUseId === call.toolUseId &&
        earlier.name === call.name &&
        (resume === undefined || resume === earlier.options.resume) &&
        same(earlier.proposal, call.proposal),
    )
    return index < 0 ? undefined : this.#reviewed.splice(index, 1)[0]
  }
}
