import { randomUUID } from 'node:crypto'
import { createRequire } from 'node:module'
import { createGate } from '@reins/core'
import { openStore } from '@reins/stores'
import { Command, CommanderError } from 'commander'
import { loadConfig } from './config.ts'
import { serve } from './gateway.ts'
import { log, messageOf } from './log.ts'
import { reserveStdio } from './stdio.ts'

interface Flags {
  readonly config: string
  readonly store?: string
  readonly principal?: string
  readonly elicit: boolean
}

/** Resolves to the exit code: 0 once the client leaves, 1 if the server fails, 2 for bad input or usage. */
export async function main(argv: readonly string[]): Promise<number> {
  const { version, description } = createRequire(import.meta.url)('../package.json')
  const program = new Command('reins-mcp')
    .description(description)
    .version(version)
    .usage('--config FILE [options] -- COMMAND...')
    .argument('<command...>', 'the MCP server and its arguments')
    .requiredOption('-c, --config <file>', 'module that default-exports { handlers }')
    .option('--store <location>', "a SQLite path, or a PostgreSQL or S3 URL, in place of the config's store")
    .option('--principal <id>', 'whom the client acts for')
    .option('--no-elicit', 'never ask the client: take answers only from the inbox')
    .passThroughOptions()
    .showHelpAfterError('Add --help for usage.')
    .exitOverride()
  try {
    program.parse(argv, { from: 'user' })
    const flags = program.opts<Flags>()
    const wire = reserveStdio()
    const config = await loadConfig(flags.config)
    const store = flags.store === undefined ? config.store : await openStore(flags.store)
    if (!flags.elicit && !store) throw new Error('With --no-elicit only the inbox can answer, so give --store too.')
    const [command = '', ...args] = program.args
    const gate = createGate({ ...config, store })
    // A remote store connects on first use, and a wrong address would otherwise show only as denied calls.
    await gate.list({ status: 'running', limit: 1 })
    const session = { gate, sessionId: `mcp-${randomUUID()}`, principal: flags.principal }
    return await serve({ command, args, version, session, elicit: flags.elicit, inbox: store !== undefined }, wire)
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2
    log(messageOf(error))
    return 2
  }
}
