import { ReinsError, type ToolSpec } from '@reins/core'
import { type CheckedSchema, checkSchema, type StandardSchema } from '../shared/schema.ts'
import type { BedrockTool } from './api.ts'

export interface CheckedTool extends Pick<CheckedSchema, 'validate'> {
  readonly spec: ToolSpec
  readonly tool: BedrockTool
}

/** Returns the tool as it is, with the type of `run`'s input inferred from a Standard Schema. */
export function tool<Input>(
  definition: BedrockTool<Input> & { readonly inputSchema: StandardSchema<Input> },
): BedrockTool<Input> {
  return definition
}

export function checkTool(tool: BedrockTool): CheckedTool {
  const { name, description, inputSchema } = tool ?? {}
  const refuse = (problem: string, cause?: unknown) =>
    new ReinsError('invalid_config', `Tool ${JSON.stringify(name)} ${problem}`, { cause })
  if (typeof name !== 'string' || !/^[\w-]{1,64}$/.test(name)) {
    throw refuse('has a name that Bedrock rejects. Use 1 to 64 letters, digits, _ and -.')
  }
  if (typeof tool.run !== 'function') throw refuse('needs a run function.')
  if (Object(inputSchema) !== inputSchema) throw refuse('needs an inputSchema: a JSON Schema or a Standard Schema.')

  let schema: CheckedSchema
  try {
    schema = checkSchema(name, inputSchema)
  } catch (error) {
    throw refuse(`has an inputSchema that cannot be used: ${(error as Error).message}`, error)
  }
  if (schema.json.type !== 'object') throw refuse('needs an inputSchema of type "object": Bedrock takes no other.')
  return { spec: { name, description, inputSchema: schema.json }, tool, validate: schema.validate }
}
