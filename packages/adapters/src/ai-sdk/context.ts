// A server may add context after the history on every request, such as the open page. The SDK resumes only from a
// history that ends with the answers, and a user message there would otherwise be taken for a new one.
import type { ModelMessage } from 'ai'
import { digest } from '../shared/digest.ts'
import { endOfTurn, inputRange, openCalls } from './history.ts'
import { partsOf } from './messages.ts'
import { markOf } from './stamp.ts'

export interface WithoutContext {
  readonly history: ModelMessage[]
  readonly context: ModelMessage[]
}

const nameOf = (message: ModelMessage): string => digest(partsOf(message)).slice(0, 12)

function spokenInput(history: readonly ModelMessage[]): ModelMessage[] {
  return history.slice(...inputRange(history)).filter(({ role }) => role === 'user')
}

/** For the stamp: digests of the user messages that an invocation begins with, if some of them could be context. */
export function nameInputs(history: readonly ModelMessage[]): string[] | undefined {
  const spoken = spokenInput(history)
  return spoken.length > 1 ? spoken.map(nameOf) : undefined
}

/**
 * Takes the context off a history that is otherwise paused. System messages are context. A user message is if it is
 * marked so, or if it stood beside the paused invocation's input and has moved from there to the end.
 */
export function splitContext(history: ModelMessage[]): WithoutContext {
  const whole = { history, context: [] }
  const index = history.findLastIndex(({ role }) => role === 'assistant')
  const end = endOfTurn(history, index)
  if (index < 0 || end === history.length) return whole
  const [paused, context] = [history.slice(0, end), history.slice(end)]
  const waits = openCalls(paused, index).find(({ requestId, placeholder }) => requestId !== undefined || placeholder)
  if (!waits) return whole
  const inPlace = spokenInput(paused).map(nameOf)
  const moved = inPlace.length > 0 ? [waits.stamp?.inputs ?? []].flat().filter((name) => !inPlace.includes(name)) : []
  const isContext = (message: ModelMessage) =>
    message.role === 'system' ||
    (message.role === 'user' && (markOf(message)?.context === true || moved.includes(nameOf(message))))
  return context.every(isContext) ? { history: paused, context } : whole
}

/** Puts context where it stood when the model made the paused calls: after the input. */
export function withContext(history: readonly ModelMessage[], context: readonly ModelMessage[]): ModelMessage[] {
  return history.toSpliced(inputRange(history)[1], 0, ...context)
}
