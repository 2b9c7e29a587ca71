import { type ConfirmOptions, confirm, deny, type Handler, proceed } from '@reins/core'
import { TOOL_GUARD, type ToolGuardOptions, toolGuard } from '../guards/guard.ts'
import { ASKING, type AskingOptions } from '../guards/otherwise.ts'
import { readAsk } from '../human/ask.ts'
import { readTerms } from '../human/terms.ts'
import { BOOLEAN, checkOptions, FUNCTION, oneOf, type Rule, TEXT } from '../options.ts'
import { Findings } from './line.ts'
import { readRule } from './rules.ts'
import { literal } from './words.ts'

export interface ShellGuardOptions extends ToolGuardOptions, AskingOptions, Pick<ConfirmOptions, 'evaluate'> {
  /** The top-level argument that holds the command line. The default is `'command'`. */
  readonly argument?: string
  /**
   * Passes everyday commands that only read. The program must be named bare, or in `/bin` or `/usr/bin`. Some forms ask
   * although they look like reading: `sort $f`, since a variable can hold an option; `uniq a b`, which writes `b`;
   * `date -d 1`, which sets daylight saving time on BSD; and `git -c` or `git log --format=%G?`, which can start a
   * program.
   */
  readonly readOnly?: boolean
  /** Commands that pass, by their first words, such as `'npm test'`. */
  readonly allow?: readonly string[]
  /** Commands that are denied whatever else allows them, such as `'git push'`. */
  readonly deny?: readonly string[]
  /**
   * What an array is to the tool: one program and its arguments, or several lines. Without this it is denied. A tool
   * that joins the array into one line fits neither.
   */
  readonly array?: 'argv' | 'lines'
}

const MAX_LENGTH = 100_000
const MAX_DOUBTS_SHOWN = 8

const isTexts = (value: unknown): value is string[] =>
  Array.isArray(value) && value.every((item) => typeof item === 'string')

const COMMANDS: Rule = [isTexts, 'an array of commands, such as ["git push"]']
const RULES = {
  ...TOOL_GUARD,
  argument: TEXT,
  readOnly: BOOLEAN,
  allow: COMMANDS,
  deny: COMMANDS,
  array: oneOf('argv', 'lines'),
  evaluate: FUNCTION,
  ...ASKING,
}

/** On one line, since a terminal shows a line break in a prompt as an escape. */
function question(doubts: readonly string[]): string {
  const shown = doubts.slice(0, MAX_DOUBTS_SHOWN).map((doubt) => `${doubt}.`)
  if (doubts.length > shown.length) shown.push(`And ${doubts.length - shown.length} more.`)
  return ['Run this command?', ...shown].join(' ')
}

/**
 * Parses a shell tool's command line, and asks about each part that it cannot prove harmless. It denies a line of over
 * 100,000 characters, 200 levels of syntax or 16 wrappers, or whose inner scripts bring it past 500,000 characters. A
 * rule with a wildcard, a variable or an operator is refused.
 */
export function shellGuard(options: ShellGuardOptions): Handler {
  checkOptions('shellGuard', options, RULES)
  const { argument = 'command', readOnly = false, array, evaluate } = options
  const policy = {
    readOnly,
    allow: (options.allow ?? []).map((text) => readRule('allow', text)),
    deny: (options.deny ?? []).map((text) => readRule('deny', text)),
  }
  const ask = readAsk(options.ask)
  const termsOf = readTerms('shellGuard', options, { ask, evaluate })

  return toolGuard('shellGuard', options, options.argument ? [argument] : [], async (event) => {
    const given = event.toolUse.input[argument]
    // `['ls', 'rm x']` is harmless as one program's arguments, and not as two lines.
    if (typeof given !== 'string' && !(array && isTexts(given))) {
      return deny(`The argument "${argument}" must hold the command as ${array ? 'text or an array of text' : 'text'}.`)
    }
    const texts = [given].flat()
    if (texts.join(' ').length > MAX_LENGTH) return deny(`A command may have at most ${MAX_LENGTH} characters.`)

    const findings = new Findings(policy)
    if (array === 'argv' && Array.isArray(given)) findings.addCommand(given.map((word) => literal(word)))
    else for (const line of texts) findings.addScript(line)

    if (findings.denial) return deny(findings.denial)
    // A question once asked is repeated, since its Confirm carries what judges the answer.
    if (findings.doubts.size === 0 && !event.asked) return proceed()
    return confirm(question([...findings.doubts]), { ask, evaluate, ...(await termsOf(event)) })
  })
}
