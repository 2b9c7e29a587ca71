// A tool's result, between the host's form, what handlers see and what the ledger stores.
import type { Approval } from '../api/approval.ts'
import { ReinsError } from '../api/errors.ts'
import type { Done } from '../api/run.ts'
import type { ContentBlock, ResultContent } from '../api/values.ts'
import { readValue, writeValue } from '../evaluation/content.ts'
import { serialised } from '../json.ts'
import { type CallRecord, isWaiting, type StoredResult } from '../ledger/call-record.ts'
import * as step from '../ledger/transitions.ts'
import type { Settings } from '../settings.ts'
import type { Call } from './call.ts'
import { editNote, valuesBlock } from './edit-note.ts'
import type { Settled } from './phases.ts'

/** As JSON, bytes take several times their size, and far more while they are converted. */
const MAX_STORED_BYTES = 1024 * 1024

export const failure = (text: string): ResultContent => ({ status: 'error', content: [{ type: 'text', text }] })

export const readResult = (call: Call, done: Done<unknown>): ResultContent =>
  done.isError ? failure(done.result) : (call.options.codec?.read(done.result) ?? readValue(done.result))

/** `original` is what the tool returned, if it did return. */
export function writeResult(call: Call, content: ResultContent, failed: boolean, original?: unknown): Done<unknown> {
  const { codec } = call.options
  if (content.status === 'error' && (failed || !codec)) {
    const value = writeValue(content)
    return { kind: 'done', isError: true, result: typeof value === 'string' ? value : (JSON.stringify(value) ?? '') }
  }
  return { kind: 'done', result: codec ? codec.write(content, original) : writeValue(content) }
}

export function withNote(done: Done<unknown>, note: string | undefined): Done<unknown> {
  if (note === undefined) return done
  return { ...done, note: done.note === undefined ? note : `${note}\n${done.note}` }
}

export function storedResult(call: Call, done: Done<unknown>): StoredResult {
  const { note } = done
  if (done.isError) return { ...failure(done.result), failed: true, note }
  let bytesLeft = MAX_STORED_BYTES
  const withinLimit = (bytes: ArrayBufferView | ArrayBuffer): unknown => {
    bytesLeft -= bytes.byteLength
    if (bytesLeft < 0) throw new ReinsError('limit_exceeded', 'it holds more than 1 MiB of binary data')
    return bytes
  }
  try {
    const { status, content } = readResult(call, done)
    return { status, content: serialised(content, withinLimit) as ResultContent['content'], note }
  } catch (error) {
    const why = error instanceof ReinsError && error.code === 'limit_exceeded' ? `, since ${error.message}` : ' as JSON'
    return { ...readValue(`The call ran, but its result could not be stored${why}.`), note }
  }
}

export function withOutcome(call: Call, record: CallRecord, { outcome, cause = 'deny' }: Settled): CallRecord {
  if (outcome.kind === 'blocked') return step.end(record, cause, outcome.message, call.now)
  return outcome.kind === 'done' ? step.finish(record, storedResult(call, outcome), call.now) : record
}

export function storedOutcome(call: Call, record: CallRecord): Done<unknown> {
  const { failed = false, status, content } = record.result as StoredResult
  return withNote(writeResult(call, { status, content }, failed), storedNote(record, call.agent.settings))
}

export function storedNote(record: CallRecord, { chains }: Settings): string | undefined {
  // No handler has seen the edit of a reconciled call, and release 1's note of an edit quoted every argument.
  const isUnjudged = record.reconciled ? !record.late : record.edited?.length && !record.edits
  if (!isUnjudged) return record.result?.note
  return editNote(record, chains.afterToolCall.length === 0 ? valuesBlock(record) : undefined)
}

export const inDoubtMessage = ({ name }: CallRecord): string =>
  `IN_DOUBT: ${name} was started and its result is not known. Do not call it again: a person must check.`

/** What the model is to read of a recorded call, unless it still waits. */
export function resultOf(record: CallRecord): ResultContent | undefined {
  if (isWaiting(record)) return undefined
  if (record.status === 'running') return failure(inDoubtMessage(record))
  if (record.joined && record.cause === 'background') return { ...failure(record.message ?? ''), status: 'success' }
  if (record.status !== 'done' || !record.result) return failure(record.message ?? '')
  return { status: record.result.status, content: record.result.content }
}

export function awaitingMessage({ id, status, toolUse, waitsFor }: Approval): string {
  const state =
    status === 'pending'
      ? `has not run yet, and waits for ${waitsFor ?? 'a person'} to approve it`
      : 'has been approved, and has no result yet'
  const advice = 'Do not call it again. Tell the user, and go on: you will be shown how it ends.'
  return `AWAITING_APPROVAL: [${id}] ${toolUse.name} ${state}. ${advice}`
}

/** The id of the background call that a result says is waiting. Some hosts keep a tool's text as a JSON string. */
export function awaitedIn(block: ContentBlock): string | undefined {
  const [first] = block.type === 'toolResult' ? block.content : []
  const text = first?.type === 'text' ? first.text : first?.type === 'json' && first.json
  return typeof text === 'string' ? /^AWAITING_APPROVAL: \[([0-9a-f]{32})/.exec(text)?.[1] : undefined
}
