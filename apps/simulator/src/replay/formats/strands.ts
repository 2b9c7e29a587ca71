// What Strands' session managers save: snapshots of the whole agent, or in Python a file for each message.
import { readNumbered, systemMessage } from './message.ts'
import { type Fields, fields, list, type Recorded, type Transcript } from './recorded.ts'
import { timeOf } from './time.ts'

export const isSnapshot = (value: Fields): boolean => 'scope' in value && Array.isArray(fields(value.data).messages)

export const isMessageFile = (value: Fields): boolean => typeof value.message_id === 'number' && 'message' in value

const byTime = (a: Fields, b: Fields): number => (timeOf(a) ?? 0) - (timeOf(b) ?? 0)

/** During a pause, the model's last message and the results so far are not yet in the history. */
function pausedTurn(snapshot: Fields): unknown[] {
  const { assistantMessageData, completedToolResults } = fields(
    fields(fields(snapshot.data).interrupts).pendingToolExecution,
  )
  if (!assistantMessageData) return []
  const content = Object.values(fields(completedToolResults))
  return content.length ? [assistantMessageData, { role: 'user', content }] : [assistantMessageData]
}

/** How many messages at the start of a history were at the end of the one before. */
function overlap(before: readonly string[], keys: readonly string[]): number {
  const start = before.findIndex((_, from) => before.slice(from).every((key, index) => key === keys[index]))
  return start < 0 ? 0 : before.length - start
}

/** Snapshots of one agent. Strands drops old messages, which earlier snapshots may still hold. */
export function readSnapshots(snapshots: readonly Fields[]): Transcript {
  const inOrder = snapshots.toSorted(byTime)
  const latest = inOrder.at(-1) ?? {}
  const messages: Recorded[] = []
  const tracked = new Set<unknown>()
  let before: string[] = []
  let number = 0
  for (const snapshot of inOrder) {
    const history = [...list(fields(snapshot.data).messages), ...(snapshot === latest ? pausedTurn(latest) : [])]
    const ids = history.map((message) => fields(message).trackingId ?? fields(message).tracking_id)
    const keys = history.map((message, index) => JSON.stringify(ids[index] ?? message))
    const known = overlap(before, keys)
    before = keys
    for (const [index, message] of history.entries()) {
      if (index < known || tracked.has(ids[index])) continue
      if (ids[index]) tracked.add(ids[index])
      // A message is about as old as the first snapshot that holds it.
      messages.push(...readNumbered(message, ++number, inOrder.length > 1 ? timeOf(snapshot) : undefined))
    }
  }
  const { systemPrompt, system_prompt } = fields(latest.data)
  return { at: timeOf(latest), messages: [...systemMessage(systemPrompt ?? system_prompt), ...messages] }
}

export function readMessageFiles(files: readonly Fields[]): Transcript {
  const inOrder = files.toSorted((a, b) => Number(a.message_id) - Number(b.message_id))
  return {
    messages: inOrder.flatMap((file) =>
      readNumbered(file.redact_message ?? file.message, Number(file.message_id), timeOf(file)),
    ),
  }
}
