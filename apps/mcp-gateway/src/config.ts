import type { GateOptions, Handler } from '@reins/core'
import { loadConfig as loadSharedConfig } from '@reins/handlers/internal/config'
import { log } from './log.ts'

const MODEL_SIDE = ['beforeInvocation', 'beforeModelCall', 'afterModelCall'] as const

function checkPoints(path: string, handler: Handler): void {
  const unused = MODEL_SIDE.filter((point) => handler?.[point]).join(' and ')
  if (!unused) return
  const problem = `handler "${handler.name}" acts at ${unused}, which MCP does not have`
  if (!handler.beforeToolCall && !handler.afterToolCall)
    throw new Error(`${path}: ${problem}, so it would never run. Remove it.`)
  log(`${problem}. Only its tool points run.`)
}

export async function loadConfig(path: string): Promise<GateOptions> {
  const config = await loadSharedConfig(path, { from: import.meta.url, onlyGateKeys: true })
  for (const handler of config.handlers) checkPoints(path, handler)
  return config
}
