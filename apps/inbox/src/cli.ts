import { createRequire } from 'node:module'
import { createGate, type Gate, ReinsError, visible } from '@reins/core'
import { Command, CommanderError, InvalidArgumentError, Option } from 'commander'
import { CONFLICTS, ENDINGS, STATUSES } from './approvals.ts'
import { parseJson } from './shared/text.ts'
import { reconcile, revoke } from './terminal/amend.ts'
import { approve, reject } from './terminal/answer.ts'
import { exportHistory, list, listTrust, show } from './terminal/read.ts'
import type { ServeFlags } from './terminal/serve.ts'
import { agentsStore } from './terminal/store.ts'

const require = createRequire(import.meta.url)

const whole = (least: number, most: number) => (text: string) => {
  if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text)
  throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`)
}

/** Wrapped, because commander turns a null into an empty string. */
function json(text: string): { value: unknown } {
  try {
    return { value: parseJson(text) }
  } catch (error) {
    throw new InvalidArgumentError(`Give JSON. ${visible((error as Error).message)}.`)
  }
}

/** A time without a zone would mean different things to the terminal and the page. */
function since(text: string): number {
  const [, count, unit] = /^(\d+) ?([hd])$/i.exec(text.trim()) ?? []
  if (count) return Date.now() - Number(count) * (unit?.toLowerCase() === 'h' ? 3_600_000 : 86_400_000)
  // Loaded only here, since it would slow the start of every command.
  const { iso }: typeof import('zod') = require('zod')
  const dayOrTime = iso.date().or(iso.datetime({ offset: true }))
  if (dayOrTime.safeParse(text.trim()).success) return Date.parse(text.trim())
  throw new InvalidArgumentError(
    'Give hours or days, such as 24h or 7d, a day in UTC, such as 2026-01-31, or 2026-01-31T09:00:00Z.',
  )
}

/** Repeated, since a list after one flag would swallow the id. */
const role = (about: string, flag = '--role'): Option =>
  new Option(`${flag} <role>`, `${about}; repeat it for several`).argParser((name, earlier: string[] = []) => [
    ...earlier,
    name,
  ])

const asSeenBy = (command: Command): Command =>
  command.option('--by <name>', 'only what this person may see').addOption(role('a role that they hold'))

const filtered = (command: Command): Command =>
  asSeenBy(command)
    .option('--tool <name>', 'only calls to this tool')
    .option('--session <id>', 'only calls in this session')
    .option('--search <words>', 'only calls that hold all these words')
    .option('--since <time>', 'only calls that changed since then, such as 24h, 7d or 2026-01-31', since)

/** Runs a command on a gate over `--store`. */
function onStore<Flags>(run: (gate: Gate, flags: Flags, ids: string[]) => Promise<void>) {
  return async function (this: Command): Promise<void> {
    const flags = this.optsWithGlobals()
    const store = await agentsStore(flags.store, flags.create)
    try {
      await run(createGate({ handlers: [], store }), flags as Flags, this.args)
    } finally {
      await store.close()
    }
  }
}

function commands(): Command {
  const { version, description } = require('../package.json')
  const program = new Command('reins-inbox')
    .description(description)
    .version(version)
    .addOption(new Option('--store <location>', 'a SQLite path, or a PostgreSQL or S3 URL').env('REINS_STORE'))
    .configureHelp({ showGlobalOptions: true })
    .showHelpAfterError('Add --help for usage.')
    .exitOverride()
  const printing = (usage: string, about: string): Command =>
    program.command(usage).description(about).option('--json', 'print JSON')
  const answering = (usage: string, about: string): Command =>
    printing(usage, about)
      .option('--by <name>', 'who answers (default: the system user)')
      .addOption(role('a role that they hold'))
      .option('--reason <text>', 'recorded, and read by the model after a rejection')
      .option('--digest <sha256>', 'refuse unless the arguments have this digest')
      .option('--yes', 'answer several calls without listing them and asking')
  const serving = (name: string, about: string): Command =>
    program.command(name).description(about).option('--port <number>', '0 picks a free one', whole(0, 65_535), 7346)

  filtered(printing('list', 'list calls'))
    .addOption(new Option('--status <status>', 'which calls').choices(STATUSES).default('pending'))
    .option('--mine', 'only calls that wait for the yes of --by and --role')
    .option('--limit <number>', 'at most this many', whole(1, 1e9))
    .action(onStore(list))
  asSeenBy(printing('show <id>', 'show one call in full, with its timeline'))
    .option('--report', 'print JSON that also has the timeline, the result and the schema')
    .action(onStore(show))
  answering('approve <id...>', 'let calls run when their agents resume')
    .option('--input <json>', 'all the arguments to run in place of those shown', json)
    .addOption(new Option('--trust', 'also allow later calls to this tool in this session').conflicts('response'))
    .addOption(new Option('--response <text>', 'the answer to a free-form question').conflicts('responseJson'))
    .addOption(new Option('--response-json <json>', 'the same, as JSON').argParser(json).conflicts('trust'))
    .action(onStore(approve))
  answering('reject <id...>', 'refuse calls for good').action(onStore(reject))
  printing('reconcile <id>', 'record what became of a call in doubt')
    .addOption(new Option('--ran', 'you checked, and it ran').conflicts('notRun'))
    .option('--not-run', 'you checked, its process is gone, and it did not run')
    .option('--note <text>', 'what you found, which the model will read')
    .option('--by <name>', 'who checked (default: the system user)')
    .action(onStore(reconcile))
  printing('trust', 'list the tools that run without asking')
    .option('--search <words>', 'only those that hold all these words')
    .action(onStore(listTrust))
  printing('revoke <id>', 'end such trust').action(onStore(revoke))
  filtered(program.command('export').description('print the history as CSV'))
    .addOption(new Option('--status <status>', 'which calls').choices(['ended', ...ENDINGS]).default('ended'))
    .action(onStore(exportHistory))
  serving('serve', 'serve the web page')
    .option('--create', 'make the store if no agent has yet')
    .option('--host <address>', 'the address to bind (default: 127.0.0.1)')
    .option('--allow-host <name...>', 'host names, besides loopback, by which people reach it')
    .option('--by <name>', 'whom the single token stands for (default: the system user)')
    .addOption(role('a role that they hold'))
    .addOption(new Option('--token <token>', 'in place of a new random one').env('REINS_INBOX_TOKEN'))
    .addOption(
      new Option(
        '--tokens <file>',
        'JSON of the form { "name": "token" } or { "name": { "token", "roles" } }',
      ).conflicts(['token', 'by', 'role']),
    )
    .addOption(role('a role that can read every call', '--auditor-role'))
    .addOption(role('limit reconciling to this role', '--reconcile-role'))
    .addOption(role('limit revoking to this role', '--revoke-role'))
    .action(onStore<ServeFlags>(async (gate, flags) => (await import('./terminal/serve.ts')).serve(gate, flags)))
  serving('demo', 'chat with a scripted agent beside the inbox, in memory and with no credentials').action(
    async (flags: ServeFlags) => {
      if (program.getOptionValueSource('store') === 'cli') program.error('error: the demo takes no --store.')
      const { gate, demo } = (await import('./demo/shop.ts')).shop()
      await (await import('./terminal/serve.ts')).serveDemo(gate, flags, demo)
    },
  )
  return program
}

/** Resolves to the exit code: 0, 1 for an unknown id or a refused answer, 2 for bad usage or an unusable store. */
export async function main(argv: readonly string[]): Promise<number> {
  // A reader such as `head` may leave early.
  process.stdout.on('error', (error: NodeJS.ErrnoException) => process.exit(error.code === 'EPIPE' ? 0 : 2))
  try {
    await commands().parseAsync(argv, { from: 'user' })
    return 0
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2
    console.error(`reins-inbox: ${visible(error instanceof Error ? error.message : String(error))}`)
    return error instanceof ReinsError && ['not_found', 'not_allowed', ...CONFLICTS].includes(error.code) ? 1 : 2
  }
}
