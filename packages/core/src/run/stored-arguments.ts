// The schema check on resume: of a person's edit, or else of whether today's schema still accepts the call.
import type { ToolInput } from '../api/values.ts'
import { withDates } from '../dates.ts'
import { differences, patchBetween, patched, valueAt } from '../differences.ts'
import { digest } from '../digest.ts'
import { errorText } from '../error-text.ts'
import { type SchemaCheck, schemaCheckOf } from '../evaluation/schema.ts'
import { checkChange } from '../evaluation/schema-change.ts'
import { copyDatedJson, type Path, pathText } from '../json.ts'
import type { CallRecord } from '../ledger/call-record.ts'
import * as step from '../ledger/transitions.ts'
import type { Call } from './call.ts'
import { blocked, type Settled } from './phases.ts'
import { schemaPatchFor } from './record.ts'

const NO_SCHEMA = 'DENIED: the approver edited the arguments, and this tool has no schema check to validate an edit.'

/** A person's edit, and the record as it was before. */
interface Edit {
  readonly by: string
  readonly at: number
  readonly input: ToolInput
  readonly before: CallRecord
}

function editToCheck(record: CallRecord): Edit | undefined {
  const { uncheckedEdit: unchecked, input } = record
  if (unchecked) {
    const noEdits = { uncheckedEdit: undefined, edited: undefined, edits: undefined }
    return { by: unchecked.by, at: unchecked.at, input, before: { ...record, ...noEdits, ...unchecked.before } }
  }
  const round = record.rounds.at(-1)
  const answer = round?.accepted ? undefined : round?.answer
  return answer?.input && { by: answer.by, at: answer.at, input: answer.input, before: record }
}

/** What the schema was given for the record's arguments. */
async function givenFor(call: Call, record: CallRecord, schema: SchemaCheck): Promise<ToolInput> {
  if (!record.background) return patched(call.proposal, withDates(record.schemaPatch, record.schemaPatchDates))
  // A worker's schema may describe what the model writes or what the tool receives.
  const given = patched(record.input, record.background.given)
  return given !== record.input && (await schema(given)).refusal === undefined ? given : record.input
}

/** Gives the record with any edit applied, or with its questions open again if the edit cannot run as typed. */
export async function checkStoredArguments(
  call: Call,
  record: CallRecord,
): Promise<{ readonly is: 'checked'; readonly record: CallRecord } | Settled> {
  const schema = schemaCheckOf(call.options)
  const edit = editToCheck(record)
  if (!schema) return edit ? blocked('invalid', NO_SCHEMA) : { is: 'checked', record }
  const given = await givenFor(call, edit?.before ?? record, schema)
  if (edit) return { is: 'checked', record: await applyEdit(call, record, edit, given, schema) }
  const hostHasChecked = given === call.proposal && call.options.parsed !== undefined
  const refusal = hostHasChecked ? undefined : (await schema(given)).refusal
  return refusal === undefined ? { is: 'checked', record } : blocked('invalid', `INVALID_ARGUMENTS: ${refusal}`)
}

/** Where a later check will find what the schema was given for `input`. */
function withGiven(call: Call, record: CallRecord, input: ToolInput, given: ToolInput): CallRecord {
  if (!record.background) return { ...record, ...schemaPatchFor(call, given) }
  const patch = copyDatedJson(patchBetween(input, given), 'Tool arguments').json
  return { ...record, background: { ...record.background, given: patch } }
}

async function applyEdit(call: Call, record: CallRecord, editor: Edit, given: ToolInput, schema: SchemaCheck) {
  const { input: edit, before } = editor
  const refuse = (why: string): CallRecord => step.askAgain(before, `The last edit was not applied. ${why}`)
  const checked = await checkChange(schema, { given, before: before.input, after: edit })
  if (checked.refusal !== undefined) return refuse(`The tool's schema refuses it: ${checked.refusal}`)
  let read: ReturnType<typeof copyDatedJson<ToolInput>>
  try {
    read = copyDatedJson(checked.input, "The schema's reading of it")
  } catch (error) {
    return refuse(errorText(error))
  }
  // A worker's schema may know a Date only as its text.
  const { json: input, dates = record.background && record.dates } = read

  // Defaults may be added. Any other difference is one that the person has yet to see.
  const altered = differences(edit, input).filter((path) => valueAt(edit, path) !== undefined)
  // A field that the schema was given before, and left out then too, may be one that it renames.
  const isRenamed = (path: Path): boolean =>
    valueAt(given, path) !== undefined && valueAt(before.input, path) === undefined
  const dropped = altered.filter((path) => valueAt(input, path) === undefined && !isRenamed(path))
  if (dropped.length > 0) return refuse(`The tool does not take ${dropped.map(pathText).join(', ')}.`)
  const edited = step.edit(
    withGiven(call, { ...record, dates, uncheckedEdit: undefined }, input, checked.given),
    editor,
    input,
    await digest(input),
  )
  if (altered.length === 0) return edited
  const show = (value: unknown): string => JSON.stringify(value) ?? 'nothing'
  const describe = (path: Path): string =>
    `${pathText(path)} from ${show(valueAt(edit, path))} to ${show(valueAt(input, path))}`
  return step.askAgain(edited, `The tool's schema changed the last edit: ${altered.map(describe).join(', ')}.`)
}
