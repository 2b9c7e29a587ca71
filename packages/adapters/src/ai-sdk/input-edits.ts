// What Transforms made of a session's input, as release 1 stored it: one record for the whole session.

import type { ModelMessage } from 'ai'
import type { GatedInvocation } from '../lifecycle/invocation.ts'
import { digest } from '../shared/digest.ts'
import { Records } from '../shared/records.ts'
import { type Part, partsOf } from './messages.ts'

/** By a digest of the input, what a Transform made of it. A number stands for a part of the input, such as a file. */
type InputEdits = Record<string, { role: string; content: (Part | number)[] }[]>

const digestOf = (parts: readonly Part[]) => digest(parts.map((part) => (part.type === 'text' ? part.text : part.type)))

export async function withStoredEdits(
  { gate, run }: GatedInvocation,
  messages: ModelMessage[],
): Promise<ModelMessage[]> {
  const { sessionId, agentPath } = run
  if (!gate.defines('beforeInvocation') || messages.length === 0 || agentPath.length > 0) return messages
  const records = new Records<{ value: InputEdits }>(gate.storeFor(sessionId), 'What handlers made of earlier input')
  const edits = (await records.read(`ai-sdk/input/${digest(sessionId)}`))?.fields.value
  return edits ? applyEdits(messages, edits) : messages
}

/** A client sends its own copy of the history, in which earlier input is still as the user wrote it. */
function applyEdits(messages: readonly ModelMessage[], edits: InputEdits): ModelMessage[] {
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
