import { Console } from 'node:console'
import { createRequire } from 'node:module'
import { Command, CommanderError, Option } from 'commander'
import { HOST_NAMES } from './hosts/by-name.ts'
import { messageOf, printJson, visibleLines } from './terminal.ts'

/** Resolves to the exit code: 0, 1 for a failed expectation, 2 for bad input or usage. */
export async function main(argv: readonly string[]): Promise<number> {
  const { version, description } = createRequire(import.meta.url)('../package.json')
  const program = new Command('reins-sim')
    .description(description)
    .version(version)
    .exitOverride()
    .hook('preAction', (_, action) => {
      // What a config logs must not end up inside the JSON.
      if (action.opts().json) globalThis.console = new Console(process.stderr)
    })
    .showHelpAfterError('Add --help for usage.')
    .configureOutput({ outputError: (text, write) => write(visibleLines(text)) })
  const command = (name: string, summary: string) =>
    program.command(name).description(summary).option('--json', 'print the result as JSON')
  let exitCode = 0

  // Each action imports its own module, so that --help and the other commands do not pay for it.
  command('init', 'write a config and a scenario to start from, keeping any that exist')
    .argument('[folder]', 'where to write them', '.')
    .action(async (folder, options) => {
      exitCode = await (await import('./init/command.ts')).initCommand(folder, options)
    })

  command('run', 'play scenarios against your handlers and check what they expect')
    .argument('<scenario...>', 'YAML or JSON files, or folders of them')
    .requiredOption('-c, --config <file>', 'module that default-exports { handlers, tools? }')
    .addOption(
      new Option('--host <name>', 'the framework to play on').choices([...HOST_NAMES, 'all']).default('bedrock'),
    )
    .option('--real-tools', "call a tool's own run() where the scenario gives no result")
    .option('-q, --quiet', 'print the trace of failed scenarios only')
    .option('--html <file>', 'also write the result as one web page')
    .option('--junit <file>', 'also write the result as JUnit XML')
    .action(async (paths, options) => {
      exitCode = await (await import('./scenario/command.ts')).runCommand(paths, options)
    })

  // `Number` would read a blank as 0 and accept 0x10.
  const whole = (text: string) => (/^\d+$/.test(text) ? Number(text) : Number.NaN)
  command('check', 'find bugs in your handlers by playing generated runs')
    .requiredOption('-c, --config <file>', 'module that default-exports { handlers, tools, invariants? }')
    .option('--seed <n>', 'repeat an earlier check (default: random)', whole)
    .option('--runs <n>', 'how many runs to generate (default: 600, or fewer if handlers are slow)', whole)
    .option('--malformed', "also send arguments that break a tool's schema")
    .option('--real-tools', "call each tool's own run(), with generated arguments")
    .option('--save <folder>', 'write each finding there, as a scenario for `run`')
    .option('--html <file>', 'also write the result as one web page')
    .option('--junit <file>', 'also write the result as JUnit XML')
    .action(async (options) => {
      exitCode = await (await import('./check/command.ts')).checkCommand(options)
    })

  command('replay', 'count what your handlers would have done to recorded conversations')
    .argument(
      '<log...>',
      'files or folders of JSON or JSON Lines: OpenAI chat, Responses or Agents, Anthropic, Bedrock, AI SDK, ' +
        'LangChain, Strands, Claude Code or OpenTelemetry',
    )
    .requiredOption('-c, --config <file>', 'module that default-exports { handlers, tools? }')
    .option('--against <file>', 'another config: list what it would treat differently')
    .option('--principal <id>', 'whom the agent acts for, in conversations that name nobody')
    .option('--verdicts <file>', "also write each call's verdict, as JSON Lines")
    .option('--html <file>', 'also write the result as one web page')
    .action(async (paths, options) => {
      exitCode = await (await import('./replay/command.ts')).replayCommand(paths, options)
    })

  command('demo', 'see each action at work, with no credentials or network').action(async (options) => {
    exitCode = await (await import('./demo/command.ts')).demoCommand(options)
  })

  try {
    await program.parseAsync(argv, { from: 'user' })
    return exitCode
  } catch (error) {
    if (error instanceof CommanderError && error.exitCode === 0) return 0
    if (!(error instanceof CommanderError)) console.error(visibleLines(`reins-sim: ${messageOf(error)}`))
    if (argv.includes('--json')) printJson({ error: { message: messageOf(error) } })
    return 2
  }
}
