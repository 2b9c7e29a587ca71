// Reads the config module that the Reins commands share.

import { dirname, resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import { type GateOptions, type Handler, ReinsError, type ToolSpec } from '@reins/core'
import { statSync } from '../builtins.ts'
import { type Interventions, resolveInterventions } from '../presets.ts'

export interface LoadConfigOptions {
  /** The URL of the calling module. Its `@reins/*` packages serve a config that lies in a project without them. */
  readonly from: string
  /** Tries Node's own loader first, which starts much sooner. A config that it cannot load may be run twice. */
  readonly native?: boolean
  /** Takes no notice of keys that a gate does not have, not even of `tools`. */
  readonly onlyGateKeys?: boolean
}

type LoadedConfig = Omit<GateOptions, 'handlers'> & { readonly handlers: readonly Handler[] }

interface Config extends Omit<GateOptions, 'handlers'> {
  readonly handlers: Interventions
  readonly tools?: readonly ToolSpec[]
  /** The worker's, as are `resume` and `queue`. */
  readonly notify?: unknown
  readonly resume?: unknown
  readonly queue?: unknown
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

/** For jiti: `@reins/*` from the project around `file` or, where that has none, from the install around `from`. */
export function reinsPackages(file: string, from: string): Record<string, unknown> {
  // Not imported, so that a bundler has nothing to resolve or trace.
  const { createRequire } = process.getBuiltinModule('node:module')
  const load = createRequire(from)
  const locate = (id: string): string => {
    try {
      return createRequire(file).resolve(id)
    } catch {
      return id
    }
  }
  return new Proxy(
    {},
    {
      has: (_, id) => typeof id === 'string' && id.startsWith('@reins/'),
      get: (_, id) => load(locate(String(id))),
    },
  )
}

async function importModule(file: string, { from, native }: LoadConfigOptions): Promise<{ default?: Config }> {
  if (native) {
    try {
      return await import(/* webpackIgnore: true */ pathToFileURL(file).href)
    } catch {
      // jiti loads more than Node does, and meets any fault of the config's own again.
    }
  }
  const { createJiti } = await import('jiti')
  const virtualModules = reinsPackages(file, from)
  return createJiti(file, { fsCache: false, interopDefault: false, virtualModules }).import(file)
}

function checkKeys(config: Config): void {
  // A misspelt `notify` would have the worker clear events that nobody was told about.
  const stray = Object.keys(config).find((key) => !KEYS.includes(key))
  if (stray !== undefined) throw new Error(`there is no key "${stray}". A config holds ${KEYS.join(', ')}.`)
  if (config.tools !== undefined && !Array.isArray(config.tools)) throw new Error('`tools` must be a list.')
}

async function read(file: string, options: LoadConfigOptions): Promise<LoadedConfig> {
  if (!statSync(file, { throwIfNoEntry: false })?.isFile()) {
    throw new Error('no such file. Give the path of a config module, such as reins.config.ts.')
  }
  const config = (await importModule(file, options)).default
  if (config?.handlers === undefined)
    throw new Error('add `export default { handlers: [...], store }`. It must be an ES module, not CommonJS.')
  if (!options.onlyGateKeys) checkKeys(config)
  const tools = options.onlyGateKeys ? undefined : config.tools
  const handlers = await resolveInterventions(config.handlers, { tools, cwd: dirname(file) })
  return { ...config, handlers }
}

/** Runs a config module, and gives its default export with presets and policy files turned into handlers. */
export async function loadConfig(path: string, options: LoadConfigOptions): Promise<LoadedConfig> {
  try {
    return await read(resolve(path), options)
  } catch (cause) {
    // Node reports a refused connection to a name with two addresses by a code and no message.
    const { message, code } = Object(cause)
    const problem = String(message || code || (typeof cause === 'object' ? JSON.stringify(cause) : cause))
    throw new ReinsError('invalid_config', `${path}: ${problem.split('\nRequire stack:')[0]}`, { cause })
  }
}
