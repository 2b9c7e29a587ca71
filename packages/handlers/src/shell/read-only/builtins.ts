// The shell's own commands. Several can set a variable, or evaluate a variable's name as arithmetic and so run a command.
import { hasOption, notListed } from '../flags.ts'
import { isScriptVariable } from '../variables.ts'
import { mayBe } from '../words.ts'
import { alwaysReads, type Reader, readsByPosition, readsWith } from './reader.ts'

const anyArguments: Reader = () => undefined

/** `-v` stores the output in a variable, and so does `%n`. */
const printf: Reader = ([format]) => {
  if (!format) return undefined
  const printsOnly = !format.value.replace(/%[-+ #0]?\d*(?:\.\d+)?[%bcdefgioqsuxX]/g, '').includes('%')
  return format.known && !format.value.startsWith('-v') && printsOnly ? undefined : notListed(format)
}

/** `-v` evaluates the index in a name such as `a[$(command)]`. */
const test: Reader = (args) => {
  const risky = args.find((arg, i) => {
    const next = args[i + 1]
    return !arg.single || (mayBe(arg, '-v') && next && (!next.known || next.value.includes('[')))
  })
  return risky && notListed(risky)
}

const set: Reader = (args) => {
  const other = args.find(({ known, value }) => !known || !/^(?:[-+][eux]*o?|pipefail|errexit|nounset)$/.test(value))
  return other && notListed(other)
}

export const BUILTINS: Readonly<Record<string, Reader>> = {
  ':': anyArguments,
  '[': test,
  break: alwaysReads(),
  cd: alwaysReads('-LP'),
  command: readsByPosition('-vV', (parsed) => (hasOption(parsed, '-v', '-V') ? undefined : parsed.operands[0])),
  continue: alwaysReads(),
  echo: anyArguments,
  exit: alwaysReads(),
  false: anyArguments,
  printf,
  pwd: alwaysReads('-LP'),
  read: readsWith('-r -d=', ({ operands }) => operands.find((name) => !name.known || !isScriptVariable(name.value))),
  set,
  test,
  true: anyArguments,
  type: alwaysReads('-apPt'),
}
