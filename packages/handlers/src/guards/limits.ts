// Each pass starts from committed state, so a call is counted once however often it is judged.
import {
  type BaseEvent,
  type BeforeToolCallEvent,
  type Deny,
  deny,
  type Handler,
  type Proceed,
  proceed,
  type StateScope,
  type ToolInput,
} from '@reins/core'
import { BOOLEAN, checkOptions, refuse, required } from '../options.ts'
import {
  GUARD,
  type GuardOptions,
  identity,
  SCOPE,
  type Scope,
  TOOL_GUARD,
  type ToolGuardOptions,
  toolGuard,
  wholeNumber,
} from './guard.ts'
import { denyUncountable, isScope, PER, type Per, perName, startedScope } from './per.ts'

interface CountOptions extends ToolGuardOptions {
  readonly max: number
  /** One count for all of `tools`. By default each tool has its own. */
  readonly together?: boolean
  /** Leaves out calls that never start, as a count per principal or per key always does. */
  readonly onlyStarted?: boolean
}

export interface CallLimitOptions<Input = ToolInput> extends CountOptions {
  readonly per: Per<Input>
}

export interface RateLimitOptions<Input = ToolInput> extends CountOptions {
  /** `max`, which is at most 10,000, applies to any period of this length. */
  readonly windowMs: number
  /** The default is `'session'`. */
  readonly per?: Per<Input>
}

export interface TokenBudgetOptions extends GuardOptions {
  /** Input and output tokens together. */
  readonly max: number
  readonly per: Scope
}

/** A record holds the time of each call in the window. */
const MAX_CALLS_IN_WINDOW = 10_000

const calls = (count: number): string => `${count} ${count === 1 ? 'call' : 'calls'}`
/** `tools` ignores letter case, so the count must too, or `Pay` would start afresh where `pay` ran out. */
const countKey = (tool: string, together: boolean): string => (together ? '' : tool.toLowerCase())
const subject = (tool: string, together: boolean): string => (together ? `the group that ${tool} is in` : tool)

const COUNT = { ...TOOL_GUARD, together: BOOLEAN, onlyStarted: BOOLEAN }

type Count = (scope: StateScope, event: BeforeToolCallEvent) => Proceed | Deny

/** A guard that gives `count` the scope that the call is counted in. */
function counter<Input>(owner: string, options: CountOptions, per: Per<Input>, parts: string[], count: Count): Handler {
  const { together, onlyStarted } = options
  if (onlyStarted === false && !isScope(per)) refuse(owner, `a count per ${perName(per)} is only of calls that start`)
  const named = together ? [...parts, 'together'] : parts
  if (isScope(per) && !onlyStarted) return toolGuard(owner, options, named, (event) => count(event.state[per], event))
  return toolGuard(owner, options, named, async (event) => {
    const scope = await startedScope(event as BeforeToolCallEvent<Input>, per)
    return scope ? count(scope, event) : denyUncountable(event.toolUse.name, per)
  })
}

/** Denies calls beyond `max` in an invocation or a session, or for a principal or a key. */
export function callLimit<Input = ToolInput>(options: CallLimitOptions<Input>): Handler {
  checkOptions('callLimit', options, { ...COUNT, max: wholeNumber(0), per: required(PER) })
  const { max, per, together = false } = options
  const limit = `${calls(max)} per ${perName(per)}`
  return counter('callLimit', options, per, [perName(per)], (scope, { toolUse }) => {
    const key = countKey(toolUse.name, together)
    const used = scope.get<number>(key) ?? 0
    if (used >= max) return deny(`The limit for ${subject(toolUse.name, together)} is ${limit}.`)
    scope.set(key, used + 1)
    return proceed()
  })
}

/** Denies a call if there have been `max` in the last `windowMs`. */
export function rateLimit<Input = ToolInput>(options: RateLimitOptions<Input>): Handler {
  checkOptions('rateLimit', options, {
    ...COUNT,
    max: wholeNumber(1, MAX_CALLS_IN_WINDOW),
    windowMs: wholeNumber(1),
    per: PER,
  })
  const { max, windowMs, per = 'session', together = false } = options
  const parts = per === 'session' ? [`${windowMs}ms`] : [`${windowMs}ms`, perName(per)]
  return counter('rateLimit', options, per, parts, (scope, event) => {
    const { toolUse } = event
    const key = countKey(toolUse.name, together)
    const now = event.now()
    // Workers' clocks differ, so a time in the future counts too.
    const times = (scope.get<number[]>(key) ?? []).filter((time) => time > now - windowMs)
    const oldest = times.at(-max)
    if (oldest !== undefined) {
      const limit = `The limit for ${subject(toolUse.name, together)} is ${calls(max)} in ${windowMs / 1000} s.`
      return deny(`${limit} The next is allowed in ${Math.ceil((oldest + windowMs - now) / 1000)} s.`)
    }
    times.splice(times.findLastIndex((time) => time <= now) + 1, 0, now)
    scope.set(key, times)
    return proceed()
  })
}

/**
 * Ends the invocation at the first model request after `max` tokens have been used. Per session it acts at
 * afterModelCall, so responses are buffered.
 */
export function tokenBudget(options: TokenBudgetOptions): Handler {
  checkOptions('tokenBudget', options, { max: wholeNumber(1), per: required(SCOPE), ...GUARD })
  const { max, per } = options
  const spent = (event: BaseEvent): number =>
    (per === 'session' ? event.state.session.get<number>('tokens') : event.usage?.totalTokens) ?? 0
  const handler: Handler = {
    ...identity('tokenBudget', options, [per]),
    beforeModelCall: (event) =>
      spent(event) >= max ? deny(`This ${per} has used its budget of ${max} tokens.`) : proceed(),
    // A call follows a response, so by now a host that counts tokens has reported some.
    // A worker has none, but it only ever judges again.
    beforeToolCall: ({ usage, replay }) =>
      usage || replay ? proceed() : deny('The token budget cannot be kept, since this host reports no token usage.'),
  }
  // Acting at afterModelCall makes hosts buffer responses, and only a session needs it.
  if (per === 'invocation') return handler
  return {
    ...handler,
    afterModelCall(event) {
      const { inputTokens = 0, outputTokens = 0, totalTokens = inputTokens + outputTokens } = event.responseUsage ?? {}
      event.state.session.set('tokens', spent(event) + totalTokens)
      return proceed()
    },
  }
}
