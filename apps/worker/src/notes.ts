// The worker's own records in a gate's store. Each is JSON that names its format.
import { ReinsError, type Store } from '@reins/core'

const FORMAT = 1

/** A note that was never written has no fields, and nor has one that `forget` has erased. */
export async function readNote<Note>(store: Store, key: string): Promise<{ note: Partial<Note>; version?: string }> {
  const stored = await store.get(key)
  if (!stored) return { note: {} }
  const { format, ...note } = JSON.parse(stored.value)
  if (format === FORMAT) return { note, version: stored.version }
  throw new ReinsError('newer_format', `The record ${key} has stored format ${format}. Upgrade Reins.`)
}

/** Gives false if the note has been written since `version` was read. */
export async function writeNote(store: Store, key: string, note: object, version?: string): Promise<boolean> {
  return (await store.put(key, JSON.stringify({ format: FORMAT, ...note }), version)) !== undefined
}
