import { type AfterToolCallEvent, type Awaitable, deny, type Handler, proceed, type ToolUse } from '@reins/core'
import { sha256 } from '../builtins.ts'
import { checkOptions, FUNCTION, required, TEXT } from '../options.ts'
import {
  readTools,
  SCOPE,
  type Scope,
  TOOL_GUARD,
  TOOLS,
  type ToolGuardOptions,
  type Tools,
  toolGuard,
} from './guard.ts'

export interface RequireOrderOptions extends ToolGuardOptions {
  /** One of these must have succeeded. */
  readonly after: Tools
  /**
   * A top-level argument that must be the same text, number or Date in both calls. The latest 256 values are
   * remembered.
   */
  readonly matching?: string
  /** How long a success counts. The default is `'session'`. */
  readonly per?: Scope
  /** For a tool that reports failure in an ordinary result. Only `true` is a success. */
  readonly succeeded?: (event: AfterToolCallEvent) => Awaitable<boolean>
}

/** Keeps the cost of a call flat. A value that has been forgotten has to be looked up again. */
const REMEMBERED = 256

const RULES = { ...TOOL_GUARD, after: required(TOOLS), matching: TEXT, per: SCOPE, succeeded: FUNCTION }

/** Denies `tools` until one of `after` has succeeded. */
export function requireOrder(options: RequireOrderOptions): Handler {
  checkOptions('requireOrder', options, RULES)
  const { matching, per = 'session', succeeded } = options
  const after = readTools('requireOrder', 'after', options.after)
  const first = `${[options.after].flat().join(' or ')} successfully${matching ? ` with the same ${matching}` : ''}`

  /** A digest, so that the state is small and holds no argument. */
  const markOf = ({ input }: ToolUse): string | undefined => {
    if (!matching) return ''
    const given = input[matching]
    const value = given instanceof Date ? given.toJSON() : given
    return typeof value === 'string' || typeof value === 'number' ? sha256(String(value), 'base64') : undefined
  }

  const parts = matching ? ['after', options.after, matching] : ['after', options.after]
  const guard = toolGuard('requireOrder', options, parts, (event) => {
    after.reportUnmatched(guard.name, event)
    const mark = markOf(event.toolUse)
    if (mark !== undefined && event.state[per].get<string[]>('done')?.includes(mark)) return proceed()
    // A Guide would let the chain go on, and a limit further down would count the call.
    return deny(`Call ${first} first.`)
  })
  return {
    ...guard,
    async afterToolCall(event) {
      if (!after.admits(event.toolUse.name) || event.result.status !== 'success') return proceed()
      const mark = markOf(event.toolUse)
      if (mark === undefined || (succeeded && (await succeeded(event)) !== true)) return proceed()
      const others = event.state[per].get<string[]>('done')?.filter((other) => other !== mark) ?? []
      event.state[per].set('done', [...others, mark].slice(-REMEMBERED))
      return proceed()
    },
  }
}
