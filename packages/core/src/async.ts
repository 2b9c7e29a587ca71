export const isThenable = (value: unknown): value is PromiseLike<unknown> =>
  typeof (value as PromiseLike<unknown> | null | undefined)?.then === 'function'

export const ignore = (): undefined => undefined

/** Ends early, without an error, when the signal aborts. */
export function sleep(ms: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const wake = (): void => {
      clearTimeout(timer)
      signal?.removeEventListener('abort', wake)
      resolve()
    }
    const timer = setTimeout(wake, ms)
    signal?.addEventListener('abort', wake)
  })
}

/** Runs work one piece at a time, in the order it arrived. */
export class Queue {
  readonly #waiting: (() => void)[] = []
  #busy = false

  get idle(): boolean {
    return !this.#busy
  }

  /** `work` may call `letNextStart` to stop holding up the others before it has finished. */
  async run<T>(work: (letNextStart: () => void) => Promise<T>): Promise<T> {
    if (this.#busy) await new Promise<void>((resolve) => this.#waiting.push(resolve))
    this.#busy = true
    let released = false
    const release = (): void => {
      if (released) return
      released = true
      const next = this.#waiting.shift()
      if (next) next()
      else this.#busy = false
    }
    try {
      return await work(release)
    } finally {
      release()
    }
  }
}
