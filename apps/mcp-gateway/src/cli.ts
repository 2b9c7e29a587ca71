import { randomUUID } from 'node:crypto'
import { createRequire } from 'node:module'
import { createGate } from '@reins/core'
import { openStore } from '@reins/stores'
import { Command, CommanderError, InvalidArgumentError, Option } from 'commander'
import { loadConfig } from './config.ts'
import { serve } from './gateway.ts'
import { type ListenFlags, readListenOptions } from './http/options.ts'
import type { Settings } from './link.ts'
import { logError } from './log.ts'
import { type HeaderFlags, isUrl, readRemoteServer } from './remote/address.ts'
import { reserveStdio } from './stdio.ts'
import type { Upstream } from './upstream.ts'

interface Flags extends HeaderFlags, ListenFlags {
  readonly config: string
  readonly store?: string
  readonly principal?: string
  readonly elicit: boolean
  readonly listen?: number
}

const LISTENING = 'With --listen:'
const { version, description } = createRequire(import.meta.url)('../package.json')

const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value]

const between = (least: number, most: number) => (text: string) => {
  const number = /^\d+$/.test(text) ? Number(text) : Number.NaN
  if (number >= least && number <= most) return number
  throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`)
}

function commandLine(): Command {
  return new Command('reins-mcp')
    .description(description)
    .version(version)
    .usage('--config FILE [options] -- COMMAND... | URL')
    .argument('<command...>', "the MCP server and its arguments, or a streamable HTTP server's URL")
    .requiredOption('-c, --config <file>', 'module that default-exports { handlers }')
    .option('--store <location>', "a SQLite path, or a PostgreSQL or S3 URL, in place of the config's store")
    .option('--principal <id>', 'whom the client acts for')
    .option('--no-elicit', 'never ask the client: take answers only from the inbox')
    .option('--listen <port>', 'serve many clients over HTTP; 0 picks a free port', between(0, 65_535))
    .optionsGroup("With a server's URL:")
    .option('--bearer-env <variable>', "the environment variable that holds the server's bearer token")
    .option('--header-env <header=variable>', 'a header, and the variable that holds its value; repeatable', repeated)
    .optionsGroup(LISTENING)
    .addOption(new Option('--tokens <file>', 'JSON of the form { "principal": "token" }').conflicts('principal'))
    .addOption(new Option('--no-auth', 'ask for no token; only on loopback').conflicts(['tokens', 'allowHost']))
    .option('--host <address>', 'the address to bind', '127.0.0.1')
    .option('--allow-host <name>', 'a host name, besides loopback, by which clients reach it; repeatable', repeated)
    .option('--allow-origin <origin>', 'a site whose pages may call it; repeatable', repeated)
    .option('--max-sessions <number>', 'sessions for each principal', between(1, 100_000), 16)
    .option(
      '--idle-seconds <number>',
      'close a session after this long with no request open',
      between(1, 604_800),
      1800,
    )
    .passThroughOptions()
    .showHelpAfterError('Add --help for usage.')
    .exitOverride()
}

/** Someone who gives `--tokens` alone must not believe that tokens are checked. */
function refuseStrayFlags(program: Command): void {
  const stray = program.options.find(
    (option) => option.helpGroupHeading === LISTENING && program.getOptionValueSource(option.attributeName()) === 'cli',
  )
  if (stray) throw new Error(`${stray.long} needs --listen.`)
}

function readUpstream([command = '', ...args]: string[], flags: HeaderFlags): Upstream {
  if (isUrl(command)) {
    if (args.length > 0) throw new Error("Nothing may follow the server's URL. Put the options before it.")
    return readRemoteServer(command, flags)
  }
  if (flags.bearerEnv !== undefined || flags.headerEnv)
    throw new Error('--bearer-env and --header-env need a URL, starting with https:// or http://, as the server.')
  return { command, args }
}

async function readSettings(flags: Flags, upstream: Upstream): Promise<Settings> {
  const config = await loadConfig(flags.config)
  const store = flags.store === undefined ? config.store : await openStore(flags.store)
  if (!flags.elicit && !store) throw new Error('With --no-elicit only the inbox can answer, so give --store too.')
  const gate = createGate({ ...config, store })
  // A remote store connects on first use, and a wrong address would otherwise show only as denied calls.
  await gate.list({ status: 'running', limit: 1 })
  const session = { gate, sessionId: `mcp-${randomUUID()}`, principal: flags.principal }
  return { upstream, version, session, elicit: flags.elicit, inbox: store !== undefined }
}

function stopSignal(): Promise<void> {
  return new Promise((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => resolve())
  })
}

/** Resolves to the exit code: 0 once the client leaves or on a signal, 1 if the server fails, 2 for bad input or usage. */
export async function main(argv: readonly string[]): Promise<number> {
  try {
    const program = commandLine().parse(argv, { from: 'user' })
    const flags = program.opts<Flags>()
    const upstream = readUpstream(program.args, flags)
    const wire = reserveStdio()
    if (flags.listen === undefined) {
      refuseStrayFlags(program)
      return await serve(await readSettings(flags, upstream), wire, stopSignal())
    }
    const options = await readListenOptions(flags.listen, flags)
    // Loaded only here, since it would slow the start over stdio.
    const { listen } = await import('./http/listen.ts')
    await listen(await readSettings(flags, upstream), options, stopSignal())
    return 0
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2
    logError(error)
    return 2
  }
}
