// The one module that reads and writes a store's records.
import { ReinsError } from '../api/errors.ts'
import type { ListedRecord, Store, StoredRecord } from '../api/store.ts'
import { errorText } from '../error-text.ts'
import { retryOnFailure } from './retry.ts'
import { StallWatch } from './stall.ts'

/** A record is written in format 1 unless release 1 would misread it. */
export type Format = 1 | 2

const NEWEST_FORMAT = 2
const PAGE = 200
const EARLIER_TOKENS = 6
const READ_BACK_ATTEMPTS = 3

/** A record as it was read or written. A write that replaces it names it. */
export interface Held<T> {
  readonly value: T
  readonly version: string
  /** Those of the write that made it, and of the last few before. */
  readonly tokens: readonly string[]
}

export type Write<T> =
  /** With `overwritten`, the write took effect but another has followed, and `held` is that one. */
  | { readonly is: 'written'; readonly held: Held<T>; readonly overwritten?: boolean }
  | { readonly is: 'lost-race'; readonly held: Held<T> | undefined }

interface Envelope<T> {
  readonly format: number
  /** Unique to one write, so that its author can recognise it after a lost acknowledgement. */
  readonly token: string
  readonly earlier?: readonly string[]
  readonly data: T
}

function unpack<T>(key: string, { value, version }: StoredRecord): Held<T> {
  let envelope: Envelope<T> | undefined
  try {
    envelope = JSON.parse(value)
  } catch {
    // Reported below, without quoting the record.
  }
  if (envelope && envelope.format > NEWEST_FORMAT) {
    const message = `The record ${key} has stored format ${envelope.format}, and this Reins reads up to format ${NEWEST_FORMAT}. Upgrade Reins.`
    throw new ReinsError('newer_format', message)
  }
  if ((envelope?.format !== 1 && envelope?.format !== 2) || !envelope.data)
    throw new ReinsError('store_failed', `The record ${key} is damaged.`)
  return { value: envelope.data, version, tokens: [envelope.token, ...(envelope.earlier ?? [])] }
}

const byStore = new WeakMap<Store, Records>()

export class Records {
  readonly watch = new StallWatch()
  readonly #store: Store

  /** Those of the store that this one is a view of, or else these. */
  readonly base: Records

  private constructor(store: Store, base?: Records) {
    this.#store = store
    this.base = base ?? this
  }

  /** The same records, reached through a wrapper of the store. */
  through(wrapper: Store): Records {
    return new Records(wrapper, this)
  }

  /** Gates that share a store share this, and with it their queues of writes. */
  static of(store: Store): Records {
    const records = byStore.get(store) ?? new Records(store)
    byStore.set(store, records)
    return records
  }

  /** One operation on the store, watched for a stall. Its failure becomes a `ReinsError`. */
  async attempt<T>(operation: (store: Store) => Promise<T>): Promise<T> {
    try {
      return await this.watch.track(() => operation(this.#store))
    } catch (cause) {
      throw new ReinsError('store_failed', `The store failed: ${errorText(cause)}`, { cause })
    }
  }

  async read<T>(key: string): Promise<Held<T> | undefined> {
    const stored = await this.attempt((store) => store.get(key))
    return stored && unpack<T>(key, stored)
  }

  /** One compare-and-swap. If it throws, the write may or may not have taken effect. */
  async write<T>(
    key: string,
    value: T,
    replaced: Held<unknown> | undefined,
    index?: string[],
    format: Format = 1,
  ): Promise<Write<T>> {
    const token = crypto.randomUUID()
    const earlier = replaced?.tokens.slice(0, EARLIER_TOKENS)
    const text = JSON.stringify({ format, token, earlier, data: value })
    let failure: unknown
    try {
      const version = await this.attempt((store) => store.put(key, text, replaced?.version, index))
      if (version !== undefined) return { is: 'written', held: { value, version, tokens: [token, ...(earlier ?? [])] } }
    } catch (error) {
      failure = error
    }
    // A refusal needs the same look as a failure: a client that retries by itself collides with its own first try.
    // Not knowing whether a claim was written would leave its call in doubt, so the look gets more than one try.
    const held = await retryOnFailure(READ_BACK_ATTEMPTS, () => this.read<T>(key))
    if (held?.tokens.includes(token)) return { is: 'written', held, overwritten: held.tokens[0] !== token }
    if (failure) throw failure
    return { is: 'lost-race', held }
  }

  async page<T>(prefix: string, after: string | undefined, limit: number): Promise<(Held<T> & { entry: string })[]> {
    const listed = await this.attempt((store) => store.list({ prefix, after, limit }))
    return listed.map((stored) => ({ ...unpack<T>(stored.key, stored), entry: stored.entry }))
  }

  async *scanText(prefix: string, from?: string): AsyncGenerator<ListedRecord> {
    for (let after = from; ; ) {
      const page = await this.attempt((store) => store.list({ prefix, after, limit: PAGE }))
      yield* page
      if (page.length < PAGE) return
      after = page.at(-1)?.entry
    }
  }

  async *scan<T>(prefix: string, from?: string): AsyncGenerator<Held<T>> {
    for await (const stored of this.scanText(prefix, from)) yield unpack<T>(stored.key, stored)
  }

  /** For an index that lists records of several kinds: only those whose key starts with `kind`. */
  async *scanKind<T>(prefix: string, kind: string): AsyncGenerator<Held<T>> {
    for await (const stored of this.scanText(prefix))
      if (stored.key.startsWith(kind)) yield unpack<T>(stored.key, stored)
  }
}
