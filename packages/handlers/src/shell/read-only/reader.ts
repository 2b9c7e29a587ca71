// The ways to describe a program that only reads.
import { flags, notListed, type Parsed, parseFlags, type Syntax } from '../flags.ts'
import type { Arg } from '../words.ts'

/** Says why the program may do more than read with these arguments, or gives `undefined`. */
export type Reader = (args: readonly Arg[]) => string | undefined

/** Picks out an operand that would make the program do more than read. */
export type Objection = (parsed: Parsed) => Arg | undefined

export function readerOf(syntax: Syntax, objection?: Objection): Reader {
  return (args) => {
    const parsed = parseFlags(args, syntax)
    if (typeof parsed === 'string') return parsed
    const operand = objection?.(parsed)
    return operand && notListed(operand)
  }
}

/** A program that no argument can make write or run anything, so that its words may come from expansions. */
export const alwaysReads = (list = ''): Reader =>
  readerOf({ flags: flags(`${list} --help --version`), anyExpansion: true })

/** A program that only reads as long as it has no other options than these. */
export const readsWith = (list: string, objection?: Objection): Reader => readerOf({ flags: flags(list) }, objection)

/** The same where the place of an operand matters. Every word after the first operand counts as one. */
export const readsByPosition = (list: string, objection: Objection): Reader =>
  readerOf({ flags: flags(list), optionsFirst: true }, objection)

export const atMost =
  (count: number): Objection =>
  ({ operands }) =>
    operands[count] ?? operands.find(({ single }) => !single)
