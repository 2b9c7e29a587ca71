import { ReinsError } from '@reins/core'

/** What an option must be: a test, and the words that finish "x must be ...". */
export type Rule = readonly [holds: (value: unknown) => boolean, expected: string, presence?: 'required']

export const isFunction = (value: unknown): boolean => typeof value === 'function'
export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value)

export const required = ([holds, expected]: Rule): Rule => [holds, expected, 'required']
export const optional = ([holds, expected]: Rule): Rule => [holds, expected]
export const orFunction = ([holds, expected]: Rule): Rule => [
  (value) => holds(value) || isFunction(value),
  `${expected}, or a function`,
]
export const oneOf = (...values: readonly string[]): Rule => [
  (value) => values.includes(value as string),
  values.map((value) => `"${value}"`).join(' or '),
]
export const someOf = (values: readonly string[]): Rule => [
  (value) => Array.isArray(value) && value.every((item) => values.includes(item)),
  `an array with some of ${values.map((value) => `"${value}"`).join(', ')}`,
]

export const TEXT: Rule = [(value) => typeof value === 'string' && value.trim() !== '', 'text that is not blank']
export const BOOLEAN: Rule = [(value) => typeof value === 'boolean', 'true or false']
export const TIMEOUT: Rule = [
  (value) => typeof value === 'number' && value > 0 && value < 2 ** 31,
  'a positive number of milliseconds, below 2^31',
]
export const FUNCTION: Rule = [isFunction, 'a function']

/** `owner` is the class or function that the user called. */
export function refuse(owner: string, problem: string): never {
  throw new ReinsError('invalid_config', `${owner}: ${problem}.`)
}

/** Unknown options are refused, since a misspelt one would weaken the rule unseen. */
export function checkOptions<Options extends object>(
  owner: string,
  options: Options,
  rules: Readonly<Record<keyof Options, Rule>>,
): void {
  const names = Object.keys(rules)
  if (!isRecord(options)) refuse(owner, `pass an object of options, such as { ${names[0]}: ... }`)
  for (const option of Object.keys(options)) {
    if (!Object.hasOwn(rules, option)) refuse(owner, `"${option}" is not one of ${names.join(', ')}`)
  }
  for (const [option, [holds, expected, presence]] of Object.entries<Rule>(rules)) {
    const value = options[option]
    if (value === undefined ? presence : !holds(value)) refuse(owner, `${option} must be ${expected}`)
  }
}
