// What of a decision record may be written down.

import {
  type DecisionRecord,
  type Json,
  type OutcomeRecord,
  type RecordedAnswer,
  ReinsError,
  type ToolInput,
} from '@reins/core'
import { toJson } from '../consult.ts'
import { isFunction, type Rule } from '../options.ts'
import { readShadowVerdict } from './shadow.ts'

export interface AuditOptions {
  /** Include the final arguments of calls that ran or paused. A function, such as a redactor, is given them first. */
  readonly input?: boolean | ((input: ToolInput) => unknown)
  /**
   * Include free text: reasons, prompts, messages and changed paths. It may quote what a later handler redacts or
   * withholds, so it is left out by default. A function, such as a redactor, is given each text first.
   */
  readonly text?: boolean | ((text: string) => string)
}

const INCLUDE: Rule = [
  (value) => typeof value === 'boolean' || isFunction(value),
  'true, false or a function, such as `await redactor()`',
]

export const AUDIT: Readonly<Record<keyof AuditOptions, Rule>> = { input: INCLUDE, text: INCLUDE }

/** Fields are picked one by one, so that a new field in core's records is not written unseen. */
export type Entry = Readonly<Record<string, unknown>>

type Filter = (text: string | undefined) => string | undefined

const PLAIN_ANSWER = /^\s*(?:y|yes|n|no|t|trust)\s*$/i

function filterFor(text: AuditOptions['text']): Filter {
  if (typeof text !== 'function') return (words) => (text ? words : undefined)
  return (words) => {
    try {
      const filtered = words === undefined ? undefined : text(words)
      return typeof filtered === 'string' ? filtered : undefined
    } catch {
      // The record is worth more than its text.
      return undefined
    }
  }
}

function errorEntry(error: unknown, filter: Filter): Entry {
  if (!(error instanceof Error))
    return { name: 'Error', message: typeof error === 'string' ? filter(error) : undefined }
  return {
    name: error.name,
    code: error instanceof ReinsError ? error.code : undefined,
    message: filter(error.message),
  }
}

function inputEntry(input: ToolInput | undefined, option: AuditOptions['input']): unknown {
  if (!option || input === undefined) return undefined
  try {
    // Other observers get the same record, so a filter that edits in place needs a copy.
    return option === true ? input : option(structuredClone(input))
  } catch {
    return undefined
  }
}

function responseEntry(response: Json, filter: Filter): Json | undefined {
  if (typeof response === 'boolean') return response
  if (typeof response !== 'string') return filter(JSON.stringify(response))
  return PLAIN_ANSWER.test(response) ? response : filter(response)
}

/** An edit is only marked. If it ran it is the record's `input`, and if not it has passed no redaction. */
function answerEntry({ by, roles, at, response, reason, input }: RecordedAnswer, filter: Filter): Entry {
  const edited = input === undefined ? undefined : true
  return {
    by,
    roles,
    at: new Date(at).toISOString(),
    response: responseEntry(response, filter),
    reason: filter(reason),
    edited,
  }
}

function outcomeEntry(record: OutcomeRecord, input: AuditOptions['input'], filter: Filter): Entry {
  const { cause, skipped, stored, approvalId, swapped, unclaimed } = record
  // To the host a background call is blocked, but whoever counts blocked calls means those that were refused.
  const outcome = cause === 'background' ? 'waiting' : record.outcome
  return {
    ...{ outcome, cause, stored, approvalId, unclaimed },
    // The paths are free text, and the ledger has them.
    swapped: swapped && true,
    message: filter(record.message),
    skipped: skipped.length > 0 ? skipped : undefined,
    input: inputEntry(record.input, input),
    answers: record.answers?.map((answer) => answerEntry(answer, filter)),
  }
}

export function entryMaker({ input = false, text = false }: AuditOptions): (record: DecisionRecord) => Entry {
  const filter = filterFor(text)
  return (record) => {
    const { type, point, sessionId, invocationId, agentPath, principal, tool, toolUseId, turn } = record
    const at = new Date(record.at).toISOString()
    const common = { at, type, point, sessionId, invocationId, agentPath, principal, tool, toolUseId, turn }
    const error = record.error === undefined ? undefined : errorEntry(record.error, filter)
    if (record.type === 'outcome') return { ...common, ...outcomeEntry(record, input, filter), error }
    const { handler, action, replay, onError } = record
    const shadow = readShadowVerdict(record)
    // A path may name a key that the Transform redacted.
    const changed = text ? record.changed?.flatMap((path) => filter(path) ?? []) : undefined
    const said = filter(shadow ? shadow.text : record.text)
    return { ...common, handler, action, would: shadow?.would, text: said, replay, changed, error, onError }
  }
}

/** JSON on one line, in which nothing can move a terminal's cursor or pass for a line break. */
export function jsonLine(value: unknown): string {
  return toJson(value).replace(
    /[\u007f-\u009f\u2028-\u202e\u2066-\u2069]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  )
}
