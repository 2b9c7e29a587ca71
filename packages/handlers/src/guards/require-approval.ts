import {
  type Awaitable,
  type BeforeToolCallEvent,
  type ConfirmOptions,
  confirm,
  type Handler,
  proceed,
  type ToolInput,
} from '@reins/core'
import { ASK, type Ask, readAsk } from '../human/ask.ts'
import { readTerms, TERMS, type TermsOptions } from '../human/terms.ts'
import { checkOptions, FUNCTION, isFunction, type Rule, refuse, TEXT } from '../options.ts'
import { GUARD, type GuardOptions, TOOLS, type Tools, toolGuard } from './guard.ts'

export interface RequireApprovalOptions<Input = ToolInput>
  extends GuardOptions,
    TermsOptions<Input>,
    Pick<ConfirmOptions, 'evaluate'> {
  /** With `when`, the default is every tool. */
  readonly tools?: Tools
  /** Only `false` lets the call run unasked. */
  readonly when?: (event: BeforeToolCallEvent<Input>) => Awaitable<boolean>
  readonly prompt?: string | ((event: BeforeToolCallEvent<Input>) => string)
  /** Gets the answer in the terminal or from a function. Without it the call pauses. */
  readonly ask?: Ask
}

const PROMPT: Rule = [(value) => TEXT[0](value) || isFunction(value), 'text or a function']
const RULES = { tools: TOOLS, when: FUNCTION, prompt: PROMPT, ask: ASK, evaluate: FUNCTION, ...TERMS, ...GUARD }

/** Asks a person about calls of some tools, or those for which `when` holds. */
export function requireApproval<Input = ToolInput>(options: RequireApprovalOptions<Input>): Handler {
  checkOptions('requireApproval', options, RULES)
  const { tools = '*', when, prompt, evaluate } = options
  const ask = readAsk(options.ask)
  const termsOf = readTerms('requireApproval', options, { ask, evaluate })
  if (options.tools === undefined && !when) refuse('requireApproval', 'give tools, when, or both')
  // A function written in place takes the name of its option.
  const parts = when?.name && when.name !== 'when' ? [when.name] : []
  return toolGuard('requireApproval', { ...options, tools }, parts, async (untyped) => {
    const event = untyped as BeforeToolCallEvent<Input>
    // A question once asked is repeated, since its Confirm carries what judges the answer.
    if (when && !event.asked && (await when(event)) === false) return proceed()
    const text = typeof prompt === 'function' ? prompt(event) : prompt
    return confirm(text ?? `Approve ${JSON.stringify(event.toolUse.name)}?`, {
      ask,
      evaluate,
      ...(await termsOf(event)),
    })
  })
}
