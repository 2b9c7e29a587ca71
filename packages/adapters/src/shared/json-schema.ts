// Tools bring JSON Schema of every draft, and OpenAPI's. The validator reads 2020-12, so they are rewritten as that.
import type { Schema } from '@cfworker/json-schema'
import { isObject } from './json.ts'
import { unicodePattern } from './pattern.ts'

type Keywords = Record<string, unknown>

export interface SchemaReading {
  /** Without it, every `format` is left out. */
  readonly formats: boolean
  /** A value may fit several branches of a `oneOf`. */
  readonly overlap?: boolean
  /** May change the keywords of each part of the copy, innermost first. */
  revise?(keywords: Record<string, unknown>): void
}

/** Their value holds a schema under each name. */
const NAMING = new Set(['properties', 'patternProperties', 'dependentSchemas', 'dependencies', '$defs', 'definitions'])
/** Their value is data, however much it looks like a schema. */
const DATA = new Set(['const', 'enum', 'dependentRequired'])
/** The validator would take an `id` in one of these for that of a schema. */
const NOTES = new Set(['default', 'example', 'examples'])
const COMBINING = ['$ref', 'allOf', 'anyOf', 'oneOf']
const BOUNDS = { exclusiveMinimum: 'minimum', exclusiveMaximum: 'maximum' }

/** A copy of a JSON Schema in draft 2020-12, which the validator may write to. */
export function asDraft2020(schema: object, { formats, overlap, revise }: SchemaReading): Schema {
  const hasRefs = JSON.stringify(schema).includes('"$ref"')
  const ids = new Set<unknown>()

  const isKept = ([keyword, value]: [string, unknown]): boolean => {
    // Some generators write every keyword that they know, with null for those that are not set.
    if (NOTES.has(keyword) || (value === null && keyword !== 'const')) return false
    if (keyword === 'format' && typeof value === 'string') return formats
    // Draft 3 marks a property itself as required.
    if (keyword === 'required') return typeof value !== 'boolean'
    if ((keyword !== '$id' && keyword !== 'id') || isObject(value)) return true
    // A part that is used twice brings its id twice, which the validator refuses.
    const isFirst = !ids.has(value)
    ids.add(value)
    return hasRefs && isFirst
  }

  const rewriteEntry = ([keyword, value]: [string, unknown]): [string, unknown] => {
    if (DATA.has(keyword)) return [keyword, value]
    if (keyword === 'pattern' && typeof value === 'string') return [keyword, unicodePattern(value)]
    if (!NAMING.has(keyword) || !isObject(value)) return [keyword, rewrite(value)]
    const rename = keyword === 'patternProperties' ? unicodePattern : String
    return [keyword, Object.fromEntries(Object.entries(value).map(([name, part]) => [rename(name), rewrite(part)]))]
  }

  const rewrite = (part: unknown): unknown => {
    if (Array.isArray(part)) return part.map(rewrite)
    if (!isObject(part)) return part
    const keywords = Object.fromEntries(Object.entries(part).filter(isKept).map(rewriteEntry))
    rewriteBounds(keywords)
    // Draft 3's word for no limit on the type.
    if ([keywords.type].flat().includes('any')) delete keywords.type
    revise?.(keywords)
    if (overlap) allowOverlap(keywords)
    if (keywords.nullable === true) allowNull(keywords)
    return keywords
  }

  return rewrite(schema) as Schema
}

/** In draft 4 and OpenAPI 3.0, `exclusiveMinimum` is a flag on `minimum`. */
function rewriteBounds(keywords: Keywords): void {
  for (const [exclusive, bound] of Object.entries(BOUNDS)) {
    if (typeof keywords[exclusive] === 'boolean')
      keywords[exclusive] = keywords[exclusive] ? keywords[bound] : undefined
  }
}

function allowOverlap(keywords: Keywords): void {
  if (keywords.oneOf === undefined) return
  keywords.allOf = [keywords.allOf ?? [], { anyOf: keywords.oneOf }].flat()
  delete keywords.oneOf
}

function allowNull(keywords: Keywords): void {
  if (keywords.type !== undefined) keywords.type = [keywords.type, 'null'].flat()
  if (Array.isArray(keywords.enum)) keywords.enum = [...keywords.enum, null]
  const combining = Object.entries(keywords).filter(([keyword]) => COMBINING.includes(keyword))
  if (combining.length === 0) return
  for (const [keyword] of combining) delete keywords[keyword]
  keywords.anyOf = [{ type: 'null' }, Object.fromEntries(combining)]
}
