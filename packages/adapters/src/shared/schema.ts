import { type Schema, Validator } from '@cfworker/json-schema'
import { ReinsError, type ToolInput } from '@reins/core'
import { isObject } from './json.ts'

export interface StandardResult {
  readonly value?: unknown
  readonly issues?: readonly {
    readonly message: string
    readonly path?: readonly (PropertyKey | { readonly key: PropertyKey })[]
  }[]
}

/** The parts of Standard Schema and Standard JSON Schema that are used here. */
export interface StandardSchema<Output = unknown> {
  readonly '~standard': {
    readonly types?: { readonly output: Output }
    readonly jsonSchema?: { input(options: { target: 'draft-2020-12' }): object }
    validate(value: unknown): StandardResult | Promise<StandardResult>
  }
}

export interface CheckedSchema {
  readonly json: Schema
  /** Gives the arguments as the schema reads them, or throws with a message for the model. */
  validate(input: ToolInput): ToolInput | Promise<ToolInput>
}

/** Reads the JSON Schema or Standard Schema of the tool `name`. */
export function checkSchema(name: string, schema: object): CheckedSchema {
  return '~standard' in schema ? fromStandard(name, schema as StandardSchema) : fromJsonSchema(name, schema)
}

export function invalidArguments(name: string, problems: readonly string[]): ReinsError {
  return new ReinsError('invalid_input', `Invalid arguments for "${name}": ${problems.slice(0, 10).join('; ')}`)
}

export function describeIssues(issues: NonNullable<StandardResult['issues']>): string[] {
  return issues.map(({ path = [], message }) => {
    const keys = path.map((step) => String(typeof step === 'object' ? step.key : step))
    return `${keys.join('/') || 'input'}: ${message}`
  })
}

function fromJsonSchema(name: string, schema: object): CheckedSchema {
  const json: Schema = { type: 'object', ...schema }
  // The validator writes to the schema that it is given.
  const validator = new Validator(structuredClone(json), '2020-12', false)
  return {
    json,
    validate(input) {
      const { valid, errors } = validator.validate(input)
      if (valid) return input
      throw invalidArguments(
        name,
        errors.map(({ instanceLocation, error }) => `${instanceLocation.slice(2) || 'input'}: ${error}`),
      )
    },
  }
}

function fromStandard(name: string, { '~standard': standard }: StandardSchema): CheckedSchema {
  if (!standard.jsonSchema) throw new Error('it does not implement Standard JSON Schema. Use Zod 4.2 or later.')
  const read = ({ value, issues }: StandardResult): ToolInput => {
    if (!issues && isObject(value)) return value as ToolInput
    throw invalidArguments(name, issues ? describeIssues(issues) : ['the schema did not give an object'])
  }
  return {
    json: { type: 'object', ...standard.jsonSchema.input({ target: 'draft-2020-12' }) },
    validate(input) {
      const result = standard.validate(input)
      return result instanceof Promise ? result.then(read) : read(result)
    },
  }
}
