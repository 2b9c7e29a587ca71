import { statSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname, resolve } from 'node:path'
import type { GateOptions, Handler } from '@reins/core'
import { resolveInterventions } from '@reins/handlers'
import { createJiti } from 'jiti'
import { log, messageOf } from './log.ts'

const MODEL_SIDE = ['beforeInvocation', 'beforeModelCall', 'afterModelCall'] as const

/** `@reins/*` from the project around `file`. A desktop client's config lies in none, and gets the gateway's own. */
function reinsPackages(file: string): Record<string, unknown> {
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
      get: (_, id) => createRequire(import.meta.url)(locate(String(id))),
    },
  )
}

function checkPoints(handler: Handler): void {
  const unused = MODEL_SIDE.filter((point) => handler?.[point]).join(' and ')
  if (!unused) return
  const problem = `handler "${handler.name}" acts at ${unused}, which MCP does not have`
  if (!handler.beforeToolCall && !handler.afterToolCall)
    throw new Error(`${problem}, so it would never run. Remove it.`)
  log(`${problem}. Only its tool points run.`)
}

export async function loadConfig(path: string): Promise<GateOptions> {
  const file = resolve(path)
  try {
    if (!statSync(file, { throwIfNoEntry: false })?.isFile())
      throw new Error('no such file. Give the path of a config module, such as reins.config.ts.')
    const jiti = createJiti(file, { fsCache: false, interopDefault: false, virtualModules: reinsPackages(file) })
    const config = (await jiti.import<{ default?: GateOptions }>(file)).default
    if (config?.handlers === undefined) throw new Error('add `export default { handlers: [...] }`.')
    const handlers = await resolveInterventions(config.handlers, { cwd: dirname(file) })
    handlers.forEach(checkPoints)
    return { ...config, handlers }
  } catch (cause) {
    throw new Error(`${path}: ${messageOf(cause).split('\nRequire stack:')[0]}`, { cause })
  }
}
