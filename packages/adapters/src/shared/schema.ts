import { type Schema, Validator } from '@cfworker/json-schema'
import { ReinsError, type ToolInput } from '@reins/core'
import { isObject } from './json.ts'
import { asDraft2020, type SchemaReading } from './json-schema.ts'

export interface StandardResult {
  readonly value?: unknown
  readonly issues?:
    | readonly {
        readonly message: string
        readonly path?: readonly (PropertyKey | { readonly key: PropertyKey })[] | undefined
      }[]
    | undefined
}

/** The parts of Standard Schema and Standard JSON Schema that are used here. */
export interface StandardSchema<Output = unknown> {
  readonly '~standard': {
    readonly types?: { readonly output: Output } | undefined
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

/** One way in which a value breaks a JSON Schema. Both locations are JSON Pointers in a URI fragment. */
export interface SchemaError {
  readonly keyword: string
  readonly keywordLocation: string
  readonly instanceLocation: string
  readonly error: string
}

type ErrorFinder = (input: ToolInput) => SchemaError[]

/** Gives each half of a surrogate pair that stands alone in a key a private-use character of its own. */
function withWellFormedKeys(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withWellFormedKeys)
  if (!isObject(value)) return value
  const standIn = (half: string): string => String.fromCodePoint(0xf0000 + half.charCodeAt(0))
  const copy = Object.fromEntries(
    Object.entries(value).map(([key, inner]) => [key.replace(/\p{Surrogate}/gu, standIn), withWellFormedKeys(inner)]),
  )
  // If a stand-in is a key already, one of the two values would go unchecked.
  return Object.keys(copy).length === Object.keys(value).length ? copy : value
}

function errorFinderFor(json: Schema, reading: SchemaReading): ErrorFinder {
  const validator = new Validator(asDraft2020(json, reading), '2020-12', false)
  return (input) => {
    try {
      return validator.validate(input).errors
    } catch (error) {
      // The validator writes each key into a URI, which cannot hold half a surrogate pair.
      if (!(error instanceof URIError)) throw error
      return validator.validate(withWellFormedKeys(input)).errors
    }
  }
}

const isOverlap = ({ keyword, error }: SchemaError): boolean => keyword === 'oneOf' && !error.includes('(0 matches)')

function errorFinder(json: Schema): ErrorFinder {
  const withoutFormats = errorFinderFor(json, { formats: false })
  let withFormats: ErrorFinder | undefined
  let withOverlap: ErrorFinder | undefined
  return (input) => {
    const errors = withoutFormats(input)
    if (errors.length === 0) return []
    // A `format` refuses nothing, but it may be all that tells the branches of a `oneOf` apart.
    withFormats ??= errorFinderFor(json, { formats: true })
    const formatErrors = withFormats(input)
    if (formatErrors.length === 0) return []
    if (!errors.some(isOverlap) || formatErrors.some(isOverlap)) return errors
    // It does tell them apart, and the value keeps strictly to none of the formats.
    withOverlap ??= errorFinderFor(json, { formats: false, overlap: true })
    return withOverlap(input).length === 0 ? [] : errors
  }
}

/** What `checkSchema` would refuse under a JSON Schema, as data. */
export function jsonSchemaErrors(schema: object, input: ToolInput): SchemaError[] {
  return errorFinder({ type: 'object', ...schema })(input)
}

function fromJsonSchema(name: string, schema: object): CheckedSchema {
  const json: Schema = { type: 'object', ...schema }
  const errorsIn = errorFinder(json)
  return {
    json,
    validate(input) {
      const errors = errorsIn(input)
      if (errors.length === 0) return input
      throw invalidArguments(
        name,
        errors.map(({ instanceLocation, error }) => `${instanceLocation.slice(2) || 'input'}: ${error}`),
      )
    },
  }
}

function fromStandard(name: string, schema: StandardSchema): CheckedSchema {
  const { jsonSchema, vendor }: StandardSchema['~standard'] & { vendor?: string } = schema['~standard']
  if (!jsonSchema) throw new Error('it does not implement Standard JSON Schema. Use Zod 4.2 or later.')
  const libraryOptions = vendor === 'zod' ? { unrepresentable: coercedDateAsText } : undefined
  const options = { target: 'draft-2020-12', libraryOptions } as const
  return {
    json: { type: 'object', ...jsonSchema.input(options) },
    validate: standardValidator(name, schema),
  }
}

/** Zod has no JSON Schema for `z.coerce.date()`, although it takes text. */
function coercedDateAsText({ zodSchema }: { zodSchema: { def?: { type?: string; coerce?: boolean } } }) {
  return zodSchema.def?.type === 'date' && zodSchema.def.coerce ? { type: 'string', format: 'date-time' } : 'throw'
}

/** For a host that makes the JSON Schema itself, so that a schema which cannot, such as Zod 4.1's, serves too. */
export function standardValidator(name: string, { '~standard': standard }: StandardSchema): CheckedSchema['validate'] {
  const read = ({ value, issues }: StandardResult): ToolInput => {
    if (!issues && isObject(value)) return value as ToolInput
    throw invalidArguments(name, issues ? describeIssues(issues) : ['the schema did not give an object'])
  }
  return (input) => {
    const result = standard.validate(input)
    return result instanceof Promise ? result.then(read) : read(result)
  }
}
