// Reads a program's arguments against a list of its options.
import { type Arg, literal, mayBeOption, quote } from './words.ts'

/** For each listed option, whether it takes a value. */
export type Flags = ReadonlyMap<string, boolean>

/**
 * `-abc` lists three short options, and `-#` a count such as `-20`. `=` marks those that need a value, as in `-nm=` or
 * `--lines=`. A long option whose value is optional is listed without `=`.
 */
export function flags(list: string): Flags {
  return new Map(
    (list.match(/\S+/g) ?? []).flatMap((entry) => {
      const name = entry.replace(/=$/, '')
      const names = name.startsWith('--') ? [name] : [...name.slice(1)].map((letter) => `-${letter}`)
      return names.map((each) => [each, entry.endsWith('=')] as const)
    }),
  )
}

export interface Syntax {
  readonly flags: Flags
  /** The first operand ends the options, as it does for wrappers and for BSD programs. */
  readonly optionsFirst?: boolean
  /** No option of the program writes or runs anything, so it does not matter what a word expands to. */
  readonly anyExpansion?: boolean
  /** Options that in every version take the next word as their value, even if it starts with a dash. */
  readonly anyValue?: readonly string[]
}

type Option = readonly [name: string, value?: Arg]

export interface Parsed {
  readonly options: readonly Option[]
  readonly operands: readonly Arg[]
}

export const notListed = ({ text, known }: Arg): string =>
  known ? `${quote(text)} is not known to be harmless here` : `${quote(text)} could expand to anything`

/** The options in one word, if all are listed. The last one's value may be still to come. */
function optionsIn(arg: Arg, listed: Flags): Option[] | undefined {
  const long = /^(--[^=]+)=/.exec(arg.start)
  if (long?.[1]) {
    const value = { ...arg, value: arg.value.slice(long[0].length), start: arg.start.slice(long[0].length) }
    return listed.has(long[1]) ? [[long[1], value]] : undefined
  }
  if (!arg.known) return undefined
  if (arg.value.startsWith('--')) return listed.has(arg.value) ? [[arg.value]] : undefined
  const found: Option[] = []
  for (let i = 1; i < arg.value.length; i++) {
    const name = `-${arg.value[i]}`
    const takesValue = listed.get(name) ?? (/\d/.test(name) ? listed.get('-#') : undefined)
    if (takesValue === undefined) return undefined
    if (takesValue && i + 1 < arg.value.length) return [...found, [name, literal(arg.value.slice(i + 1))]]
    found.push([name])
  }
  return found
}

/** Versions of a program differ in which options take a value, so a value must not be able to pass for an option. */
const isPlainValue = (arg: Arg): boolean => arg.single && (!mayBeOption(arg) || (arg.known && /^-\d+$/.test(arg.value)))

/** Gives the options and operands, or says which word is not on the list. */
export function parseFlags(args: readonly Arg[], syntax: Syntax): Parsed | string {
  const options: Option[] = []
  const operands: Arg[] = []
  for (let i = 0; i < args.length; i++) {
    const arg = args[i] as Arg
    if (arg.known && arg.value === '--') return { options, operands: operands.concat(args.slice(i + 1)) }
    if (!mayBeOption(arg) || (syntax.anyExpansion && !arg.known)) {
      if (syntax.optionsFirst) return { options, operands: args.slice(i) }
      operands.push(arg)
      continue
    }
    const found = optionsIn(arg, syntax.flags)
    if (!found) return notListed(arg)
    for (const [name, attached] of found) {
      const next = !attached && syntax.flags.get(name) ? args[++i] : undefined
      const isFree = syntax.anyExpansion || (next?.single && syntax.anyValue?.includes(name))
      if (next && !isFree && !isPlainValue(next)) return notListed(next)
      options.push([name, attached ?? next])
    }
  }
  return { options, operands }
}

export const hasOption = ({ options }: Parsed, ...names: string[]): boolean =>
  options.some(([name]) => names.includes(name))

export const valuesOf = ({ options }: Parsed, ...names: string[]): Arg[] =>
  options.flatMap(([name, value]) => (value && names.includes(name) ? [value] : []))
