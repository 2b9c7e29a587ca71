// What Transforms made of a session's input. The SDK has no storage, and the caller's history cannot be relied on.
import type { ModelMessage } from 'ai'
import { digest } from '../shared/json.ts'
import { type Part, partsOf } from './messages.ts'

/** By a digest of the input, what a Transform made of it. A number stands for a part of the input, such as a file. */
export type InputEdits = Record<string, { role: string; content: (Part | number)[] }[]>

const digestOf = (parts: readonly Part[]) => digest(parts.map((part) => (part.type === 'text' ? part.text : part.type)))

export function describeEdit(input: readonly ModelMessage[], edited: readonly ModelMessage[]): InputEdits {
  const parts = input.flatMap(partsOf)
  const refer = (part: Part) => (parts.includes(part) ? parts.indexOf(part) : part)
  return { [digestOf(parts)]: edited.map((message) => ({ ...message, content: partsOf(message).map(refer) })) }
}

/** A client sends its own copy of the history, in which earlier input is still as the user wrote it. */
export function applyEdits(messages: readonly ModelMessage[], edits: InputEdits): ModelMessage[] {
  const result: ModelMessage[] = []
  let start = 0
  for (const [index, message] of messages.entries()) {
    if (messages[index - 1]?.role !== 'user') start = result.length
    result.push(message)
    if (message.role !== 'user' || messages[index + 1]?.role === 'user') continue
    const parts = result.slice(start).flatMap(partsOf)
    const edited = edits[digestOf(parts)]
    const restored = edited?.map(({ content, ...rest }) => ({
      ...rest,
      content: content.map((part) => (typeof part === 'number' ? parts[part] : part)),
    }))
    if (restored) result.splice(start, Infinity, ...(restored as ModelMessage[]))
  }
  return result
}
