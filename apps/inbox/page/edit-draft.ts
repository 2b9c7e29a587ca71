// An edit while it is being typed: the form's fields, from the tool's schema, and the arguments that they add up to.
import type { CallReport, ToolInput } from '@reins/core'
import { type EditProblem, editProblems, nameOf } from '../src/shared/edit-check.ts'
import { isObject, own } from '../src/shared/fields.ts'
import { type Schema, type Shape, shapeOf } from '../src/shared/schema-shape.ts'
import { parseJson, prettyJson } from '../src/shared/text.ts'

export interface EditDraft {
  /** What the form starts from. Only the fields in `typed` are read back, so the rest stay exactly as they are. */
  readonly base: ToolInput
  readonly typed: Readonly<Record<string, string>>
  /** Set while all the arguments are edited as JSON. */
  readonly json?: string
}

export interface FormField {
  readonly id: string
  readonly keys: readonly string[]
  readonly kind: 'text' | 'number' | 'choice' | 'json'
  readonly value: unknown
  readonly shape: Shape
  readonly isRequired: boolean
}

const MAX_FIELDS = 200

/** A value that the schema has converted no longer has the schema's type, and is edited as JSON. */
function kindOf({ type, choices }: Shape, value: unknown): FormField['kind'] {
  const isUnset = value === undefined || value === null
  if (choices) return isUnset || choices.includes(value) ? 'choice' : 'json'
  if (type === 'string') return isUnset || typeof value === 'string' ? 'text' : 'json'
  return (type === 'number' || type === 'integer') && (isUnset || typeof value === 'number') ? 'number' : 'json'
}

function* fieldsIn(root: Schema, part: unknown, object: object, path: readonly string[]): Generator<FormField> {
  const { properties = {}, required } = shapeOf(root, part)
  for (const key of new Set([...Object.keys(properties), ...Object.keys(object)])) {
    const [keys, value, schema] = [[...path, key], own(object, key), own(properties, key)]
    const read = shapeOf(root, schema)
    const shape = read.type === 'boolean' ? { ...read, choices: read.choices ?? [true, false] } : read
    if (shape.properties && isObject(value)) yield* fieldsIn(root, schema, value, keys)
    else
      yield {
        id: JSON.stringify(keys),
        keys,
        kind: kindOf(shape, value),
        value,
        shape,
        isRequired: required.includes(key),
      }
  }
}

/** None, if there is no schema that lists its fields. */
export function formFields({ inputSchema: schema }: CallReport, base: ToolInput): FormField[] {
  const fields = isObject(schema) && shapeOf(schema, schema).properties ? [...fieldsIn(schema, schema, base, [])] : []
  return fields.length <= MAX_FIELDS ? fields : []
}

export function startEdit(report: CallReport): EditDraft {
  const base = report.approval.toolUse.input
  return { base, typed: {}, json: formFields(report, base).length > 0 ? undefined : prettyJson(base) }
}

export function textOf({ kind, value }: FormField): string {
  if (value === undefined || (value === null && kind !== 'json')) return ''
  if (kind === 'text') return String(value)
  return kind === 'choice' ? JSON.stringify(value) : prettyJson(value)
}

function readField({ kind, keys, value, shape, isRequired }: FormField, text: string): unknown {
  if (kind === 'text' ? text === '' : text.trim() === '') {
    // The tool would get the default, so the person sees it in their edit.
    if (!isRequired) return shape.default
    return shape.isNullable ? null : kind === 'text' ? '' : undefined
  }
  // A browser's field gives every line break as LF.
  if (kind === 'text') return String(value).includes('\r\n') ? text.replace(/\r?\n/g, '\r\n') : text
  if (kind === 'number' && !/^-?(0|[1-9]\d*)(\.\d+)?(e[+-]?\d+)?$/i.test(text.trim())) {
    throw Error(`${nameOf(keys)} must be a number, written like 1200.5.`)
  }
  try {
    return parseJson(text)
  } catch (error) {
    throw Error(`${nameOf(keys)} cannot be read${kind === 'json' ? ' as JSON' : ''}. ${(error as Error).message}.`)
  }
}

function withValue(object: unknown, [key = '', ...rest]: readonly string[], value: unknown): ToolInput {
  const changed = { ...(object as object), [key]: rest.length > 0 ? withValue(own(object, key), rest, value) : value }
  return Object.fromEntries(Object.entries(changed).filter(([, inner]) => inner !== undefined))
}

/** `input` is missing while some text cannot be read at all. */
export interface ReadEdit {
  readonly input?: ToolInput
  readonly problems: readonly EditProblem[]
}

function readJson(report: CallReport, json: string): ReadEdit {
  try {
    const input = parseJson(json)
    if (isObject(input)) return { input, problems: editProblems(report, input) }
    return { problems: [{ keys: [], message: 'The arguments must be a JSON object.' }] }
  } catch (error) {
    return { problems: [{ keys: [], message: `This cannot be read as JSON. ${(error as Error).message}.` }] }
  }
}

export function readEdit(report: CallReport, { base, typed, json }: EditDraft): ReadEdit {
  if (json !== undefined) return readJson(report, json)
  const unreadable: EditProblem[] = []
  let input = base
  for (const field of formFields(report, base)) {
    const text = typed[field.id]
    if (text === undefined || text === textOf(field)) continue
    try {
      input = withValue(input, field.keys, readField(field, text))
    } catch (error) {
      unreadable.push({ keys: field.keys, message: (error as Error).message })
    }
  }
  return { input: unreadable.length > 0 ? undefined : input, problems: [...unreadable, ...editProblems(report, input)] }
}
