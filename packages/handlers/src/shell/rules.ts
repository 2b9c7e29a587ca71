// The entries of `allow` and `deny`. An allow rule matches narrowly and a deny rule widely, so a doubt never lets a call through.
import { parse } from 'unbash'
import { refuse } from '../options.ts'
import { isPath, mayBePath } from './paths.ts'
import { type Arg, baseName, mayBe, mayBeOption, quote, readWord, systemName } from './words.ts'

export interface CommandRule {
  readonly text: string
  readonly program: Arg
  readonly words: readonly string[]
}

export function readRule(option: string, text: string): CommandRule {
  const { commands, errors } = parse(text.trim())
  const command = commands.length === 1 && !errors?.length ? commands[0]?.command : undefined
  const isSimple = command?.type === 'Command' && command.prefix.length === 0 && command.redirects.length === 0
  const [program, ...args] = isSimple && command.name ? [command.name, ...command.args].map(readWord) : []
  if (!program?.known || !args.every(({ known }) => known)) {
    refuse(
      'shellGuard',
      `the ${option} entry ${quote(text)} must be the first words of one command, such as "git push", with no wildcard, variable or operator. It covers any words after them`,
    )
  }
  return { text, program, words: args.map(({ value }) => value) }
}

/** The command starts with exactly the rule's words. */
export function allows({ program, words }: CommandRule, [name, ...args]: readonly Arg[]): boolean {
  if (!name?.known || (name.value !== program.value && systemName(name) !== program.value)) return false
  return words.every((word, i) => args[i]?.known && args[i].value === word)
}

export type Match = 'yes' | 'maybe' | 'no'

/** The first operand of these is a subcommand. To any other program, it may as well be a file. */
const HAS_SUBCOMMANDS = new Set(
  'apt apt-get aws az brew cargo docker gcloud gh git go helm kubectl npm pip pnpm systemctl terraform uv yarn'.split(
    ' ',
  ),
)

const isPlainName = (word: string): boolean => /^[a-z][\w:-]*$/i.test(word)
const isSameName = (value: string, word: string): boolean => value.toLowerCase() === word.toLowerCase()

function allOf(matches: readonly Match[]): Match {
  if (matches.includes('no')) return 'no'
  return matches.includes('maybe') ? 'maybe' : 'yes'
}

function isOption(value: string, word: string): boolean {
  if (/^-\w$/.test(word) && /^-\w+/.exec(value)?.[0].includes(word.slice(1))) return true
  if (word.includes('=')) return value.replace(/^--/, '-') === word.replace(/^--/, '-')
  const name = value.replace(/=.*/s, '')
  // Programs accept `-force` and `--forc` for `--force`.
  return name.replace(/^--/, '-') === word.replace(/^--/, '-') || (/^--./.test(name) && word.startsWith(name))
}

function findOperand(word: string, args: readonly Arg[]): Match {
  if (args.some(({ value }) => isPath(value, word))) return 'yes'
  return args.some((arg) => mayBePath(arg, word)) ? 'maybe' : 'no'
}

function findOption(word: string, args: readonly Arg[], program: string): Match {
  if (args.some(({ value }) => isOption(value, word))) return 'yes'
  // `-rf` is also `-fr` and `-r -f`. The options of find are whole words.
  if (/^-[a-z]{2,}$/i.test(word) && program !== 'find') {
    return allOf([...word.slice(1)].map((letter) => findOption(`-${letter}`, args, program)))
  }
  // `--context=prod` is also `--context prod`, and `--force=true` is also `--force`.
  const [, name = word, value = ''] = /^([^=]+)=(.+)/s.exec(word) ?? []
  const mayHaveValue = (arg: Arg): boolean => !arg.value.includes('=') || mayBePath(arg, value)
  if (args.some((arg) => isOption(arg.value, name) && mayHaveValue(arg))) return 'maybe'
  // `--force-with-lease` may be a kind of `--force`.
  return args.some((arg) => arg.value.startsWith(`${word}-`) || (!arg.known && mayBeOption(arg))) ? 'maybe' : 'no'
}

/** Subcommands come first, but for options and their values: `git -C app push` is a push, and `git stash push` may not be. */
function findInOrder(names: readonly string[], args: readonly Arg[], isSame: typeof isSameName): Match {
  let found = 0
  let leading = true
  let afterOption = false
  for (const arg of args) {
    const wanted = names[found]
    if (wanted === undefined) break
    const isValue = afterOption && arg.single
    if (arg.known && isSame(arg.value, wanted)) found++
    else if (!arg.known && leading && (mayBe(arg, wanted) || mayBeOption(arg))) return 'maybe'
    else if (!mayBeOption(arg) && !isValue) leading = false
    afterOption = mayBeOption(arg) && !arg.value.includes('=')
  }
  if (found < names.length) return 'no'
  return leading ? 'yes' : 'maybe'
}

/** Whether the command is the rule's program, in any folder, with the rule's words among its arguments. */
export function denies({ program, words }: CommandRule, command: readonly Arg[]): Match {
  const name = baseName(program)
  // A suffix makes no other program: `rm.exe`, `mkfs.ext4`.
  if (!command[0] || !`${baseName(command[0])}.`.startsWith(`${name}.`)) return 'no'
  const args = command.slice(1)
  const names = words.filter(isPlainName)
  const subcommand = HAS_SUBCOMMANDS.has(name) && words[0] === names[0] ? names[0] : undefined
  const matches = words.map((word) => {
    if (word === subcommand) return findInOrder([word], args, isSameName)
    return word.startsWith('-') ? findOption(word, args, name) : findOperand(word, args)
  })
  // A plain name is a file or a subcommand. Out of its place it matches only as a file, so it is asked about.
  return allOf([...matches, findInOrder(names, args, isPath) === 'yes' ? 'yes' : 'maybe'])
}
