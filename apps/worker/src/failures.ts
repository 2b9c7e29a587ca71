import { type Store, visible } from '@reins/core'
import { readNote, writeNote } from './notes.ts'

const KEY = 'worker/failures'
const KEPT = 50
const KEPT_MS = 86_400_000
const LONGEST_CAUSE = 1000

export interface Failure {
  readonly at: number
  /** `notifier NAME`, `tool NAME`, `resume`, `poll` or `queue`. */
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

interface Saved {
  readonly failures: readonly Failure[]
}

interface Setup {
  readonly gate: { readonly store: Store }
  readonly onError: OnError
  readonly now: () => number
}

/** Reports what goes wrong, and keeps the latest in the store, where `status` finds them from any process. */
export class Failures {
  /** How many this worker has had. */
  count = 0
  readonly #setup: Setup
  #unsaved: Failure[] = []
  #saving: Promise<void> | undefined

  constructor(setup: Setup) {
    this.#setup = setup
  }

  add({ doing, ...about }: About, cause: unknown): void {
    const { task, callId, attempt, retryInMs } = about
    const call = callId === undefined ? '' : ` for call ${callId}`
    const next = retryInMs === undefined ? '' : ` (attempt ${attempt}, the next in ${(retryInMs / 1000).toFixed(1)} s)`
    const message = visible(`${task} ${doing}${call}${next}: ${messageOf(cause).slice(0, LONGEST_CAUSE)}`)
    const failure = { at: this.#setup.now(), ...about, message }
    this.count++
    this.#unsaved = [...this.#unsaved, failure].slice(-KEPT)
    const tell = async () => this.#setup.onError(Object.assign(new Error(message, { cause }), failure))
    // An `onError` that fails has nobody left to tell, and must not end the worker.
    tell().catch(() => {})
  }

  /** Those of every worker on the store, oldest first. */
  async recent(): Promise<Failure[]> {
    await this.#saving
    const unsaved = this.#unsaved
    const { note } = await readNote<Saved>(this.#setup.gate.store, KEY)
    return this.#latest(note, unsaved)
  }

  /** It never rejects: after a lost race or a failure of the store, the next call tries again. */
  save(): Promise<void> {
    this.#saving ??= this.#write()
      .catch(() => {})
      .finally(() => {
        this.#saving = undefined
      })
    return this.#saving
  }

  async #write(): Promise<void> {
    const { store } = this.#setup.gate
    const unsaved = this.#unsaved
    if (unsaved.length === 0) return
    const { note, version } = await readNote<Saved>(store, KEY)
    const isSaved = await writeNote(store, KEY, { failures: this.#latest(note, unsaved) }, version)
    if (isSaved) this.#unsaved = this.#unsaved.filter((each) => !unsaved.includes(each))
  }

  #latest({ failures: saved = [] }: Partial<Saved>, unsaved: readonly Failure[]): Failure[] {
    const since = this.#setup.now() - KEPT_MS
    return [...saved, ...unsaved]
      .filter(({ at }) => at > since)
      .sort((a, b) => a.at - b.at)
      .slice(-KEPT)
  }
}
