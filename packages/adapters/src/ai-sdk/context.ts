// A server may add context after the history on every request, such as the open page. The SDK resumes only from a
// history that ends with the answers, and a user message there would otherwise be taken for a new one.
import type { ModelMessage } from 'ai'
import { endOfTurn, inputRange, openCalls } from './history.ts'

export interface WithoutContext {
  readonly history: ModelMessage[]
  readonly context: ModelMessage[]
}

/**
 * Takes the context off a history that is otherwise paused. System messages are always context. User messages are, if as
 * many are missing from the input that the paused invocation began with.
 */
export function splitContext(history: ModelMessage[]): WithoutContext {
  const whole = { history, context: [] }
  const index = history.findLastIndex(({ role }) => role === 'assistant')
  const end = endOfTurn(history, index)
  if (index < 0 || end === history.length) return whole
  const [paused, context] = [history.slice(0, end), history.slice(end)]
  const waits = openCalls(paused, index).find(({ requestId, placeholder }) => requestId !== undefined || placeholder)
  if (!waits || context.some(({ role }) => role === 'tool')) return whole
  const spoken = context.filter(({ role }) => role === 'user').length
  const missing = (waits.stamp?.inputs ?? 1) - countInput(paused)
  return spoken <= Math.max(missing, 0) ? { history: paused, context } : whole
}

export function countInput(history: readonly ModelMessage[]): number {
  const [start, end] = inputRange(history)
  return history.slice(start, end).filter(({ role }) => role === 'user').length
}

/** Puts context where it stood when the model made the paused calls: after the input. */
export function withContext(history: readonly ModelMessage[], context: readonly ModelMessage[]): ModelMessage[] {
  return history.toSpliced(inputRange(history)[1], 0, ...context)
}
