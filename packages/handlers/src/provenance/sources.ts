// The places in a conversation where a value may have come from.
import type { Message, ResultContent, TextBlock, ToolUse } from '@reins/core'
import { hasWord, type Row, rowOf, rowOfJson } from './words.ts'

/** Something that vouches for the values in `says`, except for those that the model itself had `given` it. */
export interface Source {
  readonly says: Row
  readonly given?: Row
}

export const vouches = ({ says, given }: Source, value: Row): boolean =>
  hasWord(value) && says.includes(value) && !given?.includes(value)

export interface ToolSource extends Source {
  readonly tool: string
  readonly succeeded: boolean
}

/** How Reins' own words to the model start. Some hosts keep them in the history as a tool's success. */
const NOT_A_RESULT =
  /^(DENIED|GUIDANCE|CONFIRMATION_FAILED|INVALID_ARGUMENTS|AWAITING_APPROVAL|CANCELLED|IN_DOUBT|PAUSED|WAITING): /

/** Guide feedback, which an adapter may have put in the history as a user's message. */
const FEEDBACK = /^(GUIDANCE: )?\[[^\]\n]+\] /

export function toolSource({ name, input }: ToolUse, { status, content }: ResultContent): ToolSource {
  const values = content.flatMap((block) =>
    block.type === 'opaque' ? [] : [block.type === 'text' ? block.text : block.json],
  )
  const isRefusal = typeof values[0] === 'string' && NOT_A_RESULT.test(values[0])
  return {
    tool: name,
    succeeded: status === 'success' && !isRefusal,
    says: values.map(rowOfJson).join(''),
    given: rowOfJson(input),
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

const asSources = (blocks: readonly TextBlock[]): Source[] =>
  blocks.filter(({ relayed }) => !relayed).map(({ text }) => ({ says: rowOf(text) }))

export const userSources = (messages: readonly Message[]): Source[] => asSources(textsOf(messages, 'user'))

/** For a history whose input the guard did not see: what passes for the user's own words. */
export function presumedUserSources(messages: readonly Message[]): Source[] {
  const spoken = messages.filter(({ content }) => content.every(({ type }) => type !== 'toolResult'))
  return asSources(textsOf(spoken, 'user').filter(({ text }) => !FEEDBACK.test(text)))
}

/** Finishes "It ..." for a value that nothing vouches for. */
export function whereSeen(value: Row, messages: readonly Message[], isTrusted: (tool: string) => boolean): string {
  if (!hasWord(value)) return 'cannot be traced, since it is too long or has no letter or digit'
  const results = toolSourcesIn(messages, () => true).filter(({ says }) => says.includes(value))
  const origin = results.find((source) => vouches(source, value))
  if (origin && !isTrusted(origin.tool)) return `was seen in a result of ${origin.tool}, which is not trusted`
  if (origin?.succeeded) return `was seen in a result of ${origin.tool} that this check does not know as a success`
  if (origin) return `was seen in a call of ${origin.tool} that did not succeed`
  const isIn = (role: Message['role']): boolean =>
    textsOf(messages, role).some(({ text }) => rowOf(text).includes(value))
  if (isIn('user')) return "was seen in a prompt or a note that is not the user's own message"
  if (results[0]) return `was seen in a result of ${results[0].tool}, which only repeated what the model gave it`
  return isIn('assistant') ? "was seen only in the model's own words" : 'was seen nowhere in this conversation'
}
