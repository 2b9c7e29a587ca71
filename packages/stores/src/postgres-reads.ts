// Most of a read's time is the trip to the server, so the reads of one turn of the event loop share a query.
import { setImmediate } from 'node:timers'
import type { StoredRecord } from '@reins/core'

/** A key that the database's encoding lacks would fail the whole query. Every encoding has these characters. */
const PLAIN_ASCII = /^[ -~]*$/
const MAX_KEYS = 64

type Found = readonly (StoredRecord | undefined)[]

export class SharedReads {
  /** Gives a record, or `undefined`, for each key in turn. */
  readonly #query: (keys: readonly string[]) => Promise<Found>
  #gathering: { readonly keys: string[]; readonly found: PromiseWithResolvers<Found> } | undefined

  constructor(query: (keys: readonly string[]) => Promise<Found>) {
    this.#query = query
  }

  /** It never joins a query that has been sent, which could miss a write that has been acknowledged since. */
  async read(key: string): Promise<StoredRecord | undefined> {
    if (!PLAIN_ASCII.test(key)) return (await this.#query([key]))[0]
    if (!this.#gathering) {
      this.#gathering = { keys: [], found: Promise.withResolvers() }
      setImmediate(() => this.flush())
    }
    const { keys, found } = this.#gathering
    const place = keys.push(key) - 1
    if (keys.length === MAX_KEYS) this.flush()
    return (await found.promise)[place]
  }

  flush(): void {
    if (!this.#gathering) return
    const { keys, found } = this.#gathering
    this.#gathering = undefined
    found.resolve(this.#query(keys))
  }
}
