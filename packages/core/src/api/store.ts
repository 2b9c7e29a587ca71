export interface StoredRecord {
  readonly value: string
  /** Opaque. Every write to a key gives it a version that it never had before. */
  readonly version: string
}

export interface ListedRecord extends StoredRecord {
  readonly key: string
  /** The index entry through which the record was found. */
  readonly entry: string
}

/**
 * Durable text records with compare-and-swap and one ordered index. Nothing is ever deleted.
 *
 * Keys and values are well-formed Unicode without NUL, and a key has at most 600 UTF-16 units. An index entry is up
 * to 200 characters from `a-z 0-9 / -`, and belongs to one key for ever. Every method rejects if the backend fails.
 */
export interface Store {
  /** Set by a store that holds one session alone. No worker can serve it, so it takes no background calls. */
  readonly perSession?: boolean
  /** The latest committed write, from any process. */
  get(key: string): Promise<StoredRecord | undefined>
  /**
   * Writes `value` and replaces the key's index entries, if the key's version is `expected` (`undefined`: if the
   * key is absent). Resolves to the new version once that is durable, or to `undefined` if the version differed.
   */
  put(key: string, value: string, expected: string | undefined, index?: readonly string[]): Promise<string | undefined>
  /** Records with an entry that starts with `prefix` and sorts after `after`, in byte order. A short page is the last. */
  list(query: { prefix: string; after?: string; limit: number }): Promise<ListedRecord[]>
}
