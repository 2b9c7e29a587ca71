// The SDK keeps no state between calls, so a pause travels in the history. That names records; it authorises nothing.
import type { ToolInput, ToolUse } from '@reins/core'
import type { ModelMessage, ToolCallPart } from 'ai'
import { readable, type Versioned } from '../shared/format.ts'
import { type Part, partsOf } from './messages.ts'

/** `providerMetadata.reins` on a tool call. */
export interface Stamp extends Versioned {
  readonly invocationId: string
  readonly turn: number
  /** The arguments as the model gave them, where the schema changed them. */
  readonly proposal?: ToolInput
  readonly approvalId?: string
  /** What that approval would run, for a front end to show. */
  readonly toolUse?: ToolUse
  /** Further approvals that the call's sub-agent waits for. The SDK's yes or no answers only the first. */
  readonly others?: readonly string[]
  /** The call waits in the background, and this is its result for now. */
  readonly awaiting?: string
  /** Digests of the user messages that the invocation began with, if more than one. They tell context on a resume. */
  readonly inputs?: readonly string[]
  /** The adapter repeated this call in order to pause on it. */
  readonly again?: boolean
}

/** A call's stamp, or the mark on a block message or on context. */
export function markOf(part: object | undefined): Readonly<Record<string, unknown>> | undefined {
  return (part as ToolCallPart | undefined)?.providerOptions?.reins
}

export function stampOf(part: Part): Stamp | undefined {
  const stamp = readable("A call's providerOptions.reins", markOf(part) as Stamp | undefined)
  const valid = typeof stamp?.invocationId === 'string' && stamp.invocationId && Number.isSafeInteger(stamp.turn)
  return valid && ['string', 'undefined'].includes(typeof stamp.approvalId) ? stamp : undefined
}

/** The stamp of the latest call since the user last spoke. */
export function lastStamp(messages: readonly ModelMessage[]): Stamp | undefined {
  const since = messages.slice(messages.findLastIndex(({ role }) => role === 'user') + 1)
  return since.flatMap(partsOf).map(stampOf).findLast(Boolean)
}
