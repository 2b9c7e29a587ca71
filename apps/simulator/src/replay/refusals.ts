// What a log says where a tool's result would stand, but no result of the tool does.
import { firstText } from '../awaiting.ts'
import { type AnswerBlock, textOf } from './formats/recorded.ts'

/** `waits`: it has not run yet. `unseen`: it started, and the log lacks what it returned. */
export type Fate = 'ran' | 'refused' | 'waits' | 'unseen'

// Some hosts keep a tool's text as a JSON string.
const REINS = /^"?(DENIED|GUIDANCE|CONFIRMATION_FAILED|CANCELLED|INVALID_ARGUMENTS|IN_DOUBT): /
const WAITS = /^"?(AWAITING_APPROVAL:|PAUSED: this call is waiting|WAITING: this call has not finished)/
const BACKGROUND_NEWS = 'Calls that waited for approval in the background have ended.'
const WITHHELD = 'The tool ran, and its result was withheld.'

/** How Claude Code, the OpenAI Agents SDK and LangChain word a call that their own checks stopped. */
const HOSTS =
  /^(The user doesn't want to (proceed|take this action)|<tool_use_error>|Tool execution was not approved\.|User rejected the tool call)/

export function fateOf(result: AnswerBlock): Fate {
  const { content, ran } = result
  if (ran === false) return 'refused'
  const text = firstText(result)
  if (text === undefined) return 'ran'
  if (WAITS.test(text)) return 'waits'
  // A result that the log marks as a success is the tool's own, whatever it says.
  if (ran) return 'ran'
  const word = REINS.exec(text)?.[1]
  if (!word) return HOSTS.test(text) ? 'refused' : 'ran'
  return word === 'IN_DOUBT' || `${text}\n${textOf(content)}`.includes(WITHHELD) ? 'unseen' : 'refused'
}

/**
 * Whether text in the user's role is Reins' own. A Guide's feedback reads `[handler] ...`, and follows a user's
 * message or a result, so there any name will do. Where a user's own message would stand, it takes a handler's name.
 */
export function isFeedback(text: string, followsResponse: boolean, handlers: ReadonlySet<string>): boolean {
  if (text.startsWith(BACKGROUND_NEWS)) return true
  const name = text[0] === '[' ? /^\[([^\]\n]+)\] /.exec(text)?.[1] : undefined
  return name !== undefined && (handlers.has(name) || (!followsResponse && /^[a-z][\w.:/-]*$/i.test(name)))
}
