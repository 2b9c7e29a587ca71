import type { EntityJson, Schema } from '@cedar-policy/cedar-wasm/nodejs'
import { qualify } from './json.ts'
import { checkData, parseJson, readSource, refuseErrors } from './sources.ts'
import { checkParseSchema, schemaToJsonWithResolvedTypes, schemaToText } from './wasm.ts'

export interface LoadedSchema {
  readonly schema: Schema
  /** Its actions, each with the groups that it is in. */
  readonly actions: readonly EntityJson[]
}

export function loadSchema(given: Schema, directory: string): LoadedSchema {
  if (typeof given !== 'string') checkData('schema', given)
  const source = readSource('schema', typeof given === 'string' ? given : JSON.stringify(given), directory)
  const schema = /^\s*\{/.test(source.text) ? (parseJson(source) as Schema) : source.text
  checkData(source.label, schema)
  const checked = checkParseSchema(schema)
  if (checked.type === 'failure') refuseErrors(source, checked.errors)

  // Only the resolved form says which namespace a group is in, and it is made from text.
  const written = schemaToText(schema)
  if (written.type === 'failure') refuseErrors(source, written.errors)
  const resolved = schemaToJsonWithResolvedTypes(written.text)
  if (resolved.type === 'failure') refuseErrors(source, resolved.errors)
  const actions = Object.entries(resolved.json).flatMap(([namespace, { actions }]) => {
    const type = qualify(namespace, 'Action')
    return Object.entries(actions).map(([id, { memberOf = [] }]) => ({
      uid: { type, id },
      attrs: {},
      parents: memberOf.map((group) => ({ type: group.type ?? type, id: group.id })),
    }))
  })
  return { schema, actions }
}
