// The values of a call that have to be traced.
import type { BeforeToolCallEvent } from '@reins/core'
import { leavesAt } from '../guards/argument-paths.ts'
import { isRecord } from '../options.ts'
import { type Row, rowOf } from './words.ts'

export interface Value {
  readonly path: string
  readonly text: string
  readonly row: Row
}

/** The names that a JSON Schema gives to properties, at any depth. */
function propertiesIn(schema: unknown): string[] {
  if (typeof schema !== 'object' || schema === null) return []
  const own = isRecord(schema) && isRecord(schema.properties) ? Object.keys(schema.properties) : []
  return [...own, ...Object.values(schema).flatMap(propertiesIn)]
}

/** An argument that is absent, null or blank names nobody. A key that the model chose, as in `{ [payee]: amount }`, does. */
export function valuesIn(event: BeforeToolCallEvent, paths: readonly string[]): Value[] {
  const { name, input } = event.toolUse
  const leaves = paths.flatMap((path) => leavesAt(input, path))
  const schema = leaves.some(({ isKey }) => isKey) && event.tools?.find((tool) => tool.name === name)?.inputSchema
  const fields = schema ? propertiesIn(schema) : undefined
  const isField = (key: string): boolean => fields?.includes(key) ?? /^[a-z_]+$/i.test(key)

  const values = new Map<string, Value>()
  for (const { path, value, isKey } of leaves) {
    const text = String((value instanceof Date ? value.toJSON() : value) ?? '')
    if (text.trim() !== '' && !(isKey && isField(text))) values.set(`${path} ${text}`, { path, text, row: rowOf(text) })
  }
  return [...values.values()]
}
