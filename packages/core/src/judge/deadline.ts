import { ReinsError } from '../api/errors.ts'
import type { Evaluation } from './evaluation.ts'

/** A longer delay makes a timer fire at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1

/** Bounds a handler's own work by `timeoutMs` and by an abort. */
export function withDeadline<T>(evaluation: Evaluation, work: PromiseLike<T>): Promise<T> {
  const { timeoutMs } = evaluation.settings
  // Once a tool has run, its result must be judged and stored whether or not anyone still waits for it.
  const signal = evaluation.point === 'afterToolCall' ? undefined : evaluation.agent.signalWith(evaluation.host.signal)
  return new Promise((resolve, reject) => {
    const settle =
      <V>(finish: (value: V) => void) =>
      (value: V): void => {
        clearTimeout(timer)
        signal?.removeEventListener('abort', abort)
        finish(value)
      }
    const abort = (): void => {
      evaluation.agent.isAborted(signal)
      evaluation.fatal = new ReinsError('cancelled', 'the run was aborted.')
      settle(reject)(evaluation.fatal)
    }
    const expire = (): void => settle(reject)(new ReinsError('timeout', `It timed out after ${timeoutMs} ms.`))
    const timer = setTimeout(expire, Math.min(timeoutMs, LONGEST_TIMER_MS))
    Promise.resolve(work).then(settle(resolve), settle(reject))
    if (signal?.aborted) abort()
    else signal?.addEventListener('abort', abort)
  })
}
