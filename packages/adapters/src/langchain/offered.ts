// The tools that a request offers the model, by who runs them.
import { Runnable } from '@langchain/core/runnables'
import type { StructuredTool } from '@langchain/core/tools'
import { toJsonSchema } from '@langchain/core/utils/json_schema'
import type { Gate, ToolSpec } from '@reins/core'
import type { ModelRequest } from 'langchain'
import { hasHandlers } from '../shared/handlers.ts'
import { checkProviderTools } from '../shared/refusals.ts'

/** The fields of the providers' several formats. */
interface Declaration {
  readonly name?: string
  readonly type?: string
  readonly function?: { readonly name: string }
  readonly toolSpec?: { readonly name: string }
  readonly systemTool?: { readonly name: string }
  readonly extras?: { readonly defer_loading?: boolean }
}

/** The arguments of the model's `bindTools`, which come after every middleware has had its say. */
export interface Bound {
  readonly tools: readonly object[]
  readonly options: object | undefined
}

function nameOf(tool: Declaration): string {
  return (tool.function ?? tool.toolSpec ?? tool.systemTool ?? tool).name ?? tool.type ?? Object.keys(tool).join()
}

/** The names of the tools through which the model gives a structured answer. LangChain adds them last, one per schema. */
export function answerTools({ tools, responseFormat }: ModelRequest, bound: Bound): string[] {
  const isNative = 'response_format' in Object(bound.options)
  const count = responseFormat && !isNative ? [responseFormat].flat().length : 0
  const added = bound.tools.filter((tool) => 'function' in tool && !tools.includes(tool as never)).map(nameOf)
  return added.filter((name, at) => at >= added.length - count || name.startsWith('extract-'))
}

/** Refuses a tool that the graph does not run, since its calls need never reach the gate. */
export function checkOffered(gate: Gate, { tools }: Bound, allowed: readonly string[]): void {
  if (!hasHandlers(gate)) return
  const judgesCalls = gate.defines('beforeToolCall') || gate.defines('afterToolCall')
  const escapes = (tool: Declaration): boolean => {
    // `providerToolSearchMiddleware` offers the graph's own tools as plain copies.
    if (Runnable.isRunnable(tool) || tool.extras?.defer_loading) return false
    // A browser runs a function that is only declared. A provider's own tool also puts content in the response.
    return tool.function || tool.toolSpec ? judgesCalls : true
  }
  checkProviderTools(tools.filter(escapes).map(nameOf), allowed)
}

export function toSpecs(tools: readonly object[]): ToolSpec[] {
  return (tools.filter(Runnable.isRunnable) as StructuredTool[]).map(({ name, description, schema }) => ({
    name,
    description,
    inputSchema: toJsonSchema(schema),
  }))
}
