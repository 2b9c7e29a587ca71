import { DynamicStructuredTool } from '@langchain/core/tools'
import { type Gate, ReinsError } from '@reins/core'
import { type AgentMiddleware, createMiddleware, type ToolCallHandler, type ToolCallRequest } from 'langchain'
import { readable } from '../shared/format.ts'
import { checkInternal } from '../shared/versions.ts'
import { asFinal, checkToolNode, failingResult, noteCallers, throwAsTool } from './errors.ts'
import { startInvocation } from './input.ts'
import { current, type Invocation, type Mark } from './invocation.ts'
import { callModel } from './model.ts'
import { type ReinsMiddlewareOptions, readOptions } from './options.ts'
import type { Output } from './results.ts'
import { besideOthers } from './siblings.ts'
import { firstUpdates, stateSchemaFor, warnIfReducerUnused } from './state.ts'
import { callTool, type Thrown } from './tools.ts'

const markIn = (state: object) => readable('"_reins" in the checkpoint', (state as { _reins?: Mark })._reins)

/**
 * Puts the gate on an agent: `createAgent({ model, tools, checkpointer, middleware: [..., reinsMiddleware(gate)] })`.
 * The user's input is the last run of user messages, and is not judged if an earlier `beforeAgent` jumps ahead with it.
 * A summary reaches handlers as `relayed` text. `structuredResponse` is parsed from what the handlers left. An agent
 * that takes over through `Command.PARENT` starts its own invocation. A no holds after a turn is regenerated if its own
 * turn is still in the history, or the input has been summarised away.
 *
 * Under an afterToolCall handler, earlier middleware gets a copy of a tool's error with the judged message, its class,
 * `status`, `statusCode`, `code` and `retryAfterMs`, and no cause. A custom reducer of `messages` must obey
 * `REMOVE_ALL_MESSAGES`, or the request is refused. On Bedrock, requests are changed so that roles alternate.
 *
 * A sub-agent that a tool uses once may get other input on resume. Those invoked with `callbacks: []` are matched in
 * the order of starting. One without the middleware has its model calls unjudged. One that outlives its tool needs its
 * own `thread_id` and `context`, or LangChain passes on the tool's. Small records under `langchain/` outlast
 * `gate.prune`.
 *
 * It relies on these internals, and checks them: a tool's `_call`, the config's `__pregel_checkpointer`,
 * `__pregel_resume_map`, `__pregel_scratchpad`, `checkpoint_map` and `checkpoint_ns`, and the tool node with its
 * `runTool` on the call stack. It cannot check that a middleware's schema can override `messages`, `pregel` in a
 * graph's id, the symbol `langchain.errors.retryable`, `__interrupt__` among pending writes, the form of interrupt ids,
 * how the tool node treats `Command.graph` and errors, how answer tools are bound, `response_format`, a model's
 * `_defaultConfig`, or the metadata `langgraph_node`, `langgraph_checkpoint_ns` and `lc_agent_name`.
 */
export function reinsMiddleware<Context = Record<string, unknown>>(
  gate: Gate,
  options: ReinsMiddlewareOptions<Context> = {},
): AgentMiddleware<undefined, undefined, unknown, readonly []> {
  const setting = readOptions(gate, options as ReinsMiddlewareOptions)
  checkInternal('langchain', "a tool's _call method", '_call' in DynamicStructuredTool.prototype)
  checkToolNode()
  const invocationOf = ({ state }: Pick<ToolCallRequest, 'state'>) => current(setting, markIn(state), state.messages)

  async function wrapToolCall(request: ToolCallRequest, handler: ToolCallHandler): Promise<Output> {
    const isWrapped = noteCallers(wrapToolCall)
    let invocation: Invocation | undefined
    let result: Output | Thrown
    try {
      invocation = await invocationOf(request)
      result = await besideOthers(invocation.gated, callTool(invocation, request, handler, isWrapped))
    } catch (error) {
      if (!(error instanceof ReinsError)) throw error
      if (!isWrapped()) return throwAsTool(error, request, handler)
      // With no pause to keep, a handler's failure may be masked: it fails the next model request too.
      const mayBeMasked = error.code === 'handler_failed' && !invocation?.gated.run.resumed
      return mayBeMasked ? throwAsTool(asFinal(error), request, handler) : failingResult(error)
    }
    return 'rethrow' in result ? result.rethrow() : result
  }

  return createMiddleware({
    name: 'reins',
    stateSchema: stateSchemaFor(setting),
    beforeAgent: {
      canJumpTo: ['end'],
      async hook(state, { signal }) {
        const update = await startInvocation(setting, state.messages, markIn(state), signal)
        firstUpdates.set(update._reins, update.messages)
        return update
      },
    },
    async wrapModelCall(request, handler) {
      const invocation = await invocationOf(request)
      warnIfReducerUnused(setting, invocation.mark)
      return callModel(setting, invocation, request as never, handler as never)
    },
    wrapToolCall: wrapToolCall as never,
  }) as never
}
