// A gate without a store keeps a session's records in the host's own session, so that they outlast a restart.
import type { Carrier } from '../api/gate.ts'
import type { Store } from '../api/store.ts'
import type { Json } from '../api/values.ts'
import type { MemoryStore } from '../memory-store.ts'
import { type Carried, dropEnded, dropOutdated, withInvocation } from './carrier-trim.ts'

/** The gate's memory, with every record that one session touches mirrored in the host's session. The newer side wins. */
export function carried(memory: MemoryStore, carrier: Carrier): Store {
  const load = (): Carried => ({ ...(carrier.load() as unknown as Carried | undefined) })
  const save = (records: Carried): void => carrier.save(records as unknown as Json)
  const mirrored = new Map<string, string>()
  /** The key of this run's invocation, which it reads first of all. */
  let invocation: string | undefined

  const mirror = (key: string): void => {
    const record = memory.peek(key)
    if (!record || record.version === mirrored.get(key)) return
    const records = load()
    records[key] = carrier.forwardOnly ? withInvocation(key, record, records[key]) : record
    if (carrier.forwardOnly && invocation) dropEnded(records, invocation, memory)
    save(records)
    mirrored.set(key, record.version)
  }

  const found = load()
  if (carrier.forwardOnly && dropOutdated(found, memory)) save(found)
  for (const [key, { value, version, index }] of Object.entries(found)) {
    mirrored.set(key, version)
    if (Number(memory.peek(key)?.version ?? 0) < Number(version)) memory.place(key, { value, version, index })
    else mirror(key)
  }
  return {
    async get(key) {
      if (key.startsWith('invocation/')) invocation ??= key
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
