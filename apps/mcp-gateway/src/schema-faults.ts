// A server's schema may hold what JSON Schema does not allow, such as `type: 'int'`. Only the server knows what it meant.
import { asDraft2020 } from '@reins/adapters/internal/schema'

type Keywords = Record<string, unknown>
type Test = (value: unknown) => boolean

const TYPES: readonly unknown[] = ['string', 'number', 'integer', 'boolean', 'array', 'object', 'null']

export const isMap = (value: unknown): value is Keywords =>
  typeof value === 'object' && value !== null && !Array.isArray(value)

export function isPattern(value: unknown): boolean {
  try {
    return typeof value === 'string' && Boolean(new RegExp(value, 'u'))
  } catch {
    return false
  }
}

const isText: Test = (value) => typeof value === 'string'
const isSchema: Test = (value) => typeof value === 'boolean' || isMap(value)
const isNames: Test = (value) => Array.isArray(value) && value.every(isText)
const isListOf = (value: unknown, test: Test): boolean => Array.isArray(value) && value.length > 0 && value.every(test)
const isMapOf = (value: unknown, test: Test): boolean => isMap(value) && Object.values(value).every(test)

/** Keywords, and the value that they must have. */
const SHAPES: readonly (readonly [string, Test])[] = [
  ['type', (value) => isListOf([value].flat(), (type) => TYPES.includes(type))],
  ['enum', (value) => isListOf(value, () => true)],
  ['required', isNames],
  ['$ref format', isText],
  ['pattern', isPattern],
  ['uniqueItems', (value) => typeof value === 'boolean'],
  ['minimum maximum exclusiveMinimum exclusiveMaximum', (value) => typeof value === 'number'],
  ['multipleOf', (value) => typeof value === 'number' && value > 0],
  [
    'minLength maxLength minItems maxItems minProperties maxProperties minContains maxContains',
    (value) => typeof value === 'number' && value >= 0,
  ],
  ['not if then else contains propertyNames', isSchema],
  ['additionalProperties unevaluatedProperties additionalItems unevaluatedItems', isSchema],
  ['items', (value) => [value].flat().every(isSchema)],
  ['allOf anyOf oneOf prefixItems', (value) => isListOf(value, isSchema)],
  ['properties', isMap],
  ['patternProperties', (value) => isMapOf(value, isSchema) && Object.keys(value as Keywords).every(isPattern)],
  ['dependentSchemas', (value) => isMapOf(value, isSchema)],
  ['dependentRequired', (value) => isMapOf(value, isNames)],
  ['dependencies', (value) => isMapOf(value, (needed) => isNames(needed) || isSchema(needed))],
]
const SHAPE_OF = new Map(SHAPES.flatMap(([keywords, test]) => keywords.split(' ').map((keyword) => [keyword, test])))

/** The second applies to whatever the first leaves over, so it cannot stay without it. */
const LEFT_OVER: Readonly<Record<string, string>> = {
  properties: 'additionalProperties',
  patternProperties: 'additionalProperties',
  prefixItems: 'items',
}
/** These can refuse more once a part of the schema is left out. */
const CONTRARY = ['not', 'if', 'maxContains', 'unevaluatedProperties', 'unevaluatedItems']

/** Names a fault, if the schema has any. `rest` refuses only what the schema would, whatever its faults meant. */
export function withoutFaults(schema: object): { fault: string | undefined; rest: object } {
  let fault: string | undefined
  const note = (name: string, value: unknown): void => {
    fault ??= `${JSON.stringify({ [name]: value }).slice(0, 200)} cannot be read`
  }
  const revise = (keywords: Keywords): void => {
    for (const [keyword, value] of Object.entries(keywords)) {
      if (value === undefined || SHAPE_OF.get(keyword)?.(value) !== false) continue
      note(keyword, value)
      for (const dropped of [keyword, LEFT_OVER[keyword] ?? keyword]) delete keywords[dropped]
    }
    const properties = (keywords.properties ?? {}) as Keywords
    for (const [name, part] of Object.entries(properties)) {
      if (isSchema(part)) continue
      note(name, part)
      properties[name] = true
    }
    for (const keyword of CONTRARY) delete keywords[keyword]
  }
  const rest = asDraft2020(schema, { formats: true, overlap: true, revise })
  return { fault, rest }
}
