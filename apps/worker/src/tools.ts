// Gives each of a config's tools the schema check that core runs before the claim.
import { type Awaitable, type BackgroundTool, ReinsError, type ToolContext, type ToolInput } from '@reins/core'
import { Ajv2019 } from 'ajv/dist/2019.js'
import { Ajv2020 } from 'ajv/dist/2020.js'
import draft04 from 'ajv-draft-04'
import { messageOf } from './failures.ts'

export interface WorkerTool<Input = ToolInput> {
  readonly name: string
  readonly description?: string
  /** A JSON Schema, or a Standard Schema such as Zod's. */
  readonly inputSchema: object
  run(input: Input, context: ToolContext): unknown
}

interface StandardSchema {
  readonly '~standard': {
    readonly jsonSchema?: { input(options: { target: string; libraryOptions: object }): object }
    validate(value: unknown): Awaitable<{
      readonly value?: unknown
      readonly issues?: readonly { message: string; path?: readonly (PropertyKey | { key: PropertyKey })[] }[]
    }>
  }
}

type Schema = Pick<BackgroundTool, 'inputSchema' | 'parse'>

const invalid = (name: string, problems: readonly string[]): ReinsError =>
  new ReinsError('invalid_input', `Invalid arguments for "${name}": ${problems.slice(0, 10).join('; ')}`)

function fromStandard(name: string, { '~standard': standard }: StandardSchema): Schema {
  // Handlers only read this one, so a part that JSON Schema cannot express may stay open.
  const json = standard.jsonSchema?.input({ target: 'draft-2020-12', libraryOptions: { unrepresentable: 'any' } })
  return {
    inputSchema: { type: 'object', ...json },
    async parse(input) {
      const { value, issues } = await standard.validate(input)
      if (!issues) return value as ToolInput
      const problems = issues.map(({ path = [], message }) => {
        const field = path.map((step) => String(Object(step).key ?? step)).join('/')
        return `${field || 'input'}: ${message}`
      })
      throw invalid(name, problems)
    },
  }
}

/** As on the hosts, a `format` refuses nothing and 19.99 is a multiple of 0.01. */
const LENIENT = { strict: false, validateSchema: false, validateFormats: false, multipleOfPrecision: 6 }

/** A schema seldom names its draft, and many patterns are errors under the `u` flag. The first reading that works wins. */
function compile(schema: object) {
  const errors: unknown[] = []
  for (const Draft of [Ajv2020, Ajv2019, draft04.default]) {
    for (const unicodeRegExp of [true, false]) {
      try {
        return new Draft({ ...LENIENT, unicodeRegExp, allErrors: true, logger: false }).compile(schema)
      } catch (error) {
        errors.push(error)
      }
    }
  }
  throw errors[0]
}

function fromJsonSchema(name: string, schema: object): Schema {
  const inputSchema = { type: 'object', ...schema }
  const fits = compile(inputSchema)
  return {
    inputSchema,
    parse(input) {
      if (fits(input)) return input
      const problems = (fits.errors ?? []).map((each) => `${each.instancePath.slice(1) || 'input'}: ${each.message}`)
      throw invalid(name, problems)
    },
  }
}

export function backgroundTool(tool: WorkerTool): BackgroundTool {
  const { name, description, inputSchema } = tool
  try {
    const schema =
      '~standard' in inputSchema ? fromStandard(name, inputSchema as StandardSchema) : fromJsonSchema(name, inputSchema)
    return { name, description, ...schema, run: (input, context) => tool.run(input, context) }
  } catch (cause) {
    const problem = `the inputSchema of tool ${JSON.stringify(name)} cannot be used: ${messageOf(cause)}`
    throw new ReinsError('invalid_config', `startWorker(): ${problem}`, { cause })
  }
}
