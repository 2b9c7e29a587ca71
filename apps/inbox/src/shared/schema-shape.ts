// What a part of a JSON Schema says about the form of its value, with references, unions and "or null" seen through.
import { isObject, own } from './fields.ts'

export type Schema = Readonly<Record<string, unknown>>

export interface Shape {
  /** Its one type besides null, if it has just one. */
  readonly type?: string
  readonly choices?: readonly unknown[]
  readonly isNullable: boolean
  readonly description?: string
  readonly default?: unknown
  /** Those of all its branches together. */
  readonly properties?: Schema
  readonly required: readonly unknown[]
  /** It says that it takes keys besides its `properties`, or is too involved to tell. */
  readonly isOpen: boolean
  /** The schema of a list's items, and that of the values under keys that it does not list. */
  readonly items?: unknown
  readonly others?: unknown
}

const MAX_REFERENCES = 20
const MAX_BRANCHES = 200

function resolved(root: Schema, part: unknown, depth = 0): Schema {
  if (!isObject(part) || depth > MAX_REFERENCES) return {}
  const { $ref, ...rest } = part
  if (typeof $ref === 'string' && $ref.startsWith('#')) {
    return { ...resolved(root, $ref.split('/').slice(1).reduce<unknown>(own, root), depth + 1), ...rest }
  }
  const wrapper = 'allOf' in part ? 'allOf' : 'anyOf'
  const { [wrapper]: all, ...others } = part
  const branches = Array.isArray(all) ? all.filter((branch) => own(branch, 'type') !== 'null') : []
  if (!Array.isArray(all) || branches.length !== 1 || others.properties) return part
  return { nullable: all.length > 1, ...resolved(root, branches[0], depth + 1), ...others }
}

/** The schema itself, and then each that it combines. */
function branchesOf(root: Schema, schema: Schema): Schema[] {
  const found = [schema]
  for (const { allOf, anyOf, oneOf, then, else: otherwise } of found) {
    if (found.length > MAX_BRANCHES) return [schema, { additionalProperties: true }]
    const inner = [allOf, anyOf, oneOf, then, otherwise].flat().filter((branch) => branch !== undefined)
    found.push(...inner.map((branch) => resolved(root, branch)))
  }
  return found
}

const oneOrUnion = (schemas: readonly unknown[]): unknown => (schemas.length > 1 ? { anyOf: schemas } : schemas[0])

function mergedProperties(branches: readonly Schema[]): Schema | undefined {
  const lists = branches.map(({ properties }) => properties).filter(isObject)
  const byKey = Map.groupBy(lists.flatMap(Object.entries), ([key]) => key)
  const merged = [...byKey].map(([key, entries]) => [key, oneOrUnion(entries.map(([, schema]) => schema))])
  return merged.length > 0 ? Object.fromEntries(merged) : undefined
}

function takesOtherKeys(branch: Schema, index: number): boolean {
  const { type, properties, additionalProperties, unevaluatedProperties, patternProperties, dependentSchemas, $ref } =
    branch
  const isAnyObject = index > 0 && type === 'object' && !properties
  return Boolean(
    isAnyObject || additionalProperties || unevaluatedProperties || patternProperties || dependentSchemas || $ref,
  )
}

export function shapeOf(root: Schema, part: unknown): Shape {
  const schema = resolved(root, part)
  const branches = branchesOf(root, schema)
  const types = [schema.type ?? []].flat()
  const [type, second] = types.filter((each) => each !== 'null')
  return {
    type: typeof type === 'string' && second === undefined ? type : undefined,
    choices: Array.isArray(schema.enum) ? schema.enum : 'const' in schema ? [schema.const] : undefined,
    isNullable: types.includes('null') || schema.nullable === true,
    description: typeof schema.description === 'string' ? schema.description : undefined,
    default: schema.default,
    properties: mergedProperties(branches),
    required: Array.isArray(schema.required) ? schema.required : [],
    isOpen: branches.some(takesOtherKeys),
    items: oneOrUnion(branches.flatMap(({ items }) => (isObject(items) ? [items] : []))),
    others: branches.length === 1 && !schema.patternProperties ? schema.additionalProperties : undefined,
  }
}
