// The application's tools, each wrapped so that only the gate can start it.
import type { ToolContext, ToolInput } from '@reins/core'
import { asSchema, type Tool, toolSearch } from 'ai'
import { checkSchema, describeIssues, invalidArguments, type StandardResult } from '../shared/schema.ts'
import { checkInternal } from '../shared/versions.ts'
import { type Output, withNote } from './messages.ts'

type Execute = NonNullable<Tool['execute']>
type ExecuteOptions = Parameters<Execute>[1]
type Validate = (input: ToolInput) => ToolInput | Promise<ToolInput>
type Body = (input: ToolInput, context: ToolContext) => Promise<unknown>

interface Finished {
  readonly output: unknown
  readonly note?: string
  /** What the tool returned, if it ran just now. */
  readonly original?: unknown
}

export type Runner = (name: string, options: ExecuteOptions, body: Body) => Promise<Finished>

/** The SDK gives its tool search another `execute` at each step. */
const TOOL_SEARCH = Symbol.for('vercel.ai.toolSearch')
let isToolSearchKnown = false

/** Were it taken for an ordinary tool, it would seem to be gated while the SDK ran it. */
export function checkToolSearch(): void {
  isToolSearchKnown ||= TOOL_SEARCH in toolSearch()
  checkInternal('ai-sdk', 'the symbol vercel.ai.toolSearch', isToolSearchKnown)
}

/** Names the runner that a tool is behind. It survives a copy, such as a tracing wrapper makes. */
const RUNNER = Symbol('reins.ai-sdk.runner')

export const runnerOf = (tool: Tool): unknown => (tool as { [RUNNER]?: Runner })[RUNNER]

export const canGate = (tool: Tool | undefined): tool is Tool & { execute: Execute } =>
  typeof tool?.execute === 'function' && !(TOOL_SEARCH in tool)

const validators = new WeakMap<object, Promise<Validate>>()

/** The SDK does not check a plain JSON Schema, which is what MCP tools have. */
function validatorOf(name: string, tool: Tool): Promise<Validate> {
  const build = async (): Promise<Validate> => {
    const schema = asSchema(tool.inputSchema)
    if (!schema.validate) return checkSchema(name, await schema.jsonSchema).validate
    return async (input) => {
      const result = await schema.validate?.(input)
      if (result?.success) return result.value as ToolInput
      // Zod's message is its issues as JSON, which no approver should have to read.
      const { issues, message = '' } = (result?.error ?? {}) as Partial<Error> & StandardResult
      throw invalidArguments(name, Array.isArray(issues) ? describeIssues(issues) : [message])
    }
  }
  const validator = validators.get(tool) ?? build()
  validators.set(tool, validator)
  return validator
}

export function parserOf(name: string, tool: Tool): Validate {
  return async (input) => (await validatorOf(name, tool))(input)
}

export function gateTool(name: string, tool: Tool & { execute: Execute }, runner: Runner, live: boolean): Tool {
  const finished = new Map<string, Finished>()
  const run = async (options: ExecuteOptions, onProgress?: (output: unknown) => void): Promise<unknown> => {
    const done = await runner(name, options, async (input, context) => {
      const returned = tool.execute(input, { ...options, abortSignal: options.abortSignal && context.signal })
      if (!(Symbol.asyncIterator in Object(returned))) return returned
      let last: unknown
      for await (last of returned as AsyncIterable<unknown>) onProgress?.(last)
      return last
    })
    finished.set(options.toolCallId, done)
    return done.output
  }
  const withProgress = (options: ExecuteOptions) =>
    new ReadableStream({
      start(controller) {
        let shown: { output: unknown } | undefined
        const show = (output: unknown) => {
          shown = { output }
          controller.enqueue(output)
        }
        run(options, show).then(
          (output) => {
            if (!shown || shown.output !== output) show(output)
            controller.close()
          },
          (error: unknown) => controller.error(error),
        )
      },
    })
  // The SDK must be told at once whether a result comes in parts, before the gate has let the tool start.
  const streams = live && Object.prototype.toString.call(tool.execute) === '[object AsyncGeneratorFunction]'
  return {
    ...tool,
    ...{ [RUNNER]: runner },
    execute: (_: unknown, options: ExecuteOptions) => (streams ? withProgress(options) : run(options)),
    async toModelOutput(result: { toolCallId: string; input: unknown; output: unknown }): Promise<Output> {
      const { note, original } = finished.get(result.toolCallId) ?? {}
      // A handler has turned the result into text, which the tool's `toModelOutput` may not expect.
      const replaced = typeof result.output === 'string' && typeof original === 'object'
      const output = tool.toModelOutput && !replaced ? await tool.toModelOutput(result) : plainOutput(result.output)
      return note ? withNote(output, note) : output
    },
  } as Tool
}

function plainOutput(value: unknown): Output {
  if (typeof value === 'string') return { type: 'text', value }
  return { type: 'json', value: JSON.parse(JSON.stringify(value) ?? 'null') }
}
