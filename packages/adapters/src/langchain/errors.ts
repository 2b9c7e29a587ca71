// How errors meet the user's other middleware: a tool's must reach it, and the gate's must get past it.
import { RunnableLambda } from '@langchain/core/runnables'
import { Command } from '@langchain/langgraph'
import { ReinsError } from '@reins/core'
import { createAgent, type ToolCallHandler, type ToolCallRequest } from 'langchain'
import { checkInternal } from '../shared/versions.ts'

/** The key of `stampRetryable`. Importing that would crash an old `@langchain/core` before its version is named. */
const RETRYABLE = Symbol.for('langchain.errors.retryable')

let toolNode: { runTool?(): unknown } | undefined

/** `noteCallers` knows the tool node by a method's name. The class is not exported, so an idle agent shows it. */
export function checkToolNode(): void {
  const middleware = [{ name: 'probe', wrapToolCall: () => new Command({}) }]
  toolNode ??= Object(createAgent({ model: 'unused', middleware }).graph).builder?.nodes?.tools?.runnable
  checkInternal('langchain', "the tool node's runTool method", toolNode?.runTool?.name === 'runTool')
}

/**
 * Call at the very start of `hook`, the middleware's `wrapToolCall`. The result says whether an earlier middleware wraps
 * it. Without one a throw would end the invocation, and LangChain tells a middleware nothing of its neighbours. So this
 * looks for the tool node's `runTool` among the nearest callers.
 */
export function noteCallers(hook: (...args: never[]) => unknown): () => boolean {
  const callers = { stack: '' }
  const { stackTraceLimit } = Error
  Error.stackTraceLimit = 3
  Error.captureStackTrace(callers, hook)
  Error.stackTraceLimit = stackTraceLimit
  return () => !/\brunTool\b/.test(callers.stack)
}

/** Stands for a tool's error with only the words that handlers have judged. It keeps what a retry policy asks about. */
export function judgedError(thrown: unknown, message: string): Error {
  const error = new Error(message)
  if (!(thrown instanceof Error)) return error
  const own = (key: PropertyKey, value: unknown) =>
    Object.defineProperty(error, key, { value, configurable: true, writable: true })
  Object.setPrototypeOf(error, Object.getPrototypeOf(thrown))
  own('name', thrown.constructor.name)
  for (const key of ['status', 'statusCode', 'code', 'retryAfterMs', RETRYABLE]) {
    const value: unknown = Reflect.get(thrown, key)
    if (/^(\d{1,7}|true|false|[A-Z_]{1,40})$/.test(String(value)) && typeof value !== 'object') own(key, value)
    else if (value !== undefined) own(key, undefined)
  }
  return error
}

/** Asking again cannot mend these. Other middleware may write the message where the model will read it. */
export function asFinal(error: unknown): unknown {
  if (!(error instanceof ReinsError) || !['handler_failed', 'unsupported'].includes(error.code)) return error
  const { code, message, cause } = error
  const quote = `: ${cause instanceof Error ? cause.message : String(cause)}`
  const quiet = cause instanceof ReinsError ? message : message.replace(quote, ". See this error's cause.")
  return Object.defineProperty(new ReinsError(code, quiet, { cause }), RETRYABLE, { value: false, configurable: true })
}

/** LangChain wraps what a middleware throws in its own error, but not what a tool throws. */
export async function throwAsTool(error: unknown, request: ToolCallRequest, handler: ToolCallHandler): Promise<never> {
  const tool = Object.assign(new RunnableLambda({ func: () => undefined }), { invoke: () => Promise.reject(error) })
  await handler({ ...request, toolCall: { ...request.toolCall, name: '', args: {} }, tool: tool as never })
  throw error
}

/**
 * A result that throws when the graph reads it. Middleware that masks errors would turn a plain throw into the call's
 * result, which would close a pause that has to stay open.
 */
export function failingResult(error: unknown): Command {
  const get = () => {
    throw error
  }
  return Object.defineProperties(new Command({}), { graph: { get }, goto: { get } })
}
