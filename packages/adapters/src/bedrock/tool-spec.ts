// A tool as the model is shown it. Arguments are validated against the whole schema, whatever is left out here.
import { isDeepStrictEqual } from 'node:util'
import type { Tool } from '@aws-sdk/client-bedrock-runtime'
import type { ToolSpec } from '@reins/core'
import { bedrockFamily } from '../shared/bedrock-family.ts'
import { isObject } from '../shared/json.ts'
import type { Document } from './messages.ts'

type Schema = Record<string, unknown>

/** Bedrock refuses these at the top of a schema, though not further down. */
const COMBINATORS = ['allOf', 'anyOf', 'oneOf'] as const

export function toolSpec({ name, description, inputSchema }: ToolSpec, modelId: string): Tool {
  let json = { ...inputSchema } as Schema
  if (bedrockFamily(modelId) !== 'claude') json = without(json, ['$schema', '$id'])
  if (COMBINATORS.some((keyword) => keyword in json)) {
    json = keepReferredBranches(json)
    const { allOf, anyOf, oneOf } = json
    const rule = `The arguments must also match this JSON Schema: ${JSON.stringify({ allOf, anyOf, oneOf })}`
    description = description ? `${description}\n\n${rule}` : rule
    const { properties, required } = fieldsOf(json, json, [])
    json = { ...without(json, COMBINATORS), properties: Object.fromEntries(properties), required }
  }
  return { toolSpec: { name, description: description || undefined, inputSchema: { json: json as Document } } }
}

interface Fields {
  readonly properties: ReadonlyMap<string, unknown>
  readonly required: readonly string[]
}

/** Every property that `schema` or a branch of it names, and those that are required whichever branch applies. */
function fieldsOf(schema: unknown, root: Schema, within: readonly unknown[]): Fields {
  if (!isObject(schema) || within.includes(schema)) return { properties: new Map(), required: [] }
  const read = (branches: unknown) =>
    Array.isArray(branches) ? branches.map((branch) => fieldsOf(branch, root, [...within, schema])) : []
  const own = {
    properties: new Map(Object.entries(isObject(schema.properties) ? schema.properties : {})),
    required: Array.isArray(schema.required) ? schema.required : [],
  }
  const choices = [read(schema.anyOf), read(schema.oneOf)].map((branches) => ({
    properties: mergeProperties(branches, 'anyOf'),
    required: branches[0]?.required.filter((name) => branches.every(({ required }) => required.includes(name))) ?? [],
  }))
  const all = [own, ...read([resolve(schema.$ref, root)]), ...read(schema.allOf)]
  const properties = mergeProperties(all, 'allOf')
  // One branch's demand on a property that is declared outside it does not hold for the other branches.
  for (const [name, value] of mergeProperties(choices, 'allOf')) if (!properties.has(name)) properties.set(name, value)
  return { properties, required: [...new Set([...all, ...choices].flatMap(({ required }) => required))] }
}

function mergeProperties(parts: readonly Fields[], keyword: 'allOf' | 'anyOf'): Map<string, unknown> {
  const variants = new Map<string, unknown[]>()
  for (const [name, schema] of parts.flatMap(({ properties }) => [...properties])) {
    const known = variants.get(name) ?? []
    if (!known.some((other) => isDeepStrictEqual(other, schema))) variants.set(name, [...known, schema])
  }
  return new Map([...variants].map(([name, all]) => [name, all.length === 1 ? all[0] : { [keyword]: all }]))
}

function resolve(reference: unknown, root: Schema): unknown {
  if (typeof reference !== 'string' || !reference.startsWith('#/')) return undefined
  let found: unknown = root
  for (const step of reference.split('/').slice(1)) {
    found = (found as Schema | undefined)?.[step.replaceAll('~1', '/').replaceAll('~0', '~')]
  }
  return found
}

/** A `$ref` into a branch would point at nothing once the branches are gone, so such a branch moves to `$defs`. */
function keepReferredBranches(schema: Schema): Schema {
  const moved = new Map<string, string>()
  const text = JSON.stringify(schema).replace(
    /"\$ref":"(#\/(allOf|anyOf|oneOf)\/(\d+))/g,
    (_, from, keyword, index) => {
      moved.set(`${keyword}-${index}`, from)
      return `"$ref":"#/$defs/${keyword}-${index}`
    },
  )
  if (moved.size === 0) return schema
  const copy = JSON.parse(text)
  const branches = Object.fromEntries([...moved].map(([name, from]) => [name, resolve(from, copy)]))
  return { ...copy, $defs: { ...copy.$defs, ...branches } }
}

function without(schema: Schema, keywords: readonly string[]): Schema {
  return Object.fromEntries(Object.entries(schema).filter(([keyword]) => !keywords.includes(keyword)))
}
