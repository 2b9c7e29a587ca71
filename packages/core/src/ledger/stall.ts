// Lets an abort end the wait for a store that has stopped answering.
import { ReinsError } from '../api/errors.ts'

/** After an abort there is still work for the store, such as cancelling the call, so each operation gets this long. */
const GRACE_MS = 1000
/** Hosts close old calls with a signal that is aborted from the start, and a slow store must not fail that. */
const GRACE_IF_ABORTED_BEFORE_MS = 10_000

interface Operation {
  stalled?: boolean
}

export class StallWatch {
  readonly #open = new Set<Operation>()

  async track<T>(start: () => Promise<T>): Promise<T> {
    const operation = {}
    this.#open.add(operation)
    try {
      return await start()
    } finally {
      this.#open.delete(operation)
    }
  }

  /** Rejects if `signal` has aborted and an operation outlasts its grace. `work` goes on, and may yet finish. */
  unlessStalled<T>(work: Promise<T>, signal: AbortSignal | undefined): Promise<T> {
    if (!signal) return work
    return new Promise((resolve, reject) => {
      let timer: ReturnType<typeof setTimeout> | undefined
      const watch = (graceMs: number): void => {
        const waiting = [...this.#open]
        timer = setTimeout(() => {
          const stalled = waiting.find((operation) => this.#open.has(operation))
          if (!stalled) return watch(graceMs)
          stalled.stalled = true
          reject(new ReinsError('cancelled', 'The run was aborted while the store was not answering.'))
        }, graceMs)
      }
      const onAbort = (): void => watch(GRACE_MS)
      if (!signal.aborted) signal.addEventListener('abort', onAbort, { once: true })
      else watch([...this.#open].some(({ stalled }) => stalled) ? GRACE_MS : GRACE_IF_ABORTED_BEFORE_MS)
      work.then(resolve, reject).then(() => {
        clearTimeout(timer)
        signal.removeEventListener('abort', onAbort)
      })
    })
  }
}
