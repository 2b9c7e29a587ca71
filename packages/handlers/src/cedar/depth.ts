// The engine recurses over a policy, and one overflow of its stack breaks it for the whole process. Its parser
// overflowed at 300 brackets and its evaluator at 400 alternatives, so these limits keep well short of that.
import type { PolicyJson } from '@cedar-policy/cedar-wasm/nodejs'
import { refuse } from './options.ts'
import { place, type Source } from './sources.ts'

const MAX_BRACKETS = 50
const MAX_OPERATORS = 1000
const MAX_IFS = 100
const MAX_LEVELS = 100

const ADVICE = 'Split it, or write a list as [a, b, c].contains(x)'

/** Comments and strings come first so that they are passed over. */
const TOKENS = /\/\/[^\n]*|"(?:[^"\\]|\\.)*"?|(?<open>[([{])|(?<close>[)\]}])|(?<operator>&&|\|\||[.+*])|\bif\b|;/gs

/** Before parsing. */
export function checkSize(source: Source): void {
  let brackets = 0
  let operators = 0
  let ifs = 0
  for (const { 0: token, groups = {}, index } of source.text.matchAll(TOKENS)) {
    if (groups.open) brackets++
    if (groups.close) brackets--
    if (groups.operator) operators++
    if (token === 'if') ifs++
    if (token === ';') [operators, ifs] = [0, 0]
    if (brackets > MAX_BRACKETS || operators > MAX_OPERATORS || ifs > MAX_IFS) {
      const limit = `${MAX_OPERATORS} operators, ${MAX_IFS} ifs and ${MAX_BRACKETS} nested brackets`
      refuse(`${place(source, index)}: a policy may have at most ${limit}. ${ADVICE}.`)
    }
  }
}

/** After parsing. Each level of an expression is two of its JSON, and Cedar joins the conditions with `&&`. */
export function depthProblem({ conditions }: PolicyJson): string | undefined {
  if (conditions.length + depthOf(conditions) / 2 <= MAX_LEVELS) return undefined
  return `a policy may be at most ${MAX_LEVELS} levels deep, and each && or || in a row adds one. ${ADVICE}`
}

function depthOf(value: unknown): number {
  if (typeof value !== 'object' || value === null) return 0
  return 1 + Object.values(value).reduce((deepest: number, item) => Math.max(deepest, depthOf(item)), 0)
}
