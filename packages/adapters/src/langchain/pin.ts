import { inspect } from 'node:util'
import { BaseCallbackHandler } from '@langchain/core/callbacks/base'
import type { ToolCall } from '@langchain/core/messages'
import { mergeConfigs, type RunnableConfig } from '@langchain/core/runnables'
import type { StructuredTool } from '@langchain/core/tools'
import type { Gate, ToolInput } from '@reins/core'
import { z } from 'zod/v4'
import { hasHandlers } from '../shared/handlers.ts'

interface Judged {
  readonly gate: Gate
  readonly input: ToolInput
  /** `input` is the output of the tool's schema. */
  readonly coerced: boolean
  /** A person may have approved it, though the handler that asked is gone. */
  readonly resumed: boolean
  /** Sees the graphs that the tool starts. There is one if the gate has handlers. */
  readonly watcher: BaseCallbackHandler | undefined
  refuse(problem: string): never
}

const ANYTHING = z.any()

/** A schema's output may hold dates, maps and class instances, which JSON would drop and a clone refuse. */
const print = (input: unknown): string => inspect(input, { depth: null, maxArrayLength: null, maxStringLength: null })

/** A built agent cannot be given middleware, so a sub-agent that lacks it is stopped before its first tool starts. */
class UngatedTools extends BaseCallbackHandler {
  name = 'reins'
  readonly #refuse: Judged['refuse']

  constructor(refuse: Judged['refuse']) {
    super({ raiseError: true })
    this.#refuse = refuse
  }

  override handleToolStart(...[, , , , , metadata = {}]: Parameters<Required<BaseCallbackHandler>['handleToolStart']>) {
    if (metadata.langgraph_node !== 'tools' || metadata.langgraph_checkpoint_ns === metadata.reins_task) return
    this.#refuse('A sub-agent called a tool past the gate. Add reinsMiddleware(gate) to its middleware too.')
  }
}

/** The tool as later middleware gets it: it starts once, on the judged arguments, and does not coerce them again. */
export function pin(tool: StructuredTool, { gate, input, coerced, resumed, watcher, refuse }: Judged): StructuredTool {
  // `_call` is what a tool implements, behind the schema. It keeps the tool itself as `this`.
  const { _call } = tool as unknown as { _call?(): unknown }
  const target: StructuredTool =
    coerced && _call ? Object.create(tool, { schema: { value: ANYTHING }, _call: { value: _call.bind(tool) } }) : tool
  const judged = print(input)
  let started = false
  const invoke = (call: ToolCall, config: RunnableConfig): Promise<unknown> => {
    if (!hasHandlers(gate) && !resumed) return (print(call.args) === judged ? target : tool).invoke(call, config)
    if (started || print(call.args) !== judged) {
      const problem = `A middleware changed or repeated the call to "${tool.name}" after the gate had judged it.`
      refuse(`${problem} Put reinsMiddleware last in the list.`)
    }
    started = true
    if (!watcher) return target.invoke(call, config)
    // Callbacks carry the raw result to streams and traces before any handler has seen it.
    const quiet = gate.defines('afterToolCall') ? { ...config, callbacks: [] } : config
    const metadata = { reins_task: config.metadata?.langgraph_checkpoint_ns }
    return target.invoke(call, mergeConfigs(quiet, { metadata, callbacks: [new UngatedTools(refuse), watcher] }))
  }
  return Object.create(tool, { invoke: { value: invoke } })
}
