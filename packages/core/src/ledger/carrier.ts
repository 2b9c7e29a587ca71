import type { Carrier } from '../api/gate.ts'
import type { Store } from '../api/store.ts'
import type { Json } from '../api/values.ts'
import type { MemoryRecord, MemoryStore } from '../memory-store.ts'

/** The gate's memory, with every record that one session touches mirrored in the host's session. The newer side wins. */
export function carried(memory: MemoryStore, carrier: Carrier): Store {
  const load = (): Record<string, MemoryRecord> => (carrier.load() ?? {}) as unknown as Record<string, MemoryRecord>
  const mirrored = new Map<string, string>()
  const mirror = (key: string): void => {
    const record = memory.peek(key)
    if (!record || record.version === mirrored.get(key)) return
    carrier.save({ ...load(), [key]: record } as unknown as Json)
    mirrored.set(key, record.version)
  }
  for (const [key, record] of Object.entries(load())) {
    mirrored.set(key, record.version)
    if (Number(memory.peek(key)?.version ?? 0) < Number(record.version)) memory.place(key, record)
    else mirror(key)
  }
  return {
    async get(key) {
      mirror(key)
      return memory.get(key)
    },
    async put(key, value, expected, index) {
      const version = await memory.put(key, value, expected, index)
      mirror(key)
      return version
    },
    list: (query) => memory.list(query),
  }
}
