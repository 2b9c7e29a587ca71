// How a Strands tool checks its arguments, and how it runs on exactly those that were judged.
import { ReinsError, type ToolInput } from '@reins/core'
import { FunctionTool, type FunctionToolCallback, type Tool, ZodTool } from '@strands-agents/sdk'
import { type CheckedSchema, checkSchema, type StandardSchema, standardValidator } from '../shared/schema.ts'
import { STRUCTURED_OUTPUT_TOOL } from './internals.ts'

export interface CheckedTool {
  /** Takes arguments that have passed `validate`. */
  readonly runner: Tool
  /** Whether Strands would apply `validate` too. */
  readonly parses: boolean
  /** Gives the arguments as the schema reads them, or throws with a message for the model. */
  validate(input: ToolInput): ToolInput
}

interface ZodParts {
  readonly _inputSchema?: StandardSchema & { readonly type?: string }
  readonly _callback?: FunctionToolCallback
}

const checked = new WeakMap<Tool, CheckedTool>()

export function checkTool(tool: Tool): CheckedTool {
  const known =
    checked.get(tool) ?? (tool instanceof ZodTool || '_inputSchema' in tool ? fromZod(tool) : fromSpec(tool))
  checked.set(tool, known)
  return known
}

function fromSpec(tool: Tool): CheckedTool {
  // This tool only parses, and its JSON Schema describes the output of that, with defaults required.
  const own = tool.name === STRUCTURED_OUTPUT_TOOL
  let schema: CheckedSchema | undefined
  const validate = (input: ToolInput) => {
    schema ??= checkSchema(tool.name, own ? {} : (tool.toolSpec.inputSchema ?? {}))
    return schema.validate(input) as ToolInput
  }
  return { runner: tool, parses: false, validate }
}

/**
 * A ZodTool parses inside `stream`, after any hook, and offers no way to parse first or to skip it. Showing a person
 * the arguments that will run takes two of its private fields, so their absence is an error.
 */
function fromZod(tool: Tool): CheckedTool {
  const { _inputSchema: schema, _callback: callback } = tool as ZodParts
  if (!schema || !callback || tool.stream !== ZodTool.prototype.stream) {
    const problem = `The Zod tool "${tool.name}" cannot be run without parsing its arguments again after they are judged.`
    throw new ReinsError('unsupported', `${problem} Make it with tool(), or give it a JSON Schema.`)
  }
  if (schema.type === 'void') return { runner: tool, parses: true, validate: (input) => input }
  const runner = new FunctionTool({ name: tool.name, description: tool.description, callback })
  const validate = standardValidator(tool.name, schema)
  return {
    runner,
    parses: true,
    validate(input) {
      const parsed = validate(input)
      if (!(parsed instanceof Promise)) return parsed
      parsed.catch(() => {})
      throw new Error(`The schema of "${tool.name}" threw or is asynchronous, which Strands does not support.`)
    },
  }
}
