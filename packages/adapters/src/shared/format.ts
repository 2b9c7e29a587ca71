// What an adapter writes to a store, a session, a checkpoint, a run state or a message outlives the release that wrote it.
import { ReinsError } from '@reins/core'

/** Raise it when an older release would misread a record. A field that it may ignore needs no new format. */
export const FORMAT = 1

/** A Bedrock conversation with pages. Release 1 would take its latest messages for the whole history. */
export const PAGED_FORMAT = 2

export interface Versioned {
  readonly format: number
}

/** Gives `record` back, unless a newer release wrote it. `what` names it in the error, and `newest` is its kind's format. */
export function readable<T extends Partial<Versioned> | undefined>(what: string, record: T, newest = FORMAT): T {
  const format = Number(record?.format)
  if (format > newest) {
    const problem = `has format ${format}, and this version reads format ${newest}.`
    throw new ReinsError('newer_format', `${what} ${problem} Upgrade @reins/adapters.`)
  }
  return record
}
