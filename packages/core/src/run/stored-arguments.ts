// The schema check on resume: of a person's edit, or else of whether today's schema still accepts the call.
import type { ToolInput } from '../api/values.ts'
import { withDates } from '../dates.ts'
import { digest } from '../digest.ts'
import { errorText } from '../error-text.ts'
import { type SchemaCheck, schemaCheckOf } from '../evaluation/schema.ts'
import { checkChange } from '../evaluation/schema-change.ts'
import { copyDatedJson, differences, type Path, patched, pathText, valueAt } from '../json.ts'
import type { CallRecord } from '../ledger/call-record.ts'
import * as step from '../ledger/transitions.ts'
import type { Call } from './call.ts'
import { blocked, type Settled } from './phases.ts'
import { schemaPatchFor } from './record.ts'

const NO_SCHEMA = 'DENIED: the approver edited the arguments, and this tool has no schema check to validate an edit.'

/** Gives the record with any edit applied, or with its questions open again if the edit cannot run as typed. */
export async function checkStoredArguments(
  call: Call,
  record: CallRecord,
): Promise<{ readonly is: 'checked'; readonly record: CallRecord } | Settled> {
  const schema = schemaCheckOf(call.options)
  const round = record.rounds.at(-1)
  const edit = round?.accepted ? undefined : round?.answer?.input
  if (!schema) return edit ? blocked('invalid', NO_SCHEMA) : { is: 'checked', record }
  const given = patched(call.proposal, withDates(record.schemaPatch, record.schemaPatchDates))
  if (edit) return { is: 'checked', record: await applyEdit(call, record, edit, given, schema) }
  const hostHasChecked = given === call.proposal && call.options.parsed !== undefined
  const refusal = hostHasChecked ? undefined : (await schema(given)).refusal
  return refusal === undefined ? { is: 'checked', record } : blocked('invalid', `INVALID_ARGUMENTS: ${refusal}`)
}

async function applyEdit(call: Call, record: CallRecord, edit: ToolInput, given: ToolInput, schema: SchemaCheck) {
  const refuse = (why: string): CallRecord => step.askAgain(record, `The last edit was not applied. ${why}`)
  const checked = await checkChange(schema, { given, before: record.input, after: edit })
  if (checked.refusal !== undefined) return refuse(`The tool's schema refuses it: ${checked.refusal}`)
  let read: ReturnType<typeof copyDatedJson<ToolInput>>
  try {
    read = copyDatedJson(checked.input, "The schema's reading of it")
  } catch (error) {
    return refuse(errorText(error))
  }
  const { json: input, dates } = read

  // Defaults may be added. Any other difference is one that the person has yet to see.
  const altered = differences(edit, input).filter((path) => valueAt(edit, path) !== undefined)
  // A field that the schema was given before, and left out then too, may be one that it renames.
  const isRenamed = (path: Path): boolean =>
    valueAt(given, path) !== undefined && valueAt(record.input, path) === undefined
  const dropped = altered.filter((path) => valueAt(input, path) === undefined && !isRenamed(path))
  if (dropped.length > 0) return refuse(`The tool does not take ${dropped.map(pathText).join(', ')}.`)
  const edited = step.edit({ ...record, dates, ...schemaPatchFor(call, checked.given) }, input, await digest(input))
  if (altered.length === 0) return edited
  const show = (value: unknown): string => JSON.stringify(value) ?? 'nothing'
  const describe = (path: Path): string =>
    `${pathText(path)} from ${show(valueAt(edit, path))} to ${show(valueAt(input, path))}`
  return step.askAgain(edited, `The tool's schema changed the last edit: ${altered.map(describe).join(', ')}.`)
}
