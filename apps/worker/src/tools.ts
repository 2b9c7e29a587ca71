// Gives each of a config's tools the schema check that core runs before the claim.
import { checkSchema } from '@reins/adapters/internal/schema'
import { type BackgroundTool, ReinsError, type ToolContext, type ToolInput } from '@reins/core'
import { messageOf } from './failures.ts'

export interface WorkerTool<Input = ToolInput> {
  readonly name: string
  readonly description?: string
  /** A JSON Schema, or a Standard Schema such as Zod's. */
  readonly inputSchema: object
  run(input: Input, context: ToolContext): unknown
}

export function backgroundTool(tool: WorkerTool): BackgroundTool {
  const { name, description, inputSchema } = tool
  try {
    const { json, validate } = checkSchema(name, inputSchema)
    return { name, description, inputSchema: json, parse: validate, run: (input, context) => tool.run(input, context) }
  } catch (cause) {
    const problem = `the inputSchema of tool ${JSON.stringify(name)} cannot be used: ${messageOf(cause)}`
    throw new ReinsError('invalid_config', `Invalid worker options: ${problem}`, { cause })
  }
}
