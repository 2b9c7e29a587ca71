// The entries of `allow` and `deny`. An allow rule matches narrowly and a deny rule widely, so a doubt never lets a call through.
import { parse } from 'unbash'
import { refuse } from '../options.ts'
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

const isSubcommand = (word: string): boolean => /^[a-z][\w:-]*$/i.test(word)
/** `./build/` is `build`. */
const tidyPath = (path: string): string => path.replace(/^\.\/(?=.)|(?<=.)\/$/g, '')

function isWord(value: string, word: string): boolean {
  if (!word.startsWith('-')) return tidyPath(value) === tidyPath(word) || value.endsWith(`/${tidyPath(word)}`)
  if (/^-\w$/.test(word)) return /^-\w+/.exec(value)?.[0].includes(word.slice(1)) ?? false
  // Programs accept `--forc` for `--force`.
  const name = word.includes('=') ? value : value.replace(/=.*/s, '')
  return name === word || (/^--./.test(name) && word.startsWith(name))
}

function findAnywhere(word: string, args: readonly Arg[]): Match {
  if (args.some(({ value }) => isWord(value, word))) return 'yes'
  const mayHold = (arg: Arg): boolean => (word.startsWith('-') ? mayBeOption(arg) : mayBe(arg, word))
  return args.some((arg) => !arg.known && mayHold(arg)) ? 'maybe' : 'no'
}

/** Subcommands come first, but for options and their values: `git -C app push` is a push, and `git stash push` may not be. */
function findInOrder(subcommands: readonly string[], args: readonly Arg[]): Match {
  let found = 0
  let leading = true
  let afterOption = false
  for (const arg of args) {
    const wanted = subcommands[found]
    if (wanted === undefined) break
    const isValue = afterOption && arg.single
    if (arg.known && arg.value.toLowerCase() === wanted.toLowerCase()) found++
    else if (!arg.known && leading && (mayBe(arg, wanted) || mayBeOption(arg))) return 'maybe'
    else if (!mayBeOption(arg) && !isValue) leading = false
    afterOption = mayBeOption(arg) && !arg.value.includes('=')
  }
  if (found < subcommands.length) return 'no'
  return leading ? 'yes' : 'maybe'
}

/** Whether the command is the rule's program, in any folder, with the rule's words among its arguments. */
export function denies({ program, words }: CommandRule, command: readonly Arg[]): Match {
  const name = baseName(program)
  // A suffix makes no other program: `rm.exe`, `mkfs.ext4`.
  if (!command[0] || !`${baseName(command[0])}.`.startsWith(`${name}.`)) return 'no'
  const args = command.slice(1)
  // `-rf` is also `-fr` and `-r -f`. The options of find are whole words.
  const apart = (word: string): string[] =>
    /^-[a-z]+$/i.test(word) && name !== 'find' ? [...word.slice(1)].map((letter) => `-${letter}`) : [word]
  const others = words.filter((word) => !isSubcommand(word)).flatMap(apart)
  const matches = [findInOrder(words.filter(isSubcommand), args), ...others.map((word) => findAnywhere(word, args))]
  if (matches.includes('no')) return 'no'
  return matches.includes('maybe') ? 'maybe' : 'yes'
}
