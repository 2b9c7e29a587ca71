/** Work stays synchronous until it meets a thenable, so that synchronous handlers cost no promise. */
export type Later<T> = T | Promise<T>

export const isThenable = (value: unknown): value is PromiseLike<unknown> =>
  typeof (value as PromiseLike<unknown> | null | undefined)?.then === 'function'

export function after<T, U>(value: Later<T>, next: (value: T) => Later<U>): Later<U> {
  return value instanceof Promise ? value.then(next) : next(value)
}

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
  #tail: Promise<void> | undefined

  run<A, T>(work: (argument: A) => Later<T>, argument: A): Later<T> {
    const result = this.#tail ? this.#tail.then(() => work(argument)) : work(argument)
    if (result instanceof Promise) {
      const release = (): void => {
        if (this.#tail === tail) this.#tail = undefined
      }
      const tail = result.then(release, release)
      this.#tail = tail
    }
    return result
  }
}
