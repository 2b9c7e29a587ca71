// What an adapter keeps in the gate's store, beside the ledger.
import { ReinsError, type Store } from '@reins/core'
import { FORMAT, readable, type Versioned } from './format.ts'

const MAX_ATTEMPTS = 20

/** Frameworks take base64 wherever they take bytes. */
function bytesAsText(this: Record<string, unknown>, key: string, value: unknown): unknown {
  const raw = this[key]
  const bytes = raw instanceof ArrayBuffer ? new Uint8Array(raw) : raw
  return bytes instanceof Uint8Array ? Buffer.from(bytes).toString('base64') : value
}

export const storeFailed =
  (key: string) =>
  (cause: unknown): never => {
    throw new ReinsError('store_failed', `The gate's store failed on "${key}".`, { cause })
  }

export interface StoredValue<T> {
  load(): Promise<T | undefined>
  /** Giving nothing erases the value. */
  update(change: (current: T | undefined) => T | undefined, index?: string[]): Promise<void>
}

/** With `ifErased`, a value that has been erased is an error with that message, and not the same as none. */
export function storedValue<T>(store: Store, key: string, ifErased?: string): StoredValue<T> {
  const read = async () => {
    const record = await store.get(key).catch(storeFailed(key))
    const stored: (Versioned & { value?: T }) | undefined = record && JSON.parse(record.value)
    const value = readable(`"${key}"`, stored)?.value
    if (ifErased && record && value === undefined) throw new ReinsError('wrong_status', ifErased)
    return { value, version: record?.version }
  }
  return {
    load: async () => (await read()).value,
    async update(change, index) {
      for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
        const { value, version } = await read()
        const text = JSON.stringify({ format: FORMAT, value: change(value) }, bytesAsText)
        if ((await store.put(key, text, version, index).catch(storeFailed(key))) !== undefined) return
      }
      throw new ReinsError('conflict', `Other calls kept changing "${key}". Try again.`)
    },
  }
}
