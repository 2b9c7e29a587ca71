// The session's transcript, in which the host writes a line for each message a moment after it. Its format is not promised.

import type { ContentBlock, Message, ResultBlock, ToolInput } from '@reins/core'
import { isObject, parseArguments } from '../shared/json.ts'
import { readFileSync } from './builtins.ts'

type Fields = Record<string, unknown>

/** What the host puts before a hook's reason for refusing a call. */
export const HOOK_REFUSAL = /^PreToolUse:\S+ hook error: /

/** How a second attempt at a call is refused. That says nothing of how the first one ended. */
export const ALREADY_RAN = 'ALREADY_RAN:'
const isDuplicate = (result: string): boolean => HOOK_REFUSAL.test(result) && /(ALREADY_RAN|IN_DOUBT): /.test(result)

/** The host writes these itself, in the user's role. */
export const HOST_TEXT = /^\s*<(local-command-|bash-std|system-reminder>|task-notification>)/

/** A sub-agent has a file of its own. */
export const transcriptPath = (main: string, agentId: string | undefined): string =>
  agentId === undefined ? main : main.replace(/\.jsonl$/, () => `/subagents/agent-${agentId}.jsonl`)

/** Only the lines that hold `text` are parsed. A session that is new, or is not saved, has no file. */
function linesWith(path: string, text: string): Fields[] | undefined {
  try {
    const lines = readFileSync(path, 'utf8').split('\n')
    return lines
      .filter((line) => line.includes(text))
      .map(parseArguments)
      .filter((line) => line !== undefined)
  } catch {
    return undefined
  }
}

const blocksOf = (content: unknown): Fields[] =>
  Array.isArray(content) ? content.filter(isObject) : [{ type: 'text', text: String(content ?? '') }]

const contentOf = ({ message }: Fields): Fields[] => (isObject(message) ? blocksOf(message.content) : [])

const readResultBlock = (block: Fields): ResultBlock =>
  block.type === 'text' ? { type: 'text', text: String(block.text) } : { type: 'opaque', value: block }

function readBlock(block: Fields, isRelayed: boolean): ContentBlock {
  if (block.type === 'tool_use') {
    return { type: 'toolUse', name: String(block.name), toolUseId: String(block.id), input: block.input as ToolInput }
  }
  if (block.type === 'tool_result') {
    const content = blocksOf(block.content).map(readResultBlock)
    return {
      type: 'toolResult',
      toolUseId: String(block.tool_use_id),
      status: block.is_error ? 'error' : 'success',
      content,
    }
  }
  if (block.type !== 'text') return { type: 'opaque', value: block }
  const text = String(block.text)
  return isRelayed || HOST_TEXT.test(text) ? { type: 'text', text, relayed: true } : { type: 'text', text }
}

/** A message that arrives during a turn is written as an attachment. */
function unwrapQueued(line: Fields): Fields {
  const { attachment } = line
  if (!isObject(attachment) || attachment.type !== 'queued_command') return line
  const isHuman = !isObject(attachment.origin) || attachment.origin.kind === 'human'
  return { ...line, type: 'user', message: { content: attachment.prompt }, isMeta: attachment.isMeta || !isHuman }
}

export function readMessages(path: string): Message[] | undefined {
  const lines = linesWith(path, '"uuid"')?.map(unwrapQueued)
  if (!lines) return undefined
  const messages: Message[] = []
  for (const line of lines) {
    const { type: role, isMeta, isCompactSummary, isSidechain } = line
    if (role !== 'user' && role !== 'assistant') continue
    const isRelayed = role === 'user' && Boolean(isMeta || isCompactSummary || isSidechain)
    const content = contentOf(line).map((block) => readBlock(block, isRelayed))
    // Each block of a message has a line of its own.
    const last = messages.at(-1)
    if (last?.role === role) last.content.push(...content)
    else messages.push({ role, content })
  }
  return messages
}

/** `started` also covers a call that was interrupted, which the host words as a refusal. */
export type Fate = 'refused' | 'started' | 'unknown'

/** The only place where the host says that it did not run a call. */
export function fateOf(path: string, toolUseId: string, sinceMs: number): Fate {
  const isItsResult = (block: Fields): boolean =>
    block.tool_use_id === toolUseId && !(block.is_error && isDuplicate(String(block.content)))
  const line = linesWith(path, JSON.stringify(toolUseId))?.findLast((each) => contentOf(each).some(isItsResult))
  if (!line || Date.parse(String(line.timestamp)) < sinceMs) return 'unknown'
  const { toolDenialKind, toolCallEnded = 'stopped_before_run' } = line
  return toolDenialKind && toolCallEnded === 'stopped_before_run' ? 'refused' : 'started'
}
