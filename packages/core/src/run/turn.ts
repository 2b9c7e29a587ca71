import { ReinsError } from '../api/errors.ts'

const MAX_UNRECORDED = 512

/** A call that is not in the ledger, and must be put there if another call of its turn pauses. */
export interface Unrecorded {
  record(): Promise<void>
}

/** The calls of one model turn. Where the host numbers no turns, a turn lasts until the next `beforeModelCall`. */
export class Turn {
  readonly id: number | string | undefined
  /** The id of the first of its calls to be recorded. */
  firstRecorded: string | undefined
  /** Some call of this turn has paused, now or in an earlier run. */
  hasPaused = false
  blocked = false
  passed = false
  /** The calls of this turn that are paused now. */
  paused: Set<string> | undefined
  #unrecorded: Unrecorded[] = []
  #count = 0

  constructor(id: number | string | undefined) {
    this.id = id
  }

  get allBlocked(): boolean {
    return this.blocked && !this.passed && !this.paused?.size
  }

  /** The host will present this turn again, so each further call must be recorded before it starts. */
  get recording(): boolean {
    return this.hasPaused && (this.id !== undefined || Boolean(this.paused?.size))
  }

  /** The oldest are forgotten, so that memory stays flat. */
  remember(call: Unrecorded): void {
    this.#unrecorded[this.#count++ % MAX_UNRECORDED] = call
  }

  takeUnrecorded(): Unrecorded[] {
    if (this.#count > MAX_UNRECORDED && this.id !== undefined) {
      throw new ReinsError('limit_exceeded', `A turn cannot pause after more than ${MAX_UNRECORDED} other calls`)
    }
    const calls = this.#unrecorded
    this.#unrecorded = []
    this.#count = 0
    return calls
  }
}
