// Checks an edit against the schema that was stored with the question. The tool's own check, on resume, has the last word.
import { jsonSchemaErrors, type SchemaError } from '@reins/adapters/internal/schema'
import type { CallReport, ToolInput } from '@reins/core'
import { isObject, own } from './fields.ts'
import { type Schema, shapeOf } from './schema-shape.ts'

export interface EditProblem {
  readonly keys: readonly string[]
  /** A whole sentence. */
  readonly message: string
}

/** Explaining errors takes time that grows with their square, and only the first few are shown. */
const MAX_ERRORS = 300

const OFF_PATTERN = 'is not written as the tool expects'

const CONVERTED = 'The tool converts this field and the result is shown, so type it as it was before that.'

const TYPES: Readonly<Record<string, string>> = {
  string: 'text',
  number: 'a number',
  integer: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  object: 'an object',
}

/** These only say that something inside them failed. */
const WRAPPERS =
  /^(\$ref|allOf|if|(pattern|additional|unevaluated)?[pP]roperties|(prefix|additional|unevaluated)?[iI]tems)$/

export const nameOf = (keys: readonly string[]): string =>
  keys.map((key, i) => (i === 0 ? key : /^\d+$/.test(key) ? `[${key}]` : `.${key}`)).join('') || 'The arguments'

const keysAt = (pointer: string): string[] =>
  pointer
    .split('/')
    .slice(1)
    .map((key) => decodeURI(key).replaceAll('~1', '/').replaceAll('~0', '~'))

const valueAt = (root: unknown, keys: readonly string[]): unknown => keys.reduce(own, root)

const typesIn = (error: string): string =>
  (error.split('Expected')[1]?.match(/\w+/g) ?? []).map((type) => TYPES[type] ?? type).join(' or ')

function complaint({ keyword, error }: SchemaError, value: unknown): string {
  const bound = /(\S+?)\)?\.$/.exec(error)?.[1]
  const allowed = /does not match (?:any of )?(.*)\.$/s.exec(error)?.[1]
  const isQuotedNumber = typeof value === 'string' && value.trim() !== '' && Number.isFinite(Number(value))
  const complaints: Record<string, string> = {
    type: `must be ${typesIn(error)}${isQuotedNumber && /"(number|integer)"/.test(error) ? ', without quotes' : ''}`,
    minimum: `must be at least ${bound}`,
    maximum: `must be at most ${bound}`,
    exclusiveMinimum: `must be more than ${bound}`,
    exclusiveMaximum: `must be less than ${bound}`,
    multipleOf: `must be a multiple of ${bound}`,
    minLength: bound === '1' ? 'must not be empty' : `must have at least ${bound} characters`,
    maxLength: `must have at most ${bound} characters`,
    minItems: `must have ${bound} or more items`,
    maxItems: `must have ${bound} or fewer items`,
    const: `must be ${allowed}`,
    enum: `must be one of ${allowed?.slice(1, -1).replaceAll('","', '", "')}`,
    uniqueItems: 'must not hold the same item twice',
    pattern: OFF_PATTERN,
    false: 'is not a field that the tool takes',
  }
  return complaints[keyword] ?? 'fits none of the forms that the tool takes'
}

/** A union reports the errors of every branch. Only those of the branch that the person meant are of use. */
function withoutOtherBranches(errors: readonly SchemaError[], union: SchemaError): SchemaError[] {
  const { keywordLocation, instanceLocation } = union
  const isInside = (error: SchemaError): boolean =>
    error.keywordLocation.startsWith(`${keywordLocation}/`) &&
    `${error.instanceLocation}/`.startsWith(`${instanceLocation}/`)
  const isOtherType = (error: SchemaError): boolean =>
    error.keyword === 'type' && error.instanceLocation === instanceLocation
  const branches = Map.groupBy(
    errors.filter(isInside),
    (error) => error.keywordLocation.slice(keywordLocation.length).split('/')[1],
  )
  const meant = [...branches.values()].filter(
    (branch) => !branch.some((error) => isOtherType(error) || error.keyword === 'const'),
  )
  const outside = errors.filter((error) => !isInside(error) && error !== union)
  if (meant.length === 1) return [...outside, ...meant.flat()]
  const inside = [...branches.values()].flat()
  if (inside.length === 0 || !inside.every(isOtherType)) return [...outside, union]
  const types = inside.map(({ error }) => error.split('Expected')[1]).join()
  return [...outside, { ...union, keyword: 'type', error: `Expected${types}` }]
}

function problemsFrom(found: readonly SchemaError[], input: ToolInput): EditProblem[] {
  // The validator gives a `false` schema no place of its own, so it takes that of the error which leads to it.
  const placed = (error: SchemaError, i: number): SchemaError =>
    error.keyword === 'false' ? { ...error, keywordLocation: found[i - 1]?.keywordLocation ?? '#' } : error
  let errors = found.slice(0, MAX_ERRORS).map(placed)
  for (const union of errors.filter(({ keyword }) => keyword === 'anyOf' || keyword === 'oneOf')) {
    if (errors.includes(union)) errors = withoutOtherBranches(errors, union)
  }
  const causes = errors.filter(({ keyword }) => !WRAPPERS.test(keyword))
  // The validator also counts a field that it has refused as one that it does not know.
  const isEcho = (error: SchemaError): boolean =>
    error.keyword === 'false' &&
    causes.some((other) => other !== error && `${other.instanceLocation}/`.startsWith(`${error.instanceLocation}/`))
  return causes
    .filter((error) => !isEcho(error))
    .map((error) => {
      const missing = error.keyword === 'required' ? /property "(.*)"\.$/s.exec(error.error)?.[1] : undefined
      const keys = [...keysAt(error.instanceLocation), ...(missing === undefined ? [] : [missing])]
      return {
        keys,
        message: `${nameOf(keys)} ${missing === undefined ? complaint(error, valueAt(input, keys)) : 'is needed'}.`,
      }
    })
}

/** Most schemas let a key that they do not list pass, and the tool would then run without it. */
function* strayKeys(
  root: Schema,
  schema: unknown,
  value: unknown,
  shown: unknown,
  keys: readonly string[],
): Generator<EditProblem> {
  if (!isObject(schema) || typeof value !== 'object' || value === null) return
  const { properties, isOpen, items, others } = shapeOf(root, schema)
  for (const [key, inner] of Object.entries(value)) {
    const at = [...keys, key]
    const listed = Array.isArray(value) ? (items ?? true) : own(properties, key)
    if (listed !== undefined || !properties || isOpen)
      yield* strayKeys(root, listed ?? others, inner, own(shown, key), at)
    else if (own(shown, key) === undefined) {
      const known = Object.keys(properties).slice(0, 20).join(', ')
      yield { keys: at, message: `${nameOf(at)} is not a field that the tool takes. It takes ${known}.` }
    }
  }
}

/** The schema describes what the model writes, which what is shown need not fit. So only what the edit did counts. */
function refusedByEdit(schema: Schema, shown: ToolInput, edit: ToolInput): EditProblem[] {
  const before = jsonSchemaErrors(schema, shown)
  if (before.length > MAX_ERRORS) return []
  const earlier = new Set(problemsFrom(before, shown).map(({ message }) => message))
  function isFromEdit({ keys, message }: EditProblem): boolean {
    if (!earlier.has(message)) return true
    const value = valueAt(edit, keys)
    // A pattern that the shown value fails too has lost its flags on the way into JSON Schema.
    return (
      !isObject(value) &&
      !message.endsWith(`${OFF_PATTERN}.`) &&
      JSON.stringify(value) !== JSON.stringify(valueAt(shown, keys))
    )
  }
  const explained = ({ keys, message }: EditProblem): EditProblem => ({
    keys,
    message: earlier.has(message) ? `${message} ${CONVERTED}` : message,
  })
  return problemsFrom(jsonSchemaErrors(schema, edit), edit).filter(isFromEdit).map(explained)
}

/** One for each field. */
export function editProblems({ approval, inputSchema: schema }: CallReport, edit: ToolInput): EditProblem[] {
  if (!isObject(schema)) return []
  const shown = approval.toolUse.input
  let problems = [...strayKeys(schema, schema, edit, shown, [])].slice(0, MAX_ERRORS)
  try {
    problems = problems.concat(refusedByEdit(schema, shown, edit))
  } catch {
    // The validator cannot read every schema, such as one that refers to another file.
  }
  return [...Map.groupBy(problems, ({ keys }) => nameOf(keys)).values()].flatMap((each) => each.slice(0, 1))
}
