import type { Schema } from '@cfworker/json-schema'
import { checkSchema, jsonSchemaErrors, type SchemaError } from '@reins/adapters/schema'
import { ReinsError, type ToolInput } from '@reins/core'
import { messageOf } from '../terminal.ts'

interface Parsed {
  readonly value?: unknown
  readonly issues?: readonly { readonly message: string }[]
}

interface Standard {
  readonly jsonSchema: { input(options: { target: 'draft-2020-12' }): object }
  validate(value: unknown): Parsed | Promise<Parsed>
}

export interface ToolSchema {
  readonly json: Schema
  /** The JSON Schema keywords that refuse these arguments, outermost first, as paths. */
  broken(input: ToolInput): string[]
  /** Gives the arguments as the schema reads them, defaults included, or rejects. */
  parse(input: ToolInput): Promise<ToolInput>
}

const known = new WeakMap<object, ToolSchema>()

/** Reads a JSON Schema or a Standard Schema as the adapters do. */
export function schemaOf({ name, inputSchema }: { name: string; inputSchema: object }): ToolSchema {
  try {
    const schema = known.get(inputSchema) ?? read(name, inputSchema)
    known.set(inputSchema, schema)
    return schema
  } catch (cause) {
    const message = `Tool ${JSON.stringify(name)} has an inputSchema that cannot be used: ${messageOf(cause)}`
    throw new ReinsError('invalid_config', message, { cause })
  }
}

function read(name: string, inputSchema: object & { '~standard'?: Standard }): ToolSchema {
  const standard = inputSchema['~standard']
  const json: Schema = { type: 'object', ...(standard?.jsonSchema.input({ target: 'draft-2020-12' }) ?? inputSchema) }
  if (json.type !== 'object') throw new Error('its type must be "object".')
  const { validate } = checkSchema(name, json)
  const errorsIn = (input: ToolInput): SchemaError[] => {
    try {
      validate(input)
      return []
    } catch {
      return jsonSchemaErrors(json, input)
    }
  }
  return {
    json,
    broken: (input) => errorsIn(input).map(({ keywordLocation }) => keywordLocation),
    async parse(input) {
      const parsed = await standard?.validate(input)
      const problem = parsed ? parsed.issues?.[0]?.message : errorsIn(input).at(-1)?.error
      if (problem !== undefined) throw new ReinsError('invalid_input', `Invalid arguments for "${name}": ${problem}`)
      return parsed ? (parsed.value as ToolInput) : input
    },
  }
}

export async function fits(schema: ToolSchema, input: ToolInput): Promise<boolean> {
  return schema.parse(input).then(
    () => true,
    () => false,
  )
}
