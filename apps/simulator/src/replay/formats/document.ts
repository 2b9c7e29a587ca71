// A JSON value that holds a whole conversation.
import { langGraphMessages } from './langchain.ts'
import { readMessages, systemMessage } from './message.ts'
import { responsesItems } from './openai-responses.ts'
import { type Fields, fields, isObject, parsed, type SubAgent, type Transcript, unreadable } from './recorded.ts'
import { isSnapshot, readSnapshots } from './strands.ts'
import { timeOf } from './time.ts'
import { checkForUnreadCalls } from './unread-calls.ts'

const messagesIn = (saved: Fields): unknown => saved.messages ?? langGraphMessages(saved) ?? responsesItems(saved)

/** Whether a value that stands alone is one message, and not a conversation. */
export function isMessage(value: unknown): boolean {
  if (!isObject(value) || 'messages' in value) return false
  return 'role' in value || 'lc' in value || (typeof value.type === 'string' && !isSnapshot(value))
}

export function isConversation(value: unknown): boolean {
  if (!isObject(value)) return Array.isArray(value)
  return !isMessage(value) && ('messages' in value || isSnapshot(value) || messagesIn(value) !== undefined)
}

/** A RunState keeps each sub-agent that has paused as a RunState of its own. */
function pausedSubAgents({ pendingAgentToolRuns: runs }: Fields): SubAgent[] {
  return Object.values(fields(runs)).map((text) => {
    const state = fields(parsed(text))
    return { ...readDocument(state), name: String(fields(state.currentAgent).name ?? 'agent') }
  })
}

/** Shares text and arguments with `value`, and copies neither. */
export function readDocument(value: unknown): Transcript {
  const saved = isObject(value) ? value : { messages: value }
  if (isSnapshot(saved)) return readSnapshots([saved])
  const messages = messagesIn(saved)
  if (!Array.isArray(messages)) unreadable('expected an array of messages, or an object with one in "messages"')
  const read = readMessages(messages)
  checkForUnreadCalls(saved, messages, read)
  return {
    id: saved.id,
    principal: saved.principal,
    at: timeOf(saved),
    messages: [...systemMessage(saved.system ?? saved.instructions), ...read],
    subAgents: pausedSubAgents(saved),
  }
}
