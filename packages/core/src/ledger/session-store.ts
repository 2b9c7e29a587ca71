import type { Store } from '../api/store.ts'
import { ownerEntry } from './owner.ts'
import type { Records } from './records.ts'

/** The store as an adapter uses it: what it writes is listed under the session, and an abort ends a stalled wait. */
export function sessionStore(records: Records, store: Store, sessionId: string, signal?: AbortSignal): Store {
  const watched = <T>(operation: () => Promise<T>): Promise<T> =>
    records.watch.unlessStalled(records.watch.track(operation), signal)
  return {
    get: (key) => watched(() => store.get(key)),
    put: (key, value, expected, index = []) =>
      watched(() => store.put(key, value, expected, [...index, ownerEntry(sessionId, key)])),
    list: (query) => watched(() => store.list(query)),
  }
}
