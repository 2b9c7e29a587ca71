// A chat client keeps a tool's own output, without the note that tells the model what an approver edited.
import type { RecordedCall } from '@reins/core'
import type { ModelMessage, ToolCallPart, ToolResultPart } from 'ai'
import type { GatedInvocation } from '../lifecycle/invocation.ts'
import { isPlaceholder } from './history.ts'
import { withNote } from './messages.ts'
import { stampOf } from './stamp.ts'

/** The history with each edited call's note after its result. */
export async function withEditNotes({ gate, run }: GatedInvocation, history: ModelMessage[]): Promise<ModelMessage[]> {
  if (!gate.defines('beforeToolCall') || !history.some(({ role }) => role === 'tool')) return history
  const edited = await gate.recorded({ sessionId: run.sessionId, edited: true })
  if (edited.length === 0) return history

  const calls = new Map<string, ToolCallPart>()
  const noted = async (part: ToolResultPart): Promise<ToolResultPart> => {
    const call = calls.get(part.toolCallId)
    const note = call && !isPlaceholder(part) ? await noteFor(call, edited) : undefined
    const hasNote = note === undefined || JSON.stringify(part.output).includes(JSON.stringify(note).slice(1, -1))
    return hasNote ? part : { ...part, output: withNote(part.output, note) }
  }
  const messages: ModelMessage[] = []
  for (const message of history) {
    if (message.role === 'assistant' && typeof message.content !== 'string') {
      for (const part of message.content) if (part.type === 'tool-call') calls.set(part.toolCallId, part)
    }
    if (message.role !== 'tool') messages.push(message)
    else {
      const content = await Promise.all(
        message.content.map((part) => (part.type === 'tool-result' ? noted(part) : part)),
      )
      messages.push({ ...message, content })
    }
  }
  return messages
}

async function noteFor(call: ToolCallPart, edited: readonly RecordedCall[]): Promise<string | undefined> {
  const stamp = stampOf(call)
  const use = { name: call.toolName, toolUseId: call.toolCallId, input: stamp?.proposal ?? Object(call.input) }
  for (const { approval, note, isFor } of edited) {
    const isElsewhere = stamp && (stamp.invocationId !== approval.invocationId || stamp.turn !== approval.turn)
    if (!isElsewhere && (await isFor(use))) return note
  }
  return undefined
}
