// The arguments of find are an expression, which can hold commands.
import { notListed } from '../flags.ts'
import { type Arg, anyWords, mayBeOption } from '../words.ts'

const ALONE = new Set(
  `-H -L -P -a -and -o -or -not -true -false -empty -readable -writable -executable -depth -xdev -mount -follow
  -print -print0 -ls -prune -quit`.split(/\s+/),
)
const WITH_VALUE = new Set(
  `-name -iname -path -ipath -wholename -iwholename -lname -regex -iregex -regextype -type -xtype -size -perm -user -group
  -links -inum -samefile -maxdepth -mindepth -newer -newermt -mtime -mmin -atime -amin -ctime -cmin -printf`.split(
    /\s+/,
  ),
)
const RUNS = new Set(['-exec', '-execdir', '-ok', '-okdir'])

/** `{}` becomes a path below a starting point, which no program takes for an option. */
function withPath(arg: Arg, single: boolean): Arg {
  if (!arg.value.includes('{}')) return arg
  return { ...anyWords(arg.text, arg.value), start: arg.value === '{}' ? './' : '', single }
}

function endOfCommand(args: readonly Arg[], from: number, endsAtPlus: boolean): number {
  for (let i = from; i < args.length; i++) {
    if (args[i]?.value === ';' || (endsAtPlus && args[i]?.value === '+' && args[i - 1]?.value === '{}')) return i
  }
  return args.length
}

/** BSD find also ends `-ok` at `{} +`, and an expansion could give a `;` before another `-exec`. */
function mayEndEarlier(words: readonly Arg[]): boolean {
  if (words.some(({ value }, i) => value === '+' && words[i - 1]?.value.includes('{}'))) return true
  return words.some(({ known }) => !known) && words.some(({ value }) => RUNS.has(value))
}

interface Expression {
  /** What find runs, or `undefined` if it is not clear where a command ends. */
  readonly commands: Arg[][] | undefined
  /** Why find itself may do more than read. */
  readonly doubt: string | undefined
}

export function readFind(args: readonly Arg[]): Expression {
  const commands: Arg[][] = []
  let unlisted: Arg | undefined
  for (let i = 0; i < args.length; i++) {
    const arg = args[i] as Arg
    if (arg.known && RUNS.has(arg.value)) {
      const end = endOfCommand(args, i + 1, arg.value.startsWith('-exec'))
      const words = args.slice(i + 1, end)
      if (mayEndEarlier(words)) return { commands: undefined, doubt: notListed(arg) }
      commands.push(words.map((word) => withPath(word, args[end]?.value === ';')))
      // An expansion could give the `;` that ends the command early.
      unlisted ??= words.find(({ known }) => !known)
      i = end
    } else if (arg.known && WITH_VALUE.has(arg.value)) {
      const value = args[++i]
      if (value && !value.single) unlisted ??= value
    } else if (mayBeOption(arg) && !(arg.known && ALONE.has(arg.value))) {
      unlisted ??= arg
    }
  }
  return { commands, doubt: unlisted && notListed(unlisted) }
}
