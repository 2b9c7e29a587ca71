// A tool's result, between the host's form, what handlers see and what the ledger stores.
import type { Done } from '../api/run.ts'
import type { ResultContent } from '../api/values.ts'
import { serialised } from '../json.ts'
import { readValue, writeValue } from '../judge/content.ts'
import type { CallRecord, StoredResult } from '../ledger/call-record.ts'
import type { Call } from './call.ts'

export const failure = (text: string): ResultContent => ({ status: 'error', content: [{ type: 'text', text }] })

export const readResult = (call: Call, result: unknown): ResultContent =>
  call.options.codec?.read(result) ?? readValue(result)

/** `original` is what the tool returned, if it did return. */
export function writeResult(call: Call, content: ResultContent, failed: boolean, original?: unknown): Done<unknown> {
  const { codec } = call.options
  if (content.status === 'error' && (failed || !codec)) {
    const value = writeValue(content)
    return { kind: 'done', isError: true, result: typeof value === 'string' ? value : (JSON.stringify(value) ?? '') }
  }
  return { kind: 'done', result: codec ? codec.write(content, original) : writeValue(content) }
}

export function storedResult(call: Call, { isError, result, note }: Done<unknown>): StoredResult {
  if (isError) return { ...failure(result), failed: true, note }
  try {
    const { status, content } = readResult(call, result)
    return { status, content: serialised(content) as unknown as ResultContent['content'], note }
  } catch {
    return { ...readValue('The call ran, but its result could not be stored as JSON.'), note }
  }
}

export function storedOutcome(call: Call, record: CallRecord): Done<unknown> {
  const { failed = false, note, status, content } = record.result as StoredResult
  const done = writeResult(call, { status, content }, failed)
  return note === undefined ? done : { ...done, note }
}

/** Tells the model what a person changed. */
export function editNote(record: CallRecord | undefined): string | undefined {
  if (!record?.edited?.length) return undefined
  return `The approver edited ${record.edited.join(', ')}. The call ran with: ${JSON.stringify(record.input)}`
}
