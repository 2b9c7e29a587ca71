// Each pass starts from committed state, so counting on every pass, replays included, counts a call once.
import { type BaseEvent, deny, type Handler, proceed } from '@reins/core'
import { BOOLEAN, checkOptions, required } from '../options.ts'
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

interface CountOptions extends ToolGuardOptions {
  readonly max: number
  /** One count for all of `tools`. By default each tool has its own. */
  readonly together?: boolean
}

export interface CallLimitOptions extends CountOptions {
  readonly per: Scope
}

export interface RateLimitOptions extends CountOptions {
  readonly windowMs: number
}

export interface TokenBudgetOptions extends GuardOptions {
  /** Input and output tokens together. */
  readonly max: number
  readonly per: Scope
}

/** The session's record holds the time of each call in the window. */
const MAX_CALLS_IN_WINDOW = 10_000

const calls = (count: number): string => `${count} ${count === 1 ? 'call' : 'calls'}`
/** `tools` ignores letter case, so the count must too, or `Pay` would start afresh where `pay` ran out. */
const countKey = (tool: string, together: boolean): string => (together ? '' : tool.toLowerCase())
const subject = (tool: string, together: boolean): string => (together ? `the group that ${tool} is in` : tool)

/** Denies calls beyond `max` in an invocation or a session. */
export function callLimit(options: CallLimitOptions): Handler {
  checkOptions('callLimit', options, { ...TOOL_GUARD, max: wholeNumber(0), per: required(SCOPE), together: BOOLEAN })
  const { max, per, together = false } = options
  return toolGuard('callLimit', options, together ? [per, 'together'] : [per], ({ state, toolUse }) => {
    const key = countKey(toolUse.name, together)
    const used = state[per].get<number>(key) ?? 0
    if (used >= max) return deny(`The limit for ${subject(toolUse.name, together)} is ${calls(max)} per ${per}.`)
    state[per].set(key, used + 1)
    return proceed()
  })
}

/** Denies a call if its session has made `max` in the last `windowMs`. */
export function rateLimit(options: RateLimitOptions): Handler {
  checkOptions('rateLimit', options, {
    ...TOOL_GUARD,
    max: wholeNumber(1, MAX_CALLS_IN_WINDOW),
    windowMs: wholeNumber(1),
    together: BOOLEAN,
  })
  const { max, windowMs, together = false } = options
  const window = `${windowMs}ms`
  return toolGuard('rateLimit', options, together ? [window, 'together'] : [window], (event) => {
    const { state, toolUse } = event
    const key = countKey(toolUse.name, together)
    const now = event.now()
    // Workers' clocks differ, so a time in the future counts too.
    const times = (state.session.get<number[]>(key) ?? []).filter((time) => time > now - windowMs)
    const oldest = times.at(-max)
    if (oldest !== undefined) {
      const limit = `The limit for ${subject(toolUse.name, together)} is ${calls(max)} in ${windowMs / 1000} s.`
      return deny(`${limit} The next is allowed in ${Math.ceil((oldest + windowMs - now) / 1000)} s.`)
    }
    times.splice(times.findLastIndex((time) => time <= now) + 1, 0, now)
    state.session.set(key, times)
    return proceed()
  })
}

/** Ends the invocation at the first model request after `max` tokens have been used. */
export function tokenBudget(options: TokenBudgetOptions): Handler {
  checkOptions('tokenBudget', options, { max: wholeNumber(1), per: required(SCOPE), ...GUARD })
  const { max, per } = options
  const spent = (event: BaseEvent): number =>
    (per === 'session' ? event.state.session.get<number>('tokens') : event.usage?.totalTokens) ?? 0
  const handler: Handler = {
    ...identity('tokenBudget', options, [per]),
    beforeModelCall: (event) =>
      spent(event) >= max ? deny(`This ${per} has used its budget of ${max} tokens.`) : proceed(),
    // A call follows a response, so by now a host that counts tokens has reported some. A worker, which replays, has none.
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
