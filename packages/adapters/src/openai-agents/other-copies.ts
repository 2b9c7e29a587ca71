// A second installed copy of the SDK, or its CommonJS build, has a Runner of its own that the adapter cannot wrap. All
// copies share one trace provider, though, and ask it for a span before an agent does anything, even with tracing off.
import { AsyncLocalStorage } from 'node:async_hooks'
import { createAgentSpan, type FunctionTool, getGlobalTraceProvider } from '@openai/agents'
import { ReinsError } from '@reins/core'
import { checkInternal } from '../shared/versions.ts'
import { warnOnce } from '../shared/warning.ts'

/** Told of an agent's span while it is being made. It throws to stop that agent. */
export type OnStray = (agent: string) => void

/** One for the whole process, since a second copy of this package may be gating the other copy of the SDK. */
const SHARED = Symbol.for('reins.adapters.openai-agents.on-stray')
const shared = globalThis as { [key: symbol]: unknown; [SHARED]?: AsyncLocalStorage<OnStray | undefined> }
shared[SHARED] ??= new AsyncLocalStorage()

/** Set inside a gated tool, and cleared by each run that the adapter meets there. */
export const onStray = shared[SHARED]

const watched = new WeakSet<object>()

export function watchOtherCopies(): void {
  const provider = getGlobalTraceProvider()
  const isShared = shared[Symbol.for('openai.agents.core.traceProvider')] === provider
  checkInternal('openai-agents', 'the global symbol openai.agents.core.traceProvider', isShared)
  if (watched.has(provider)) return
  watched.add(provider)
  const { createSpan } = provider
  provider.createSpan = (options, parent) => {
    // A span that comes with its id is only being read from a RunState's text.
    if (options.data.type === 'agent' && !options.spanId) onStray.getStore()?.(options.data.name)
    return createSpan.call(provider, options, parent) as never
  }
}

/** The stack from the caller of `top` down. It has no frames unless that very function is running. */
function stackBelow(top: (...args: never[]) => unknown): string {
  const holder: { stack?: unknown } = {}
  Error.captureStackTrace(holder, top)
  return String(holder.stack)
}

/** Whether this copy of the SDK is making the span. A tool may trace its own work, with just the data of a Runner's span. */
export const isOwnSpan = (): boolean => stackBelow(createAgentSpan) !== stackBelow(() => {})

export function refuseOtherCopy(agent: string, { failAbove }: { failAbove?(error: ReinsError): void }): never {
  const problem = `Agent "${agent}" comes from another copy of @openai/agents, or from its CommonJS build, so a gate cannot reach its tools.`
  const error = new ReinsError(
    'unsupported',
    `${problem} Install one copy, and load it with import instead of require.`,
  )
  failAbove?.(error)
  throw error
}

/**
 * `tool()` has set `customDataExtractor` since 0.11.8, the first version whose parser the gate can watch.
 * An older tool cannot be told from one that was written as a plain object, so it is not refused.
 */
export function warnIfForeign(tool: FunctionTool): void {
  if ('customDataExtractor' in tool) return
  const problem = `Tool "${tool.name}" was written by hand, or comes from a copy of @openai/agents before 0.11.8.`
  const risk = 'Its calls are judged, but the gate may not notice if it changes their arguments or runs an agent.'
  warnOnce('REINS_FOREIGN_TOOL', `${problem} ${risk} Make it with tool() from the copy that runs your agent.`)
}
