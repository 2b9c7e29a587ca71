import { homedir, userInfo } from 'node:os'
import { join, resolve } from 'node:path'
import { parseArgs } from './builtins.ts'

export interface Flags {
  /** The project's folder. The config runs in it, and relative paths start there. */
  readonly project: string
  readonly config: string
  readonly store?: string
  readonly principal?: string
  readonly confirm: 'prompt' | 'wait' | 'defer'
  readonly waitMs: number
  readonly timeoutMs: number
  readonly out?: string
}

export const USAGE = `Usage: reins-hook --config FILE [options]            answer one hook event from standard input
       reins-hook settings --config FILE [options]   check the config and the store, and print Claude Code's settings

Options:
  -c, --config <file>     module that default-exports { handlers }
  --store <location>      a SQLite path, or a PostgreSQL or S3 URL (default: the config's, or ~/.reins/claude-code.db)
  --confirm <how>         where a question goes (default: prompt)
                            prompt  to Claude Code's own prompt, unless it has an approver rule
                            wait    to the inbox or Slack, while the hook waits
                            defer   to the inbox or Slack, and a headless run ends until it is resumed
  --wait-ms <ms>          how long to wait for an answer (default: 3600000)
  --timeout-ms <ms>       how long the config and its handlers may take, besides that wait (default: 90000)
  --principal <name>      whom the agent acts for (default: the system user)
  --out <file>            for settings: write them to this file, and only if the check passes
  -V, --version           print the version
  -h, --help              print this help
`

const OPTIONS = {
  config: { type: 'string', short: 'c' },
  store: { type: 'string' },
  principal: { type: 'string' },
  out: { type: 'string' },
  confirm: { type: 'string', default: 'prompt' },
  'wait-ms': { type: 'string', default: '3600000' },
  'timeout-ms': { type: 'string', default: '90000' },
} as const

/** Outside the project, where the agent's edits do not reach. */
export const defaultStore = (): string => join(homedir(), '.reins', 'claude-code.db')

export const principalOf = (flags: Flags): string => flags.principal ?? userInfo().username

function milliseconds(flag: string, text: string): number {
  if (/^[1-9]\d{0,8}$/.test(text)) return Number(text)
  throw new Error(`${flag} must be a whole number from 1 to 999999999.`)
}

/** No shell expands the `~` in `--store=~/reins.db`, or in quotes. */
const absolute = (project: string, path: string): string => resolve(project, path.replace(/^~(?=[/\\])/, homedir))

function storeAt(project: string, location: string): string {
  if (location.toLowerCase() === ':memory:') throw new Error('--store must outlast the process. Give a file or a URL.')
  // What is wrong with a URL is for `openStore` to say.
  return /^[\w+]{2,}:/.test(location) ? location : absolute(project, location)
}

export function readFlags(args: readonly string[], project: string): Flags {
  const { values } = parseArgs({ args: [...args], options: OPTIONS })
  const blank = Object.entries(values).find(([, value]) => value.trim() === '')
  if (blank) throw new Error(`--${blank[0]} is empty.`)
  if (values.config === undefined) throw new Error('Give --config FILE. Add --help for usage.')
  const confirm = values.confirm.toLowerCase()
  if (confirm !== 'prompt' && confirm !== 'wait' && confirm !== 'defer') {
    throw new Error('--confirm must be prompt, wait or defer.')
  }
  return {
    project,
    config: absolute(project, values.config),
    store: values.store && storeAt(project, values.store.trim()),
    principal: values.principal,
    out: values.out && absolute(project, values.out),
    confirm,
    waitMs: milliseconds('--wait-ms', values['wait-ms']),
    timeoutMs: milliseconds('--timeout-ms', values['timeout-ms']),
  }
}
