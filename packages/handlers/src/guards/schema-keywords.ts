// JSON Schema ignores a keyword that it does not know, so `maximun: 100` would be no limit at all.
import { isRecord } from '../options.ts'
import { patternProblem, unicodePattern } from './schema-patterns.ts'

const words = (text: string): ReadonlySet<string> => new Set(text.split(/\s+/))

/** Their value is a schema, or an array of schemas. */
const NESTING = words(`allOf anyOf oneOf not if then else items prefixItems additionalItems unevaluatedItems contains
  additionalProperties unevaluatedProperties propertyNames contentSchema`)
/** Their value holds a schema under each name. */
const NAMING = words('properties patternProperties dependentSchemas $defs definitions')
const NUMERIC =
  words(`minimum maximum exclusiveMinimum exclusiveMaximum multipleOf minLength maxLength minItems maxItems
  minContains maxContains minProperties maxProperties`)
const LISTING = words('required enum')
const OTHER =
  words(`type const pattern format uniqueItems dependentRequired dependencies $ref $schema $id $anchor $comment
  title description default examples deprecated readOnly writeOnly contentEncoding contentMediaType`)

/** Each reason why a part of this schema would not be enforced as it is written. */
export function* schemaProblems(schema: unknown, path: string): Generator<string, void> {
  if (typeof schema === 'boolean') return
  if (!isRecord(schema)) return yield `${path} must be a schema`
  for (const pattern of [schema.pattern, ...Object.keys(schema.patternProperties ?? {})]) {
    const problem = typeof pattern === 'string' && patternProblem(unicodePattern(pattern))
    if (problem) yield `${path} has the pattern ${JSON.stringify(pattern)}, which cannot be read (${problem})`
  }
  for (const [keyword, value] of Object.entries(schema)) {
    const at = `${path}.${keyword}`
    if (value === undefined || OTHER.has(keyword) || keyword.startsWith('x-')) continue
    if (NUMERIC.has(keyword)) {
      if (!Number.isFinite(value)) yield `${at} must be a number`
    } else if (LISTING.has(keyword)) {
      if (!Array.isArray(value)) yield `${at} must be an array`
    } else if (NESTING.has(keyword)) {
      for (const inner of [value].flat()) yield* schemaProblems(inner, at)
    } else if (NAMING.has(keyword)) {
      if (!isRecord(value)) yield `${at} must be an object`
      else for (const [name, inner] of Object.entries(value)) yield* schemaProblems(inner, `${at}.${name}`)
    } else yield `${at} is not a keyword that can be checked. Correct it, or start it with "x-" if it is only a note`
  }
}

/** A copy of a schema, or of an array of schemas, with each pattern as the validator needs it. */
export function withUnicodePatterns(schema: unknown): unknown {
  if (Array.isArray(schema)) return schema.map(withUnicodePatterns)
  if (!isRecord(schema)) return schema
  const rewrite = (keyword: string, value: unknown): unknown => {
    if (keyword === 'pattern' && typeof value === 'string') return unicodePattern(value)
    if (NESTING.has(keyword)) return withUnicodePatterns(value)
    if (!(NAMING.has(keyword) || keyword === 'dependencies') || !isRecord(value)) return structuredClone(value)
    const rename = keyword === 'patternProperties' ? unicodePattern : String
    return Object.fromEntries(Object.entries(value).map(([name, inner]) => [rename(name), withUnicodePatterns(inner)]))
  }
  return Object.fromEntries(Object.entries(schema).map(([keyword, value]) => [keyword, rewrite(keyword, value)]))
}
