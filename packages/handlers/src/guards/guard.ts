// What the guards have in common.
import { type BeforeToolCallEvent, type Handler, type OnError, proceed } from '@reins/core'
import { oneOf, type Rule, refuse, required, TEXT } from '../options.ts'
import { ToolList } from '../tool-list.ts'

export interface GuardOptions {
  /** State and approvals are stored under it. The default is made from the guard's kind and its tools. */
  readonly name?: string
  /** The default is `'deny'`. */
  readonly onError?: Exclude<OnError, 'proceed'>
}

/** Names and globs. An entry after `!` is an exception to the others. */
export type Tools = string | readonly string[]

export interface ToolGuardOptions extends GuardOptions {
  readonly tools: Tools
}

export type Scope = 'invocation' | 'session'

export const TOOLS: Rule = [
  (value) => typeof value === 'string' || Array.isArray(value),
  'a tool name, a glob or an array of them',
]
export const SCOPE = oneOf('invocation', 'session')
export const GUARD = { name: TEXT, onError: oneOf('deny', 'throw') }
export const TOOL_GUARD = { tools: required(TOOLS), ...GUARD }

export const wholeNumber = (least: number, most = Number.MAX_SAFE_INTEGER): Rule => [
  (value) => Number.isInteger(value) && Number(value) >= least && Number(value) <= most,
  `a whole number ${most === Number.MAX_SAFE_INTEGER ? `of at least ${least}` : `from ${least} to ${most}`}`,
  'required',
]

/** A list that can match nothing would leave its guard idle. */
export function readTools(owner: string, option: string, tools: Tools): ToolList {
  const list = new ToolList(`${owner} ${option}`, tools)
  if ([tools].flat().every((entry) => entry.trim().startsWith('!'))) {
    refuse(owner, `${option} names no tool. For all tools but some, write ['*', '!name']`)
  }
  return list
}

/** `requireOrder` and `['refund']` give `require-order:refund`. */
export function identity(owner: string, options: GuardOptions, parts: readonly Tools[]): Required<GuardOptions> {
  const kind = owner.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)
  return { name: options.name ?? [kind, ...parts].join(':'), onError: options.onError ?? 'deny' }
}

export type Check = NonNullable<Handler['beforeToolCall']>

/**
 * A `final` handler that puts calls of `options.tools` to `check`, unless `applies` picks other calls. `parts` tell it
 * from others of its kind.
 */
export function toolGuard(
  owner: string,
  options: ToolGuardOptions,
  parts: readonly Tools[],
  check: Check,
  applies = (tools: ToolList, tool: string): boolean => tools.restricts(tool),
): Handler {
  const tools = readTools(owner, 'tools', options.tools)
  const { name, onError } = identity(owner, options, [options.tools, ...parts])
  return {
    name,
    onError,
    final: true,
    beforeToolCall(event: BeforeToolCallEvent) {
      tools.reportUnmatched(name, event)
      return applies(tools, event.toolUse.name) ? check(event) : proceed()
    },
  }
}
