// Keeps what handlers judge equal to what a tool receives. A tool parses its own arguments, and hides its parser.
import { isDeepStrictEqual } from 'node:util'
import { Agent, type FunctionTool, type Model, Runner, Usage } from '@openai/agents'
import { ReinsError, type ToolInput } from '@reins/core'
import { asStored } from '../shared/json.ts'
import { type CheckedSchema, checkSchema } from '../shared/schema.ts'
import { ungated } from './scope.ts'

const schemas = new WeakMap<object, CheckedSchema>()

/**
 * The SDK shows parsed arguments in one place: `needsApproval`. So a run of one canned call goes as far as that, and
 * pauses there for good. Arguments that the parser refuses come back as they were, and the tool will refuse them too.
 */
export async function parse(tool: FunctionTool, text: string): Promise<ToolInput> {
  // Only strict tools can have a Zod or Standard Schema.
  if (!tool.strict) return JSON.parse(text)
  let parsed: unknown
  const { description, parameters, invoke } = tool
  const probe: FunctionTool = {
    ...{ type: 'function', name: 'probe', strict: true, description, parameters, invoke },
    isEnabled: async () => true,
    needsApproval: async (_, input) => {
      parsed = input
      return true
    },
  }
  const call = { type: 'function_call', callId: 'probe', name: 'probe', arguments: text } as const
  const model = { getResponse: async () => ({ usage: new Usage(), output: [call] }) } as unknown as Model
  const agent = new Agent({ name: 'probe', model, tools: [probe] })
  await ungated(() => new Runner({ tracingDisabled: true }).run(agent, [])).catch(() => undefined)
  if (parsed) return parsed as ToolInput
  throw new ReinsError('not_json', `The schema of "${tool.name}" must give plain JSON, so that a gate can judge it.`)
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
      schema.validate(parsed)
    }
    return structuredClone(parsed)
  }

  /** Text that the tool will parse into exactly `input`. */
  async textFor(input: ToolInput, proposal: string): Promise<string> {
    const json = JSON.stringify(input)
    for (const text of [...this.#parsed.keys(), json, proposal]) {
      if (isDeepStrictEqual(await this.#parse(text), JSON.parse(json))) return text
    }
    const problem = 'did not run: its schema would change the arguments that were judged.'
    throw new ReinsError('invalid_input', `"${this.#tool.name}" ${problem}`)
  }

  async #parse(text: string): Promise<ToolInput> {
    const parsed = this.#parsed.get(text) ?? asStored<ToolInput>(await parse(this.#tool, text))
    this.#parsed.set(text, parsed)
    return parsed
  }
}
