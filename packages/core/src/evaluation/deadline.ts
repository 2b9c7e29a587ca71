import { ReinsError } from '../api/errors.ts'
import type { Scene } from './scene.ts'

/** A longer delay makes a timer fire at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1

/** The run was aborted while a handler was at work. That is no failure of the handler's. */
export class Aborted extends Error {}

/** Bounds a handler's own work by `timeoutMs` and by an abort. */
export function withDeadline<T>({ around, point, step }: Scene, work: PromiseLike<T>): Promise<T> {
  const { timeoutMs } = around.settings
  // Once a tool has run, its result must be judged and stored whether or not anyone still waits for it.
  const signal = point === 'afterToolCall' ? undefined : around.signalWith(step.signal)
  return new Promise((resolve, reject) => {
    const settle =
      <V>(finish: (value: V) => void) =>
      (value: V): void => {
        clearTimeout(timer)
        signal?.removeEventListener('abort', abort)
        finish(value)
      }
    const abort = (): void => settle(reject)(new Aborted('The run was aborted.'))
    const expire = (): void => settle(reject)(new ReinsError('timeout', `It timed out after ${timeoutMs} ms.`))
    const timer = setTimeout(expire, Math.min(timeoutMs, LONGEST_TIMER_MS))
    Promise.resolve(work).then(settle(resolve), settle(reject))
    if (signal?.aborted) abort()
    else signal?.addEventListener('abort', abort)
  })
}
