// Keeps what handlers judge equal to what a tool receives. A tool parses its own arguments, and hides its parser.
import { isDeepStrictEqual } from 'node:util'
import type { FunctionTool } from '@openai/agents'
import { ReinsError, type ToolInput } from '@reins/core'
import { asStored, isObject } from '../shared/json.ts'
import { type CheckedSchema, checkSchema } from '../shared/schema.ts'
import { parse } from './parser.ts'

const schemas = new WeakMap<object, CheckedSchema>()

/** A copy of arguments as a gate holds them: JSON, and Dates. */
function asHeld(name: string, value: unknown): unknown {
  if (value instanceof Date) return new Date(value)
  if (Array.isArray(value)) return value.map((item) => asHeld(name, item ?? null))
  if (!isObject(value)) return asStored(value)
  if (![Object.prototype, null].includes(Object.getPrototypeOf(value))) {
    throw new ReinsError('not_json', `The schema of "${name}" must give JSON or Dates, so that a gate can judge it.`)
  }
  const entries = Object.entries(value).filter(([, item]) => item !== undefined)
  return Object.fromEntries(entries.map(([key, item]) => [key, asHeld(name, item)]))
}

/** The arguments of one call. */
export class Arguments {
  readonly #tool: FunctionTool
  readonly #parsed = new Map<string, ToolInput>()

  constructor(tool: FunctionTool) {
    this.#tool = tool
  }

  /** The arguments after coercions and defaults. Throws if they do not fit the tool's JSON Schema. */
  async check(text: string): Promise<ToolInput> {
    const { name, parameters } = this.#tool
    const schema = schemas.get(parameters) ?? checkSchema(name, parameters)
    schemas.set(parameters, schema)
    const parsed = await this.#parse(text)
    try {
      schema.validate(JSON.parse(text))
    } catch {
      // A coercion or a default may have mended them.
      schema.validate(asStored(parsed))
    }
    return asHeld(name, parsed) as ToolInput
  }

  /** Text that the tool will parse into exactly `input`. */
  async textFor(input: ToolInput, proposal: string): Promise<string> {
    const wanted = asHeld(this.#tool.name, input)
    // The whole of `input` comes first, since a default such as the present time is made anew with each parse.
    for (const text of [JSON.stringify(input), ...this.#parsed.keys(), proposal]) {
      if (isDeepStrictEqual(await this.#parse(text), wanted)) return text
    }
    const problem = 'did not run: its schema would change the arguments that were judged.'
    throw new ReinsError('invalid_input', `"${this.#tool.name}" ${problem}`)
  }

  async #parse(text: string): Promise<ToolInput> {
    const parsed = this.#parsed.get(text) ?? (asHeld(this.#tool.name, await parse(this.#tool, text)) as ToolInput)
    this.#parsed.set(text, parsed)
    return parsed
  }
}
