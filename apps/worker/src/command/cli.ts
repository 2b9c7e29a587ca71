import { Console } from 'node:console'
import { createRequire } from 'node:module'
import { createGate, type GateOptions, visible } from '@reins/core'
import { loadConfig } from '@reins/handlers/internal/config'
import { openStore } from '@reins/stores'
import { Command, CommanderError, InvalidArgumentError } from 'commander'
import { Failures, messageOf } from '../failures.ts'
import { readOptions, type WorkerOptions } from '../options.ts'
import { readStatus } from '../status.ts'
import { startWorker } from '../worker.ts'
import { statusText } from './status-text.ts'

type Config = GateOptions & Pick<WorkerOptions, 'tools' | 'notify' | 'resume' | 'queue'>
type Flags = { readonly config: string; readonly store?: string } & Partial<WorkerOptions>

const log = (text: string): void => console.error(`reins-worker: ${visible(text)}`)

function whole(text: string): number {
  if (/^[1-9]\d{0,8}$/.test(text)) return Number(text)
  throw new InvalidArgumentError('Give a whole number from 1 to 999999999.')
}

async function optionsFrom(
  { config: path, store: location, ...numbers }: Flags,
  opening?: { create: boolean },
): Promise<WorkerOptions> {
  const config: Config = await loadConfig(path, { from: import.meta.url })
  const store = location === undefined ? config.store : await openStore(location, opening)
  if (!store) throw new Error(`${path} has no store. Add the one that the agents use, or give --store.`)
  const gate = createGate({ ...config, store })
  gate.outbox.checkShared()
  // A remote store connects on first use, and a wrong address should end the command.
  await gate.list({ status: 'running', limit: 1 })
  // The simulator lets a tool do without `run`. A call to such a tool is reported as stuck.
  const tools = config.tools?.filter((tool) => tool?.run !== undefined)
  const { notify, resume, queue, now } = config
  return { ...numbers, gate, tools, notify, resume, queue, now }
}

/** One Ctrl-C can arrive several times: from the terminal, and from each of npm and the like that passes it on. */
const SAME_SIGNAL_MS = 2000

/** The first signal asks for a clean stop, and a later one ends the process. */
function stopSignal(): Promise<void> {
  const asked = Promise.withResolvers<void>()
  let firstAt: number | undefined
  const onSignal = (): void => {
    firstAt ??= performance.now()
    if (performance.now() - firstAt > SAME_SIGNAL_MS) {
      log('Ended at once. A tool that was running is now in doubt.')
      process.exit(1)
    }
    asked.resolve()
  }
  process.on('SIGTERM', onSignal).on('SIGINT', onSignal)
  return asked.promise
}

async function work(flags: Flags): Promise<number> {
  const options = await optionsFrom(flags)
  const asked = stopSignal()
  const worker = await startWorker(options)
  const { tools = [], notify = [], resume } = options
  log(`Started. Tools: ${tools.length}. Notifiers: ${notify.length}. Resume: ${resume ? 'yes' : 'no'}.`)
  await asked
  log('Stopping once the work in hand is done. To end at once, signal again after two seconds.')
  await worker.stop()
  log('Stopped.')
  return 0
}

async function status(flags: Flags, asJson: boolean): Promise<number> {
  // What the config logs must not get into the report.
  globalThis.console = new Console(process.stderr)
  // The report on a new store in a mistyped place would look healthy.
  const settings = readOptions(await optionsFrom(flags, { create: false }))
  const report = await readStatus(settings, new Failures(settings))
  process.stdout.write(`${asJson ? JSON.stringify(report, null, 2) : statusText(report)}\n`)
  return report.stuck.length + report.inDoubt.length > 0 ? 1 : 0
}

/** Resolves to the exit code: 0, 1 if `status` finds a call that needs a person, 2 for bad usage, config or store. */
export async function main(argv: readonly string[]): Promise<number> {
  const { version, description } = createRequire(import.meta.url)('../../package.json')
  let code = 0
  // Node would exit with 0, which a supervisor or a health check takes for success.
  process.once('beforeExit', () => {
    log('The config, a tool or `resume` awaits a promise that nothing will settle.')
    process.exitCode = 2
  })
  const program = new Command('reins-worker')
    .description(description)
    .version(version)
    .requiredOption('-c, --config <file>', 'module that default-exports { handlers, store, tools, notify }')
    .option('--store <location>', "a SQLite path, or a PostgreSQL or S3 URL, in place of the config's store")
    .option('--concurrency <number>', 'jobs at once for each notifier, each tool and resume (default: 8)', whole)
    .option('--poll-ms <ms>', 'how often to look for work (default: 1000)', whole)
    .option('--notify-timeout-ms <ms>', 'how long one delivery may take (default: 30000)', whole)
    .option('--retry-ms <ms>', 'the wait before the first retry (default: 1000)', whole)
    .option('--max-retry-ms <ms>', 'the longest wait before a retry (default: 300000)', whole)
    .option('--in-doubt-after-ms <ms>', 'when a running call is reported as in doubt (default: 600000)', whole)
    .configureHelp({ showGlobalOptions: true })
    .showHelpAfterError('Add --help for usage.')
    .exitOverride()
    .action(async (flags: Flags) => {
      code = await work(flags)
    })
  program
    .command('status')
    .description('show the backlog, the calls that need a person, and the latest failures')
    .option('--json', 'print JSON')
    .action(async ({ json = false }) => {
      code = await status(program.opts<Flags>(), json)
    })
  try {
    await program.parseAsync(argv, { from: 'user' })
    return code
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2
    log(messageOf(error))
    return 2
  }
}
