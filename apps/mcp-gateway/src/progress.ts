import type { Progress } from '@modelcontextprotocol/server'
import { type Origin, sendProgress } from './relay.ts'

/** Each report must exceed the last. Steps this small stay below the server's own figures, which then pass unchanged. */
const STEP = 1e-6

export const WAITING = 'Waiting for approval'
/** The handlers are slow, or one of them is asking a person itself. */
export const JUDGING = 'Checking whether this call may run'

/** The progress of one request: the gateway's while the call waits, then the server's. */
export class ProgressReports {
  readonly #origin: Origin
  #last: number | undefined

  constructor(origin: Origin) {
    this.#origin = origin
  }

  waiting(message: string): void {
    this.report({ progress: 0, message })
  }

  report(report: Progress): void {
    const last = this.#last ?? Number.NEGATIVE_INFINITY
    const progress = report.progress > last ? report.progress : last + STEP
    const isRaisedPastTotal = progress !== report.progress && progress > (report.total ?? progress)
    if (progress <= last || isRaisedPastTotal || this.#origin.signal.aborted) return
    this.#last = progress
    sendProgress(this.#origin, { ...report, progress })
  }
}
