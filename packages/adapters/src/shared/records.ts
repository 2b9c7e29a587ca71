// The one way in which adapters read and write their own records in the gate's store, beside the ledger.
import { randomUUID } from 'node:crypto'
import { ReinsError, type Store, type StoredRecord } from '@reins/core'
import { FORMAT, readable, type Versioned } from './format.ts'
import { isObject } from './json.ts'

const MAX_ATTEMPTS = 20
const READ_BACK_ATTEMPTS = 3
const KEPT_TOKENS = 6
const PAGE = 500

/** A record as it was read or written. A write that replaces it names it. */
export interface Held<Fields> {
  readonly key: string
  /** Empty once the record has been erased, as `gate.forget` does. */
  readonly fields: Partial<Fields>
  /** After a write that another has already followed, this is the version before it, so the next write loses. */
  readonly version: string | undefined
  /** Those of the write that made it, and of the last few before. */
  readonly tokens: readonly string[]
}

/** How values that JSON lacks are written and read. */
export interface Encoding {
  /** For a kind that has several formats: the newest, and the oldest that can hold these fields. */
  readonly formats?: { readonly newest: number; of(fields: object): number }
  replacer(this: Record<string, unknown>, key: string, value: unknown): unknown
  reviver?(key: string, value: unknown): unknown
}

/** Frameworks take base64 wherever they take bytes. */
export const BYTES_AS_TEXT: Encoding = {
  replacer(key, value) {
    const raw = this[key]
    const bytes = raw instanceof ArrayBuffer ? new Uint8Array(raw) : raw
    return bytes instanceof Uint8Array ? Buffer.from(bytes).toString('base64') : value
  },
}

const isErased = (fields: object): boolean => Object.keys(fields).length === 0

/** Records of one kind. `name` says in an error what they are. */
export class Records<Fields extends object> {
  readonly #store: Store
  readonly #name: string
  readonly #encoding: Encoding

  constructor(store: Store, name: string, encoding = BYTES_AS_TEXT) {
    this.#store = store
    this.#name = name
    this.#encoding = encoding
  }

  async read(key: string): Promise<Held<Fields> | undefined> {
    const stored = await this.#attempt('read', () => this.#store.get(key))
    return stored && this.#unpack(key, stored)
  }

  /** Every record with an index entry that starts with `prefix`, and sorts after `from`. */
  async list(prefix: string, from?: string): Promise<Held<Fields>[]> {
    const found: Held<Fields>[] = []
    for (let after = from; ; ) {
      const page = await this.#attempt('read', () => this.#store.list({ prefix, after, limit: PAGE }))
      found.push(...page.map((stored) => this.#unpack(stored.key, stored)))
      if (page.length < PAGE) return found
      after = page.at(-1)?.entry
    }
  }

  /** One compare-and-swap, which gives nothing if another write came first. A lost acknowledgement does no harm. */
  async write(
    key: string,
    fields: Partial<Fields>,
    replaced: Held<Fields> | undefined,
    index?: string[],
  ): Promise<Held<Fields> | undefined> {
    const token = randomUUID().slice(-12)
    const tokens = [token, ...(replaced?.tokens.slice(0, KEPT_TOKENS) ?? [])]
    const erases = isErased(fields)
    const format = this.#encoding.formats?.of(fields) ?? FORMAT
    const text = JSON.stringify({ format, ...fields, ...(!erases && { tokens }) }, this.#encoding.replacer)
    let failure: unknown
    try {
      const version = await this.#attempt('saved', () => this.#store.put(key, text, replaced?.version, index))
      if (version !== undefined) return { key, fields, version, tokens }
    } catch (error) {
      failure = error
    }
    // A refusal needs the same look as a failure: a client that retries by itself collides with its own first try.
    const found = await this.#readBack(key)
    if (found && erases && isErased(found.fields)) return found
    if (found?.tokens[0] === token) return { key, fields, version: found.version, tokens }
    if (found?.tokens.includes(token)) return { key, fields, version: replaced?.version, tokens }
    if (failure) throw failure
    return undefined
  }

  /** Applies `change` until it wins. Giving back the same fields writes nothing, and empty ones erase the record. */
  async update(key: string, change: (current: Partial<Fields>) => Partial<Fields>, index?: string[]): Promise<void> {
    for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
      const held = await this.read(key)
      const current = held?.fields ?? {}
      const fields = change(current)
      if (fields === current || (await this.write(key, fields, held, index))) return
    }
    throw new ReinsError('conflict', `${this.#name} kept being changed by other calls. Try again.`)
  }

  async #readBack(key: string): Promise<Held<Fields> | undefined> {
    for (let attempt = 1; ; attempt++) {
      try {
        return await this.read(key)
      } catch (error) {
        if (attempt === READ_BACK_ATTEMPTS) throw error
      }
    }
  }

  #unpack(key: string, { value, version }: StoredRecord): Held<Fields> {
    let stored: unknown
    try {
      stored = JSON.parse(value, this.#encoding.reviver)
    } catch {
      // Reported below, without quoting the record.
    }
    if (!isObject(stored) || typeof stored.format !== 'number') {
      throw new ReinsError('store_failed', `${this.#name} could not be read: its record is damaged`)
    }
    const record = stored as Partial<Versioned & Held<Fields>>
    const { format: _, tokens = [], ...fields } = readable(this.#name, record, this.#encoding.formats?.newest)
    return { key, fields: fields as Partial<Fields>, version, tokens }
  }

  async #attempt<T>(verb: string, work: () => Promise<T>): Promise<T> {
    try {
      return await work()
    } catch (cause) {
      const reason = cause instanceof Error ? cause.message : String(cause)
      throw new ReinsError('store_failed', `${this.#name} could not be ${verb}: ${reason}`, { cause })
    }
  }
}
