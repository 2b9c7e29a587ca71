// Reads the config module that the simulator and the MCP gateway read too.
import { statSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname, resolve } from 'node:path'
import type { GateOptions } from '@reins/core'
import { type Interventions, resolveInterventions } from '@reins/handlers'
import { createJiti } from 'jiti'
import type { WorkerOptions } from '../options.ts'
import type { WorkerTool } from '../tools.ts'

interface Config extends Omit<GateOptions, 'handlers'>, Pick<WorkerOptions, 'notify' | 'resume' | 'queue'> {
  readonly handlers: Interventions
  readonly tools?: readonly WorkerTool[]
  /** The simulator's, as is `samples`. */
  readonly invariants?: unknown
  readonly samples?: unknown
}

const KEYS = Object.keys({
  handlers: true,
  tools: true,
  notify: true,
  resume: true,
  queue: true,
  store: true,
  events: true,
  maxGuides: true,
  maxBlockedTurns: true,
  timeoutMs: true,
  approvalTtlMs: true,
  answerTtlMs: true,
  processName: true,
  onDecision: true,
  now: true,
  judge: true,
  invariants: true,
  samples: true,
} satisfies Record<keyof Config, true>)

/** An install from git has no `@reins/*` in the project, so there the config gets the worker's own. */
function reinsPackages(file: string): Record<string, unknown> {
  const paths = [dirname(file), import.meta.dirname]
  const require = createRequire(import.meta.url)
  return new Proxy(
    {},
    {
      has: (_, id) => typeof id === 'string' && id.startsWith('@reins/'),
      get: (_, id) => require(require.resolve(String(id), { paths })),
    },
  )
}

export async function loadConfig(path: string): Promise<Config & GateOptions> {
  const file = resolve(path)
  if (!statSync(file, { throwIfNoEntry: false })?.isFile()) {
    throw new Error('no such file. Give the path of a config module, such as reins.config.ts.')
  }
  const jiti = createJiti(file, { fsCache: false, interopDefault: false, virtualModules: reinsPackages(file) })
  const config = (await jiti.import<{ default?: Config }>(file)).default
  if (config?.handlers === undefined) throw new Error('add `export default { handlers: [...], store }`.')
  // A misspelt `notify` would have the worker clear events that nobody was told about.
  const stray = Object.keys(config).find((key) => !KEYS.includes(key))
  if (stray !== undefined) throw new Error(`there is no key "${stray}". A config holds ${KEYS.join(', ')}.`)
  if (config.tools !== undefined && !Array.isArray(config.tools)) throw new Error('`tools` must be a list.')
  const handlers = await resolveInterventions(config.handlers, { tools: config.tools, cwd: dirname(file) })
  return { ...config, handlers }
}
