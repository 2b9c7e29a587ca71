import { type Awaitable, guide, type Handler, proceed, type ToolInput } from '@reins/core'
import { isDeepStrictEqual } from '../builtins.ts'
import { loadValidator } from '../libraries.cjs'
import { checkOptions, isFunction, isRecord, type Rule, refuse } from '../options.ts'
import { TOOL_GUARD, type ToolGuardOptions, toolGuard } from './guard.ts'
import { schemaProblems, withUnicodePatterns } from './schema-keywords.ts'

export interface SchemaCheckOptions extends ToolGuardOptions {
  /**
   * A JSON Schema (2020-12), or a Standard Schema such as Zod's. An unknown keyword is refused unless it starts with
   * `x-`.
   */
  readonly schema: object
}

interface Issue {
  readonly message: string
  readonly path?: readonly (PropertyKey | { readonly key: PropertyKey })[]
}

interface StandardSchema {
  readonly '~standard': { validate(value: unknown): Awaitable<{ readonly issues?: readonly Issue[] }> }
}

type Inspect = (input: ToolInput) => Awaitable<readonly Issue[] | undefined>

const MAX_ISSUES = 10
const KEYWORDS = `type properties required additionalProperties patternProperties propertyNames dependentRequired
  dependentSchemas minProperties maxProperties allOf anyOf oneOf not if const enum $ref`.split(/\s+/)

const isStandard = (schema: unknown): schema is StandardSchema =>
  (isRecord(schema) || isFunction(schema)) && '~standard' in (schema as object)

const SCHEMA: Rule = [
  (schema) => isStandard(schema) || (isRecord(schema) && KEYWORDS.some((keyword) => keyword in schema)),
  "a Standard Schema, or a JSON Schema of all the arguments such as { type: 'object', properties: { ... } }",
  'required',
]

/** A Date that the tool's own schema has made is checked as its ISO text. */
function withDatesAsText(value: unknown): unknown {
  if (value instanceof Date) return value.toJSON() ?? String(value)
  if (Array.isArray(value)) return value.map(withDatesAsText)
  if (!isRecord(value) || Object.getPrototypeOf(value) !== Object.prototype) return value
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, withDatesAsText(item)]))
}

/** A Standard Schema may ask for a Date or for its text. */
async function inspectStandard({ '~standard': standard }: StandardSchema, input: ToolInput) {
  const { issues } = await standard.validate(input)
  if (!issues) return undefined
  const asText = withDatesAsText(input)
  return isDeepStrictEqual(asText, input) ? issues : (await standard.validate(asText)).issues
}

function inspector(schema: object): Inspect {
  if (isStandard(schema)) return (input) => inspectStandard(schema, input)
  const [problem] = schemaProblems(schema, 'schema')
  if (problem) refuse('schemaCheck', problem)
  const Validator = loadValidator()
  try {
    const validator = new Validator(withUnicodePatterns(schema) as object, '2020-12', false)
    return (input) => {
      const { valid, errors } = validator.validate(withDatesAsText(input))
      if (valid) return undefined
      // The `properties` keyword only repeats that something beneath it failed.
      return errors
        .filter(({ keyword }) => keyword !== 'properties')
        .map(({ instanceLocation, error }) => ({ message: error, path: instanceLocation.split('/').slice(1) }))
    }
  } catch (error) {
    refuse('schemaCheck', `schema cannot be read (${(error as Error).message})`)
  }
}

function describe({ message, path = [] }: Issue): string {
  return `${path.map((step) => String(typeof step === 'object' ? step.key : step)).join('.') || 'input'}: ${message}`
}

/** Guides the model when the arguments do not fit a schema. It never changes them. */
export function schemaCheck(options: SchemaCheckOptions): Handler {
  checkOptions('schemaCheck', options, { ...TOOL_GUARD, schema: SCHEMA })
  const inspect = inspector(options.schema)
  return toolGuard('schemaCheck', options, [], async ({ toolUse }) => {
    const issues = await inspect(toolUse.input)
    if (!issues) return proceed()
    return guide(`Correct the arguments and call again. ${issues.slice(0, MAX_ISSUES).map(describe).join('; ')}`)
  })
}
