import { type Awaitable, type BeforeToolCallEvent, deny, type Handler, type ToolInput } from '@reins/core'
import { checkOptions, oneOf, optional, orFunction, type Rule, required } from '../options.ts'
import { argumentAt, PATH } from './argument-paths.ts'
import { TOOL_GUARD, type ToolGuardOptions, toolGuard, wholeNumber } from './guard.ts'
import { ASKING, type AskingOptions, readOtherwise } from './otherwise.ts'
import { denyUncountable, PER, type Per, perName, startedScope } from './per.ts'
import { add, inWindow, type Spending, subtract, totalOf, withSpent } from './spending.ts'

export interface BudgetOptions<Input = ToolInput> extends ToolGuardOptions, AskingOptions<Input> {
  /** An argument, or a function. A call whose amount is not a number of at least 0 is denied. */
  readonly amount: string | ((event: BeforeToolCallEvent<Input>) => Awaitable<unknown>)
  /** For all of `tools` together. */
  readonly max: number
  /** How long an amount counts. By default it counts for ever. */
  readonly windowMs?: number
  readonly per: Per<Input>
  /** What becomes of a call that would go over. The default is `'deny'`. */
  readonly otherwise?: 'deny' | 'ask'
}

const MAX: Rule = [
  (value) => typeof value === 'number' && value >= 0 && value < 1e15,
  'a number of at least 0, with at most 15 digits before the point',
  'required',
]
const RULES = {
  ...TOOL_GUARD,
  amount: required(orFunction(PATH)),
  max: MAX,
  windowMs: optional(wholeNumber(1)),
  per: required(PER),
  otherwise: oneOf('deny', 'ask'),
  ...ASKING,
}

const UNITS = [
  ['h', 3_600_000],
  ['min', 60_000],
] as const

function duration(ms: number): string {
  const [unit, size] = UNITS.find(([, each]) => ms % each === 0) ?? ['s', 1000]
  return `${ms / size} ${unit}`
}

/**
 * Keeps the sum of the amounts of the calls that start within `max`. Sums are exact for decimals of up to 15 digits.
 * Past 256 entries neighbours are merged, so an amount may count for up to 1/240 of the window too long, but never too
 * briefly.
 */
export function budget<Input = ToolInput>(options: BudgetOptions<Input>): Handler {
  checkOptions('budget', options, RULES)
  const { amount, max, windowMs, per, otherwise = 'deny' } = options
  const respond = readOtherwise('budget', otherwise, options)
  const limit = `${max} per ${perName(per)}${windowMs === undefined ? '' : ` in ${duration(windowMs)}`}`
  const named = typeof amount === 'string' ? [amount] : []
  const parts = [...named, perName(per), ...(windowMs === undefined ? [] : [`${windowMs}ms`])]

  return toolGuard('budget', options, parts, async (untyped) => {
    const event = untyped as BeforeToolCallEvent<Input>
    const { name, input } = event.toolUse
    const cost = typeof amount === 'string' ? argumentAt(input, amount) : await amount(event)
    if (typeof cost !== 'number' || !Number.isFinite(cost) || cost < 0) {
      return deny(`${name} has a budget, so its ${named[0] ?? 'amount'} must be a number of at least 0.`)
    }
    const scope = await startedScope(event, per)
    if (!scope) return denyUncountable(name, per)

    const now = event.now()
    const spending = inWindow(scope.get<Spending>('spent') ?? [], now, windowMs)
    const spent = totalOf(spending)
    const fits = add(spent, cost) <= max
    // This commits only if the call starts, as one that a person lets past the budget does.
    if (fits || otherwise === 'ask') scope.set('spent', withSpent(spending, now, cost, windowMs))
    if (fits) return respond(event, undefined)
    const left = Math.max(subtract(max, spent), 0)
    return respond(event, `The budget for ${name} is ${limit}. This call needs ${cost}, and ${left} is left.`)
  })
}
