// Tells the model what a person changed. Values reach it only as afterToolCall has left them.
import type { FieldEdit } from '../api/approval.ts'
import type { ResultBlock, ResultContent } from '../api/values.ts'
import { valueAt } from '../differences.ts'
import { isPlain, type Path, pathText } from '../json.ts'
import type { CallRecord } from '../ledger/call-record.ts'

const NOTE = Symbol('the edited values')

/** The note without any value, for when handlers have not seen them. */
export function fieldsNote(record: CallRecord | undefined): string | undefined {
  if (!record?.edited?.length) return undefined
  // A key further down may itself be data, such as an address.
  const fields = new Set(record.edited.map((path) => path.split(/[.[]/)[0]))
  return `The approver edited ${[...fields].join(', ')}.`
}

/** The edited fields of `value`, nested as they are there, since a redactor may go by their keys. */
function editedPart(value: unknown, path: Path, edits: readonly FieldEdit[]): unknown {
  const text = pathText(path)
  if (path.length > 0 && edits.some((edit) => edit.path === text)) return value === undefined ? '(removed)' : value
  if (typeof value !== 'object' || value === null) return undefined
  const prefix = path.length > 0 ? `${text}.` : ''
  const removed = edits.filter((edit) => edit.to === undefined && edit.path.startsWith(prefix))
  const removedKeys = removed.map((edit) => edit.path.slice(prefix.length)).filter((key) => !/[.[]/.test(key))
  const keys = Array.isArray(value) ? [...value.keys()] : [...Object.keys(value), ...removedKeys]
  const parts = keys.map((key) => [key, editedPart(valueAt(value, [key]), [...path, key], edits)])
  const edited = parts.filter(([, part]) => part !== undefined)
  return edited.length > 0 ? Object.fromEntries(edited) : undefined
}

/** The new values, as a block of the result's own kind, so that whatever redacts the one redacts the other. */
export function valuesBlock(record: CallRecord | undefined, like?: ResultContent): ResultBlock | undefined {
  if (!record?.edits?.length) return undefined
  const json = editedPart(record.input, [], record.edits) ?? {}
  const isJson = like?.content.some((block) => block.type === 'json')
  const block: ResultBlock = isJson ? { type: 'json', json } : { type: 'text', text: JSON.stringify(json) }
  return Object.assign(block, { [NOTE]: true })
}

export function editNote(record: CallRecord | undefined, values: ResultBlock | undefined): string | undefined {
  const fields = fieldsNote(record)
  if (!fields || !values || values.type === 'opaque') return fields
  return `${fields} The call ran with: ${values.type === 'text' ? values.text : JSON.stringify(values.json)}`
}

/** Takes the values back out of a result that handlers have changed, and that had `count` blocks with them. */
export function splitValues(result: ResultContent, count: number): { result: ResultContent; values?: ResultBlock } {
  const last = result.content.at(-1)
  // A handler that builds each block anew loses the mark, but not the order.
  const looksLikeValues =
    last?.type === 'text' ? last.text.startsWith('{') : last?.type === 'json' && isPlain(last.json)
  const values =
    result.content.find((block) => NOTE in block) ??
    (result.content.length === count && looksLikeValues ? last : undefined)
  return { result: { ...result, content: result.content.filter((block) => block !== values) }, values }
}
