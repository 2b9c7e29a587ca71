// The options that hosts share, and how every entry point refuses bad ones.
import { type Gate, ReinsError } from '@reins/core'

/** A value, or a function that reads it from the host's context for each invocation. */
export type FromContext<Context, T> = T | ((context: Context) => T | undefined)

export function fromContext<Context, T>(option: FromContext<Context, T> | undefined, context: Context): T | undefined {
  return typeof option === 'function' ? (option as (context: Context) => T | undefined)(context) : option
}

/** What an option must be if it is given, in words and as a test. */
type Kind = readonly [words: string, holds: (value: unknown) => boolean]

/** For an option that core or the host checks. */
export const ANY: Kind = ['anything', () => true]
export const NAMES: Kind = ['a list of names', Array.isArray]
export const TEXT: Kind = ['a string that is not empty', (value) => typeof value === 'string' && value !== '']
export const FLAG: Kind = ['true or false', (value) => typeof value === 'boolean']

export function badOptions(where: string, problem: string): ReinsError {
  return new ReinsError('invalid_config', `${where}() ${problem}`)
}

export function needGate(where: string, gate: Gate): void {
  if (typeof gate?.open !== 'function') throw badOptions(where, 'needs a gate from createGate().')
}

export function checkOptions<Options extends object>(
  where: string,
  gate: Gate,
  options: Options,
  kinds: Readonly<Record<keyof Options, Kind>>,
): void {
  needGate(where, gate)
  checkOptionNames(where, options, kinds)
}

/** A misspelt option is refused, since the rule that it was meant to set would silently not apply. */
export function checkOptionNames<Options extends object>(
  where: string,
  options: Options,
  kinds: Readonly<Record<keyof Options, Kind>>,
): void {
  for (const [name, value] of Object.entries(options)) {
    if (!Object.hasOwn(kinds, name)) {
      throw badOptions(where, `has no option "${name}". It takes ${Object.keys(kinds).join(', ')}.`)
    }
    const [words, holds] = kinds[name as keyof Options]
    if (value !== undefined && !holds(value)) throw badOptions(where, `needs ${name} to be ${words}.`)
  }
}
