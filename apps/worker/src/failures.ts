import { visible } from '@reins/core'

const KEPT = 50
const LONGEST_CAUSE = 1000

export interface Failure {
  readonly at: number
  /** `notifier NAME`, `tools`, `resume`, `poll` or `queue`. */
  readonly task: string
  /** One line that is safe to print. */
  readonly message: string
  /** `gate.get` takes it. */
  readonly callId?: string
  readonly attempt?: number
  readonly retryInMs?: number
}

/** The error's `cause` is what was thrown. */
export type OnError = (error: Error & Failure) => unknown

type About = Omit<Failure, 'at' | 'message'> & { readonly doing: string }

export function messageOf(error: unknown): string {
  try {
    const { message, code } = Object(error)
    // Node reports a refused connection to a name with two addresses by a code and no message.
    return String(message || code || (typeof error === 'object' ? JSON.stringify(error) : error))
  } catch {
    return 'Something was thrown that cannot be read as text.'
  }
}

/** Reports what goes wrong in one worker, and keeps the latest. */
export class Failures {
  readonly recent: Failure[] = []
  readonly #onError: OnError
  readonly #now: () => number

  constructor(onError: OnError, now: () => number) {
    this.#onError = onError
    this.#now = now
  }

  add({ doing, ...about }: About, cause: unknown): void {
    const { task, callId, attempt, retryInMs } = about
    const call = callId === undefined ? '' : ` for call ${callId}`
    const next = retryInMs === undefined ? '' : ` (attempt ${attempt}, the next in ${(retryInMs / 1000).toFixed(1)} s)`
    const message = visible(`${task} ${doing}${call}${next}: ${messageOf(cause).slice(0, LONGEST_CAUSE)}`)
    const failure = { at: this.#now(), ...about, message }
    if (this.recent.push(failure) > KEPT) this.recent.shift()
    const tell = async () => this.#onError(Object.assign(new Error(message, { cause }), failure))
    // An `onError` that fails has nobody left to tell, and must not end the worker.
    tell().catch(() => {})
  }
}
