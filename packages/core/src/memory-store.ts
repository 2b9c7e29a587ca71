import type { ListedRecord, Store, StoredRecord } from './api/store.ts'

export interface MemoryRecord extends StoredRecord {
  readonly index: readonly string[]
}

export class MemoryStore implements Store {
  readonly #records = new Map<string, MemoryRecord>()
  readonly #index: { entry: string; key: string }[] = []

  async get(key: string): Promise<StoredRecord | undefined> {
    const record = this.#records.get(key)
    return record && { value: record.value, version: record.version }
  }

  async put(key: string, value: string, expected: string | undefined, index: readonly string[] = []) {
    if (this.#records.get(key)?.version !== expected) return undefined
    const version = String(Number(expected ?? 0) + 1)
    this.place(key, { value, version, index: [...new Set(index)] })
    return version
  }

  async list({ prefix, after = '', limit }: Parameters<Store['list']>[0]): Promise<ListedRecord[]> {
    const start = this.#position(after < prefix ? prefix : `${after}\0`)
    return this.#index
      .slice(start, start + limit)
      .filter(({ entry }) => entry.startsWith(prefix))
      .map(({ entry, key }) => {
        const { value, version } = this.#records.get(key) as MemoryRecord
        return { entry, key, value, version }
      })
  }

  peek(key: string): MemoryRecord | undefined {
    return this.#records.get(key)
  }

  /** Writes without comparing versions. */
  place(key: string, record: MemoryRecord): void {
    for (const entry of this.#records.get(key)?.index ?? []) this.#index.splice(this.#position(entry), 1)
    for (const entry of record.index) this.#index.splice(this.#position(entry), 0, { entry, key })
    this.#records.set(key, record)
  }

  #position(entry: string): number {
    let low = 0
    let high = this.#index.length
    while (low < high) {
      const middle = (low + high) >>> 1
      if ((this.#index[middle]?.entry ?? '') < entry) low = middle + 1
      else high = middle
    }
    return low
  }
}

/** A store that lasts as long as the process. Give one to several gates to share it. */
export function memoryStore(): Store {
  return new MemoryStore()
}
