// Asking something slow and fallible about a tool call, once.

import type { Awaitable, BeforeToolCallEvent } from '@reins/core'
import { sha256 } from './builtins.ts'
import { warn } from './warning.ts'

export const DEFAULT_TIMEOUT_MS = 30_000

/** The gate refuses to store a bigint, with a better message than `JSON.stringify` would throw here. */
export function toJson(input: unknown): string {
  return JSON.stringify(input, (_, value: unknown) => (typeof value === 'bigint' ? String(value) : value))
}

/** A reason may come from a model, and in a prompt a second line could pass for the arguments. */
export function oneLine(reason: unknown): string | undefined {
  return (typeof reason === 'string' && reason.replace(/\s+/g, ' ').trim()) || undefined
}

export async function within<T>(timeoutMs: number, pending: Awaitable<T>): Promise<T> {
  const late = Promise.withResolvers<never>()
  const timer = setTimeout(() => late.reject(new Error(`It took longer than ${timeoutMs} ms.`)), timeoutMs)
  // The gate stops waiting at an abort, and the timer must not hold the process after that.
  timer.unref()
  try {
    return await Promise.race([pending, late.promise])
  } finally {
    clearTimeout(timer)
  }
}

interface Question<Verdict> {
  /** Who is asked, for the warning. */
  readonly source: string
  readonly timeoutMs: number
  ask(): Awaitable<Verdict>
  /** Stands in after a failure or a time-out. It must ask a person. */
  readonly failed: Verdict
}

/** The verdict stays with the call, so that a resume in any process neither pays for it again nor gets another. */
export async function consultOnce<Verdict>(event: BeforeToolCallEvent, question: Question<Verdict>): Promise<Verdict> {
  const key = `verdict:${sha256(toJson(event.toolUse.input), 'hex')}`
  let verdict = event.state.call.get<Verdict>(key)
  try {
    verdict ??= await within(question.timeoutMs, question.ask())
  } catch (error) {
    const detail = error instanceof Error ? error.message : String(error)
    const message = `The ${question.source} failed on "${event.toolUse.name}", so a person is asked. ${detail}`
    if (!event.signal.aborted) warn('REINS_CLASSIFIER_FAILED', message, { cause: error })
    verdict = question.failed
  }
  event.state.call.set(key, verdict)
  return verdict
}
