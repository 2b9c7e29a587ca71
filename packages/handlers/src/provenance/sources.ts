// The places in a conversation where a value may have come from.
import type { Message, ResultContent, TextBlock, ToolUse } from '@reins/core'
import { isRecord } from '../options.ts'
import { rowOfJson } from './json-words.ts'
import { hasWord, holds, type Row, rowOfSource } from './words.ts'

/** Something that vouches for the values in `says`, except for those that the model itself had `given` it. */
export interface Source {
  readonly says: Row
  readonly given?: Row
}

export const vouches = ({ says, given = '' }: Source, value: Row): boolean =>
  hasWord(value) && holds(says, value) && !holds(given.replaceAll('\t', ' '), value)

export interface MessageSource extends Source {
  /** What it is known by when it comes again in a history. */
  readonly id: string
}

export interface ToolSource extends MessageSource {
  readonly tool: string
  readonly succeeded: boolean
}

/** How Reins' own words to the model start. Some hosts keep them in the history as a tool's success. */
const NOT_A_RESULT =
  /^(DENIED|GUIDANCE|CONFIRMATION_FAILED|INVALID_ARGUMENTS|AWAITING_APPROVAL|CANCELLED|IN_DOUBT|PAUSED|WAITING): /

/** Guide feedback, which an adapter may have put in the history as a user's message. */
const FEEDBACK = /^(GUIDANCE: )?\[[^\]\n]+\] /

/** A shorter word may be inside an argument by chance. */
const MIN_ECHO_LENGTH = 6

const withoutSigns = (text: string): string => text.replace(/[^\p{L}\p{N}]/gu, '')

/** The words of a result that are in the arguments in another form: without spaces, say, or as a part of a path. */
function reshapedEchoes(says: Row, given: Row): Row {
  const squeezed = withoutSigns(given)
  const isEcho = (bare: string): boolean => bare.length >= MIN_ECHO_LENGTH && squeezed.includes(bare)
  return [...new Set(says.split(' '))].flatMap((word) => (isEcho(withoutSigns(word)) ? ` ${word} ` : [])).join('')
}

/** An MCP server's error comes as an ordinary result on some hosts. */
const isFailure = (value: unknown): boolean =>
  typeof value === 'string' ? NOT_A_RESULT.test(value) : isRecord(value) && value.isError === true

export function toolSource({ name, toolUseId, input }: ToolUse, { status, content }: ResultContent): ToolSource {
  const values = content.flatMap((block) =>
    block.type === 'opaque' ? [] : [block.type === 'text' ? block.text : block.json],
  )
  const says = values.map((value) => rowOfJson(value)).join('')
  const given = rowOfJson(input)
  return {
    // Not its words, since a later handler may redact those.
    id: JSON.stringify([name, toolUseId]),
    tool: name,
    succeeded: status === 'success' && !isFailure(values[0]),
    says,
    given: given + reshapedEchoes(says, given),
  }
}

/** Models reuse ids, so a result answers the latest turn's calls. If two of those share an id, it vouches for nothing. */
export function toolSourcesIn(messages: readonly Message[], isWanted: (tool: string) => boolean): ToolSource[] {
  const sources: ToolSource[] = []
  let calls: ToolUse[] = []
  for (const [index, { role, content }] of messages.entries()) {
    if (role === 'assistant' && messages[index - 1]?.role !== role) calls = []
    for (const block of content) {
      if (block.type === 'toolUse') calls.push(block)
      if (block.type !== 'toolResult') continue
      const [call, ...others] = calls.filter(({ toolUseId }) => toolUseId === block.toolUseId)
      if (!call || !isWanted(call.name)) continue
      const source = toolSource(call, block)
      sources.push(others.length === 0 ? source : { ...source, succeeded: false })
    }
  }
  return sources
}

const textsOf = (messages: readonly Message[], role: Message['role']): TextBlock[] =>
  messages
    .filter((message) => message.role === role)
    .flatMap(({ content }) => content.filter((block) => block.type === 'text'))

const asSources = (blocks: readonly TextBlock[]): MessageSource[] =>
  blocks.filter(({ relayed }) => !relayed).map(({ text }) => ({ id: text, says: rowOfSource(text) }))

export const userSources = (messages: readonly Message[]): MessageSource[] => asSources(textsOf(messages, 'user'))

/** For a history whose input the guard did not see: what passes for the user's own words. */
export function presumedUserSources(messages: readonly Message[]): MessageSource[] {
  const spoken = messages.filter(({ content }) => content.every(({ type }) => type !== 'toolResult'))
  return asSources(textsOf(spoken, 'user').filter(({ text }) => !FEEDBACK.test(text)))
}

/** Reads the history once, and gives a function that finishes "It ..." for a value that nothing vouches for. */
export function whereSeen(messages: readonly Message[], isTrusted: (tool: string) => boolean): (value: Row) => string {
  const allResults = toolSourcesIn(messages, () => true)
  const rowsOf = (role: Message['role']): Row[] => textsOf(messages, role).map(({ text }) => rowOfSource(text))
  const rows = { user: rowsOf('user'), assistant: rowsOf('assistant') }
  return (value) => {
    if (!hasWord(value)) return 'cannot be traced, since it is too long or has no letter or digit'
    const results = allResults.filter(({ says }) => holds(says, value))
    const origin = results.find((source) => vouches(source, value))
    if (origin && !isTrusted(origin.tool)) return `was seen in a result of ${origin.tool}, which is not trusted`
    if (origin?.succeeded) return `was seen in a result of ${origin.tool} that this check does not know as a success`
    if (origin) return `was seen in a call of ${origin.tool} that did not succeed`
    const isIn = (role: Message['role']): boolean => rows[role].some((row) => holds(row, value))
    if (isIn('user')) return "was seen in a prompt or a note that is not known as the user's own message"
    if (results[0]) return `was seen in a result of ${results[0].tool}, which only repeated what the model gave it`
    return isIn('assistant') ? "was seen only in the model's own words" : "was not seen whole in this agent's history"
  }
}
