// The one module that talks to a store.

import { ReinsError } from '../api/errors.ts'
import type { Store, StoredRecord } from '../api/store.ts'
import { errorText } from '../error-text.ts'
import { sleep } from '../later.ts'

const FORMAT = 1
const MAX_ATTEMPTS = 24
const PAGE = 200
const MAX_ANNOUNCEMENTS = 4096

export interface Held<T> {
  readonly value: T
  readonly version: string
}

interface Envelope<T> {
  readonly format: number
  /** Unique to one write, so that its author can recognise it after a lost acknowledgement. */
  readonly token: string
  readonly data: T
}

function parse<T>(key: string, { value }: StoredRecord): Envelope<T> {
  let envelope: Envelope<T> | undefined
  try {
    envelope = JSON.parse(value)
  } catch {
    // Reported below, without quoting the record.
  }
  if (envelope && envelope.format > FORMAT) {
    const message = `The record ${key} has stored format ${envelope.format}, and this Reins reads format ${FORMAT}. Upgrade Reins.`
    throw new ReinsError('newer_format', message)
  }
  if (envelope?.format !== FORMAT || !envelope.data)
    throw new ReinsError('store_failed', `The record ${key} is damaged.`)
  return envelope
}

function failure(cause: unknown): ReinsError {
  return new ReinsError('store_failed', `The store failed: ${errorText(cause)}`, { cause })
}

/** Repeats `attempt` while it loses a compare-and-swap, which it tells by giving `undefined`. */
export async function contend<T>(attempt: (retry: boolean) => Promise<T | undefined>): Promise<T> {
  for (let attempts = 0; attempts < MAX_ATTEMPTS; attempts++) {
    if (attempts > 1) await sleep(Math.random() * Math.min(2 ** attempts, 100))
    const result = await attempt(attempts > 0)
    if (result !== undefined) return result
  }
  throw new ReinsError('conflict', `Another writer changed the same record ${MAX_ATTEMPTS} times in a row. Try again.`)
}

export class Records {
  /** How many writes have been announced. */
  announced = 0
  readonly #latest = new Map<string, number>()
  readonly #store: Store

  constructor(store: Store) {
    this.#store = store
  }

  /** Tells this process's other readers of a key that their copy is old, at no cost in the store. */
  announce(key: string): number {
    this.#latest.delete(key)
    this.#latest.set(key, ++this.announced)
    if (this.#latest.size > MAX_ANNOUNCEMENTS) this.#latest.delete(this.#latest.keys().next().value as string)
    return this.announced
  }

  writtenSince(key: string, announced: number): boolean {
    return (this.#latest.get(key) ?? 0) > announced
  }

  async read<T>(key: string): Promise<(Held<T> & { readonly token: string }) | undefined> {
    let stored: StoredRecord | undefined
    try {
      stored = await this.#store.get(key)
    } catch (cause) {
      throw failure(cause)
    }
    if (!stored) return undefined
    const { data, token } = parse<T>(key, stored)
    return { value: data, version: stored.version, token }
  }

  /** Resolves to `undefined` if another writer came first. */
  async write<T>(key: string, value: T, expected: string | undefined, index?: string[]): Promise<Held<T> | undefined> {
    const token = crypto.randomUUID()
    let failed: ReinsError | undefined
    try {
      const version = await this.#store.put(
        key,
        JSON.stringify({ format: FORMAT, token, data: value }),
        expected,
        index,
      )
      if (version !== undefined) return { value, version }
    } catch (cause) {
      failed = failure(cause)
    }
    // A refusal needs the same look as a failure: a client that retries by itself collides with its own first try.
    const current = await this.read<T>(key)
    if (current?.token === token) return { value, version: current.version }
    if (failed) throw failed
    return undefined
  }

  /** Applies `change` until it wins. Giving back the current value, or nothing, writes nothing. */
  async update<T>(
    key: string,
    change: (current?: T) => T | undefined,
    index?: (value: T) => string[],
  ): Promise<T | undefined> {
    const settled = await contend<{ value: T | undefined }>(async () => {
      const held = await this.read<T>(key)
      const value = change(held?.value)
      if (value === undefined || value === held?.value) return { value }
      return this.write(key, value, held?.version, index?.(value))
    })
    return settled.value
  }

  async page<T>(prefix: string, after: string | undefined, limit: number): Promise<(Held<T> & { entry: string })[]> {
    const listed = await this.#store
      .list({ prefix, after, limit })
      .catch((cause: unknown) => Promise.reject(failure(cause)))
    return listed.map((stored) => ({
      value: parse<T>(stored.key, stored).data,
      version: stored.version,
      entry: stored.entry,
    }))
  }

  async *scan<T>(prefix: string, from?: string): AsyncGenerator<Held<T>> {
    for (let after = from; ; ) {
      const page = await this.page<T>(prefix, after, PAGE)
      yield* page
      if (page.length < PAGE) return
      after = page.at(-1)?.entry
    }
  }
}
