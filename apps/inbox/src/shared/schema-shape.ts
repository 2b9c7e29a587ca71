// What a part of a JSON Schema says about the form of its value, with references and "or null" seen through.
import { isObject, own } from './fields.ts'

export type Schema = Readonly<Record<string, unknown>>

export interface Shape {
  /** Its one type besides null, if it has just one. */
  readonly type?: string
  readonly choices?: readonly unknown[]
  readonly isNullable: boolean
  readonly description?: string
  readonly properties?: Schema
  readonly required: readonly unknown[]
  /** It says that it takes keys besides its `properties`, or is too involved to tell. */
  readonly isOpen: boolean
  readonly items?: unknown
}

const MAX_REFERENCES = 20

function resolved(root: Schema, part: unknown, depth = 0): Schema {
  if (!isObject(part) || depth > MAX_REFERENCES) return {}
  const { $ref, ...rest } = part
  if (typeof $ref === 'string' && $ref.startsWith('#')) {
    return { ...resolved(root, $ref.split('/').slice(1).reduce<unknown>(own, root), depth + 1), ...rest }
  }
  const { anyOf, ...others } = part
  const branches = Array.isArray(anyOf) ? anyOf.filter((branch) => own(branch, 'type') !== 'null') : []
  if (!Array.isArray(anyOf) || branches.length !== 1) return part
  return { ...resolved(root, branches[0], depth + 1), nullable: anyOf.length > 1, ...others }
}

export function shapeOf(root: Schema, part: unknown): Shape {
  const schema = resolved(root, part)
  const types = [schema.type ?? []].flat()
  const [type, second] = types.filter((each) => each !== 'null')
  const mayAddKeys = [
    'additionalProperties',
    'unevaluatedProperties',
    'patternProperties',
    'allOf',
    'anyOf',
    'oneOf',
    'if',
    '$ref',
  ]
  return {
    type: typeof type === 'string' && second === undefined ? type : undefined,
    choices: Array.isArray(schema.enum) ? schema.enum : 'const' in schema ? [schema.const] : undefined,
    isNullable: types.includes('null') || schema.nullable === true,
    description: typeof schema.description === 'string' ? schema.description : undefined,
    properties: isObject(schema.properties) ? schema.properties : undefined,
    required: Array.isArray(schema.required) ? schema.required : [],
    isOpen: mayAddKeys.some((keyword) => schema[keyword]),
    items: schema.items,
  }
}
