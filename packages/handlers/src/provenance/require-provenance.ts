import { type BeforeToolCallEvent, type Handler, type Message, proceed, type ToolInput } from '@reins/core'
import { mayHave, PATHS } from '../guards/argument-paths.ts'
import { readTools, TOOL_GUARD, TOOLS, type ToolGuardOptions, type Tools, toolGuard } from '../guards/guard.ts'
import { ASKING, type AskingOptions, readOtherwise } from '../guards/otherwise.ts'
import { checkOptions, oneOf, required } from '../options.ts'
import { ToolList } from '../tool-list.ts'
import { warn } from '../warning.ts'
import { digestOf, Memory } from './memory.ts'
import { presumedUserSources, toolSource, toolSourcesIn, userSources, vouches, whereSeen } from './sources.ts'
import { type Value, valuesIn } from './values.ts'
import type { Row } from './words.ts'

export interface RequireProvenanceOptions<Input = ToolInput> extends ToolGuardOptions, AskingOptions<Input> {
  /** Such as `to` or `payments.account`. Each element of a list on the way is checked. */
  readonly arguments: string | readonly string[]
  /** The tools whose successful results may supply a value. By default only the user may. */
  readonly trusted?: Tools
  /** What becomes of a call with a value from anywhere else. The default is `'ask'`. */
  readonly otherwise?: 'ask' | 'deny' | 'guide'
}

const OWNER = 'requireProvenance'
const RULES = {
  ...TOOL_GUARD,
  arguments: required(PATHS),
  trusted: TOOLS,
  otherwise: oneOf('ask', 'deny', 'guide'),
  ...ASKING,
}

const MAX_VALUES = 1000
const NAMED_VALUES = 10
const NAMED_LENGTH = 200

function describe(unknown: readonly Value[], where: ((value: Row) => string) | undefined): string {
  const sentences = unknown.slice(0, NAMED_VALUES).map(({ path, text, row }) => {
    const shown = JSON.stringify(text.length > NAMED_LENGTH ? `${text.slice(0, NAMED_LENGTH).toWellFormed()}…` : text)
    return `${path} ${shown} came neither from the user nor from a trusted tool.${where ? ` It ${where(row)}.` : ''}`
  })
  const more = unknown.length - sentences.length
  return [...sentences, ...(more > 0 ? [`The same goes for ${more} more.`] : [])].join(' ')
}

/**
 * Asks about a call if a value in these arguments came neither from the user nor from a trusted tool. Only the main
 * agent's user counts: not a sub-agent's prompt, a Guide's feedback, a framework's summary or an earlier node of a
 * graph. A result does not vouch for a value that was in its own call's arguments. A call with over 1,000 values, and
 * text of over a million characters, count as unknown.
 *
 * What it remembers is session state, so all who serve a conversation need one store and one session id. For an older
 * value it reads the history, which the MCP gateway and a worker lack, and a background call then cannot be edited.
 */
export function requireProvenance<Input = ToolInput>(options: RequireProvenanceOptions<Input>): Handler {
  checkOptions(OWNER, options, RULES)
  const paths = [options.arguments].flat()
  const respond = readOtherwise(OWNER, options.otherwise ?? 'ask', options)
  const tools = readTools(OWNER, 'tools', options.tools)
  const trusted = new ToolList(`${OWNER} trusted`, options.trusted ?? [])
  const isTrusted = (tool: string): boolean => trusted.admits(tool)
  const trustedResults = (messages: readonly Message[]) =>
    toolSourcesIn(messages, isTrusted).filter(({ succeeded }) => succeeded)

  let arePathsChecked = false
  /** A misspelt path would find no value, and so let every call through. */
  function reportUnmatched(event: BeforeToolCallEvent): void {
    trusted.reportUnmatched(guard.name, event)
    const guarded =
      arePathsChecked || event.replay ? [] : (event.tools ?? []).filter(({ name }) => tools.restricts(name))
    if (guarded.length === 0) return
    arePathsChecked = true
    for (const path of paths.filter((each) => !guarded.some((tool) => mayHave(tool, each)))) {
      warn(
        'REINS_UNMATCHED_ARGUMENT',
        `${guard.name}: none of its tools has the argument "${path}", so that is never checked.`,
      )
    }
    for (const { name } of guarded.filter((tool) => !paths.some((path) => mayHave(tool, path)))) {
      warn('REINS_UNMATCHED_ARGUMENT', `${guard.name}: ${name} has none of ${paths.join(', ')}, so its calls all pass.`)
    }
  }

  /** For what is too old or too long to be remembered, and for a host that never showed the user's input. */
  function withoutSourceInHistory(values: readonly Value[], event: BeforeToolCallEvent, memory: Memory): Value[] {
    const { messages, agentPath } = event
    const results = trustedResults(messages)
    const sources = memory.knowsUser
      ? memory.recognised([...userSources(messages), ...results])
      : [...(agentPath.length === 0 ? presumedUserSources(messages) : []), ...results]
    return values.filter(({ row }) => !sources.some((source) => vouches(source, row)))
  }

  const guard = toolGuard(OWNER, options, [paths], (event) => {
    reportUnmatched(event)
    const typed = event as BeforeToolCallEvent<Input>
    const values = valuesIn(event, paths)
    if (values.length > MAX_VALUES) {
      return respond(typed, `${paths.join(', ')} has over ${MAX_VALUES} values, which is too many to trace.`)
    }
    const memory = new Memory(event)
    const isRemembered = memory.read()
    const markOf = ({ row }: Value): string => digestOf(row, event.sessionId)
    // This is set once the call has waited. It may now be with a worker, which has no history.
    const foundBefore = event.state.call.get<string[]>('found')
    let unknown = values.filter((value) => !isRemembered(value.row) && !foundBefore?.includes(markOf(value)))
    if (unknown.length > 0 && !foundBefore) unknown = withoutSourceInHistory(unknown, event, memory)
    event.state.call.set('found', values.filter((value) => !unknown.includes(value)).map(markOf))
    if (unknown.length === 0) return respond(typed, undefined)
    return respond(typed, describe(unknown, foundBefore ? undefined : whereSeen(event.messages, isTrusted)))
  })

  const afterToolCall: Handler['afterToolCall'] = (event) => {
    const source = isTrusted(event.toolUse.name) ? toolSource(event.toolUse, event.result) : undefined
    if (source?.succeeded) new Memory(event).note('tools', [source])
    return proceed()
  }

  return {
    ...guard,
    beforeInvocation(event) {
      if (event.agentPath.length > 0) return proceed()
      const memory = new Memory(event)
      if (!memory.knowsUser) {
        // The conversation began without this guard, or each of its requests has a session of its own.
        const history = event.messages.slice(0, event.messages.length - event.input.length)
        memory.note('user', presumedUserSources(history))
        memory.note('tools', trustedResults(history))
      }
      memory.note('user', userSources(event.input))
      return proceed()
    },
    ...(options.trusted !== undefined && { afterToolCall }),
  }
}
