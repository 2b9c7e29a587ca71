import { type Gate, ReinsError } from '@reins/core'
import { type AgentMiddleware, createMiddleware } from 'langchain'
import { z } from 'zod/v3'
import { readable } from '../shared/format.ts'
import { startInvocation } from './input.ts'
import { current, type Mark } from './invocation.ts'
import { callModel } from './model.ts'
import { type ReinsMiddlewareOptions, readOptions } from './options.ts'
import { callTool, failThrough } from './tools.ts'

/**
 * The underscore keeps it out of the agent's input and output. `custom` passes the very object on.
 * LangChain derives a new schema from this for each model call, which costs less in Zod 3.
 */
const stateSchema = z.object({ _reins: z.custom<Mark>().optional() })

const markIn = (state: object) => readable('"_reins" in the checkpoint', (state as { _reins?: Mark })._reins)

/** Puts the gate on an agent: `createAgent({ model, tools, checkpointer, middleware: [..., reinsMiddleware(gate)] })`. */
export function reinsMiddleware<Context = Record<string, unknown>>(
  gate: Gate,
  options: ReinsMiddlewareOptions<Context> = {},
): AgentMiddleware<undefined, undefined, unknown, readonly []> {
  const setting = readOptions(gate, options as ReinsMiddlewareOptions)
  return createMiddleware({
    name: 'reins',
    stateSchema,
    beforeAgent: {
      canJumpTo: ['end'],
      hook: (state, { signal }) => startInvocation(setting, state.messages, markIn(state), signal),
    },
    async wrapModelCall(request, handler) {
      return callModel(setting, await current(setting, markIn(request.state)), request as never, handler as never)
    },
    async wrapToolCall(request, handler) {
      try {
        return await callTool(await current(setting, markIn(request.state)), request as never, handler as never)
      } catch (error) {
        if (error instanceof ReinsError) await failThrough(error, request as never, handler as never)
        throw error
      }
    },
  }) as never
}
