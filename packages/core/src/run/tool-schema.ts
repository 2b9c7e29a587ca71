// Stores with a question what an approver needs in order to edit the call.
import type { Json } from '../api/values.ts'
import type { Evaluation } from '../evaluation/evaluate.ts'
import { schemaCheckOf } from '../evaluation/schema.ts'
import { isPlain } from '../json.ts'
import type { CallRecord } from '../ledger/call-record.ts'
import type { Call } from './call.ts'

const MAX_SCHEMA_LENGTH = 64 * 1024

async function jsonSchemaOf({ name, options }: Call, { scene }: Evaluation): Promise<Json | undefined> {
  try {
    const schema = options.inputSchema
      ? await options.inputSchema()
      : scene.tools?.find((tool) => tool.name === name)?.inputSchema
    const text = isPlain(schema) && JSON.stringify(schema)
    return text && text.length <= MAX_SCHEMA_LENGTH ? JSON.parse(text) : undefined
  } catch {
    // Some schemas have no JSON form. The question is put all the same, and the resume checks any edit.
    return undefined
  }
}

export async function withToolSchema(call: Call, evaluation: Evaluation, record: CallRecord): Promise<CallRecord> {
  // A background call is checked by the worker's tool, whatever this host has.
  const isChecked = record.background || schemaCheckOf(call.options)
  const inputSchema = (await jsonSchemaOf(call, evaluation)) ?? record.inputSchema
  return { ...record, inputSchema, lacksSchemaCheck: isChecked ? undefined : true }
}
