import type { Schema } from '@cfworker/json-schema'
import { checkSchema, jsonSchemaErrors, type SchemaError } from '@reins/adapters/internal/schema'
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
  /** The same for a copy of the arguments, as JSON. It gives nothing where `parse` rejects. */
  tryParse(input: ToolInput): Promise<ToolInput | undefined>
}

const MAX_REMEMBERED = 10_000

/** By the tool's name too, which its errors hold. Several tools may share one schema. */
const known = new WeakMap<object, Map<string, ToolSchema>>()

/** Reads a JSON Schema or a Standard Schema as the adapters do. */
export function schemaOf({ name, inputSchema }: { name: string; inputSchema: object }): ToolSchema {
  try {
    const byName = known.get(inputSchema) ?? new Map<string, ToolSchema>()
    const schema = byName.get(name) ?? read(name, inputSchema)
    known.set(inputSchema, byName.set(name, schema))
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
  const parse = async (input: ToolInput): Promise<ToolInput> => {
    const parsed = await standard?.validate(input)
    const problem = parsed ? parsed.issues?.[0]?.message : errorsIn(input).at(-1)?.error
    if (problem !== undefined) throw new ReinsError('invalid_input', `Invalid arguments for "${name}": ${problem}`)
    return parsed ? (parsed.value as ToolInput) : input
  }
  // Shrinking sends the same arguments many times, and a JSON Schema is slow to validate against.
  const accepted = new Set<string>()
  return {
    json,
    broken: (input) => errorsIn(input).map(({ keywordLocation }) => keywordLocation),
    parse,
    async tryParse(input) {
      try {
        const text = JSON.stringify(input)
        if (accepted.has(text)) return JSON.parse(text)
        const parsed = await parse(JSON.parse(text))
        if (!standard && accepted.size < MAX_REMEMBERED) accepted.add(text)
        return parsed
      } catch {
        return undefined
      }
    },
  }
}
