// Which parts of `context` a set of policies reads, and which of them it treats as decimals.
import { isRecord } from './json.ts'
import { refuse } from './options.ts'
import { type Policy, where } from './policies.ts'

export interface Read {
  readonly path: string
  readonly fields: Map<string, Read>
  /** A policy that uses the value as a decimal. */
  decimal?: Policy
  /** A policy that uses the value in any other way. With neither, only its fields or its presence matter. */
  plain?: Policy
  /** The literals that a decimal is compared with. `undefined` stands for a value known only at run time. */
  readonly limits: Set<string | undefined>
  /** The whole numbers that a plain value is compared with. `undefined` stands for any other use of it. */
  readonly thresholds: Set<number | undefined>
}

/**
 * How the enclosing expression uses a value: as it is, to compare it with this whole number, or as a decimal that is
 * compared with these limits.
 */
type Use = 'plain' | number | readonly (string | undefined)[]

const DECIMAL_METHODS = new Set(['lessThan', 'lessThanOrEqual', 'greaterThan', 'greaterThanOrEqual'])
const COMPARISONS = new Set(['<', '<=', '>', '>=', '==', '!='])
const EQUALITIES = new Set(['==', '!=', 'contains', 'containsAll', 'containsAny'])

export const HOW_TO_COMPARE =
  'For a number that may have a fraction, write every rule with decimals, as in ' +
  'context.input.amount.greaterThan(decimal("100.0")). Whole numbers are then converted too'

/** An expression in Cedar's JSON form has one key, its operator. */
function split(expression: unknown): [operator: string, operands: Record<string, unknown>] {
  return Object.entries(expression as object)[0] as [string, Record<string, unknown>]
}

/** The decimals that an expression spells out, alone or in a set. */
function decimalsIn(expression: unknown): (string | undefined)[] {
  const [operator, operands] = split(expression)
  if (operator === 'Set') return Object.values(operands).flatMap(decimalsIn)
  if (operator !== 'decimal') return []
  const { Value: literal } = operands[0] as { Value?: unknown }
  return [typeof literal === 'string' ? literal : undefined]
}

/** What a comparison with `other` makes of a value. A set of decimals and other things makes two uses of it. */
function comparedWith(other: unknown, otherwise: Use): Use[] {
  const [operator, operands] = split(other)
  const limits = decimalsIn(other)
  if (limits.length === 0) return [otherwise]
  return operator === 'Set' && limits.length < Object.keys(operands).length ? [limits, otherwise] : [limits]
}

function wholeNumberIn(expression: unknown): number | undefined {
  const { Value: literal } = expression as { Value?: unknown }
  return Number.isSafeInteger(literal) ? (literal as number) : undefined
}

const unread = (path: string): Read => ({ path, fields: new Map(), limits: new Set(), thresholds: new Set() })

function field(parent: Read, name: string): Read {
  const read = parent.fields.get(name) ?? unread(`${parent.path}.${name}`)
  parent.fields.set(name, read)
  return read
}

export function readsOf(policies: readonly Policy[]): Read {
  const context = unread('context')
  for (const policy of policies) {
    for (const { body } of policy.json.conditions) new Walk(context, policy).use(body, 'plain')
  }
  refuseMixed(context, undefined)
  return context
}

class Walk {
  readonly #context: Read
  readonly #policy: Policy

  constructor(context: Read, policy: Policy) {
    this.#context = context
    this.#policy = policy
  }

  use(expression: unknown, ...uses: Use[]): void {
    for (const read of this.#resolve(expression)) {
      for (const use of uses) {
        if (typeof use === 'object') {
          read.decimal ??= this.#policy
          for (const limit of use) read.limits.add(limit)
        } else {
          read.plain ??= this.#policy
          read.thresholds.add(use === 'plain' ? undefined : use)
        }
      }
    }
  }

  /** Notes what the expression reads on the way, and gives the parts of the context that may be its value. */
  #resolve(expression: unknown): Read[] {
    const [operator, operands] = split(expression)
    if (operator === 'Value') return []
    if (operator === 'Var') return (operands as unknown) === 'context' ? [this.#context] : []
    if (operator === '.' || operator === 'has') {
      const names = [operands.attr].flat() as string[]
      const reads = this.#resolve(operands.left).map((read) => names.reduce(field, read))
      return operator === '.' ? reads : []
    }
    if (operator === 'if-then-else') {
      this.use(operands.if, 'plain')
      return [...this.#resolve(operands.then), ...this.#resolve(operands.else)]
    }
    const inner = Object.values(operands).filter(isRecord)
    const threshold = COMPARISONS.has(operator) ? inner.map(wholeNumberIn).find(Number.isInteger) : undefined
    if (threshold !== undefined) {
      for (const operand of inner) this.use(operand, threshold)
    } else if (DECIMAL_METHODS.has(operator) || EQUALITIES.has(operator)) {
      const otherwise: Use = EQUALITIES.has(operator) ? 'plain' : [undefined]
      for (const [i, operand] of inner.entries()) {
        const other = inner[i === 0 ? 1 : 0]
        this.use(operand, ...(other ? comparedWith(other, otherwise) : [otherwise]))
      }
    } else for (const operand of inner) this.use(operand, 'plain')
    return []
  }
}

/** To Cedar 12 and decimal("12.0") are unequal without an error, so one of two such rules would silently miss. */
function refuseMixed(read: Read, enclosing: Policy | undefined): void {
  const plain = read.plain ?? enclosing
  if (read.decimal && plain) {
    refuse(`${where(read.decimal)} uses ${read.path} as a decimal, but ${where(plain)} does not. ${HOW_TO_COMPARE}.`)
  }
  for (const inner of read.fields.values()) refuseMixed(inner, plain)
}
