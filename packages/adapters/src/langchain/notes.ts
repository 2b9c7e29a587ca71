// Middleware that words a tool's error itself drops the gate's note of what a person edited. Each request restores it.
import { AIMessage, type BaseMessage, ToolMessage } from '@langchain/core/messages'
import type { RecordedCall } from '@reins/core'
import type { Invocation } from './invocation.ts'
import { withText } from './messages.ts'

/** The gate's own refusals start with a word such as `DENIED:`. */
const isFailure = (message: BaseMessage): message is ToolMessage =>
  ToolMessage.isInstance(message) && message.status === 'error' && !/^[A-Z_]+: /.test(message.text)

export async function withEditNotes({ gated, notes }: Invocation, messages: BaseMessage[]): Promise<BaseMessage[]> {
  const { gate, run } = gated
  if (!gate.defines('beforeToolCall') || !messages.some(isFailure)) return messages
  let edited: RecordedCall[] | undefined
  let turn: string | undefined
  const noted: BaseMessage[] = []
  for (const message of messages) {
    if (AIMessage.isInstance(message)) turn = message.id
    if (isFailure(message) && !notes.has(message.id)) {
      edited ??= await gate.recorded({ sessionId: run.sessionId, edited: true })
      const record = edited.find(
        ({ approval }) => approval.turn === turn && approval.toolUse.toolUseId === message.tool_call_id,
      )
      notes.set(message.id, record?.note)
    }
    const note = isFailure(message) && notes.get(message.id)
    noted.push(note && !message.text.includes(note) ? withText(message as ToolMessage, note) : message)
  }
  return noted
}
