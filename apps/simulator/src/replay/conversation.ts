import type { ContentBlock, Message, Principal, ResultContent, ToolUse } from '@reins/core'
import { isAwaiting } from '../awaiting.ts'
import { blocksOf, contentOf, type Fields, isObject, unreadable } from './formats.ts'

export interface RecordedCall {
  readonly toolUse: ToolUse
  /** Absent if the log does not show that the call ran. */
  result?: ResultContent
}

export interface Turn {
  readonly message: Message
  /** The message's place in the log, from 1. */
  readonly number: number
  readonly calls: readonly RecordedCall[]
}

export interface Conversation {
  readonly id: string | undefined
  readonly principal: Principal | undefined
  readonly systemPrompt: string | undefined
  readonly turns: readonly Turn[]
}

const ROLES = new Set(['user', 'assistant', 'tool', 'function', 'system', 'developer'])

const isConversation = (value: unknown): boolean => Array.isArray(value) || (isObject(value) && 'messages' in value)

/** A JSON value is one conversation or an array of them. */
export function conversationsIn(value: unknown): readonly unknown[] {
  return Array.isArray(value) && (value.length === 0 || value.some(isConversation)) ? value : [value]
}

export const isResult = (block: ContentBlock): boolean => block.type === 'toolResult'

function roleOf(role: unknown): string {
  const known = typeof role === 'string' ? role.toLowerCase() : unreadable('it has no "role"')
  return ROLES.has(known) ? known : unreadable(`its role "${role}" is none of ${[...ROLES].join(', ')}`)
}

/** Shares text and arguments with `value`, and copies neither. Throws before anything is judged, or not at all. */
export function readConversation(value: unknown): Conversation {
  const { messages, id, principal, system }: Fields = isObject(value) ? value : { messages: value }
  if (!Array.isArray(messages)) unreadable('expected an array of messages, or an object with one in "messages"')
  const instructions = contentOf(system)
  const turns: Turn[] = []
  // Models reuse ids, so a result answers only the model's latest calls, and the first of them that still waits.
  let waiting: RecordedCall[] = []
  let previousRole = ''
  let number = 0
  try {
    for (const recorded of messages as unknown[]) {
      number++
      if (!isObject(recorded)) unreadable('it is not an object')
      const role = roleOf(recorded.role)
      const content = blocksOf(recorded, role)
      if (role === 'system' || role === 'developer') {
        instructions.push(...content)
        continue
      }
      if (role === 'assistant' && previousRole !== role) waiting = []
      const calls: RecordedCall[] = []
      for (const block of content) {
        if (block.type === 'toolUse') {
          if (role !== 'assistant') unreadable(`only the assistant calls tools, but its role is "${role}"`)
          const call = { toolUse: { name: block.name, toolUseId: block.toolUseId, input: block.input } }
          calls.push(call)
          waiting.push(call)
        } else if (block.type === 'toolResult') {
          const call = waiting.find(({ toolUse }) => toolUse.toolUseId === block.toolUseId)
          waiting = waiting.filter((other) => other !== call)
          if (call && !isAwaiting(block)) call.result = { status: block.status, content: block.content }
        }
      }
      // OpenAI gives each result a message. Handlers see the results of a turn in one, as on the other hosts.
      if (role === 'tool' && previousRole === role) turns.at(-1)?.message.content.push(...content)
      else turns.push({ message: { role: role === 'assistant' ? role : 'user', content }, number, calls })
      previousRole = role
    }
  } catch (error) {
    unreadable(`message ${number}: ${(error as Error).message}`)
  }
  return {
    id: typeof id === 'string' || typeof id === 'number' ? String(id) : undefined,
    principal: typeof principal === 'string' || isObject(principal) ? (principal as Principal) : undefined,
    systemPrompt: instructions.flatMap((block) => (block.type === 'text' ? [block.text] : [])).join('\n') || undefined,
    turns,
  }
}
