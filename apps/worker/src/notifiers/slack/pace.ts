import { setTimeout as sleep } from 'node:timers/promises'
import { DeliveryError } from '../post-json.ts'

/** A longer wait is handed back to the worker, which has other calls to see to. */
const MAX_WAIT_MS = 5000

/** Spaces out this process's requests of one kind. */
export class Pace {
  readonly #intervalMs: number
  #nextAt = 0

  constructor(intervalMs: number) {
    this.#intervalMs = intervalMs
  }

  async turn(signal: AbortSignal): Promise<void> {
    const deadline = performance.now() + MAX_WAIT_MS
    while (performance.now() < this.#nextAt) {
      const waitMs = Math.ceil(this.#nextAt - performance.now())
      if (this.#nextAt > deadline)
        throw new DeliveryError("This message waits its turn under Slack's rate limit.", waitMs)
      await sleep(Math.max(waitMs, 1), undefined, { signal })
    }
    signal.throwIfAborted()
    this.holdFor(this.#intervalMs)
  }

  holdFor(ms: number): void {
    this.#nextAt = Math.max(this.#nextAt, performance.now() + ms)
  }
}
