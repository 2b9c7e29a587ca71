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

/** Puts the gate on an agent: `createAgent({ model, tools, checkpointer, middleware: [..., reinsMiddleware(gate)] })`. */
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
