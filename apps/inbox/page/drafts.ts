// What a person has typed or ticked and not yet sent. It outlasts a change of view or call, but not the page.
import { useSyncExternalStore } from 'react'
import { useMe } from './me.ts'

const drafts = new Map<string, unknown>()
const listeners = new Set<() => void>()

function subscribe(listener: () => void): () => void {
  listeners.add(listener)
  return () => listeners.delete(listener)
}

/** `empty` must be a constant. */
export function useDraft<T extends object>(name: string, empty: T): [T, (changes: Partial<T>) => void] {
  const key = JSON.stringify([useMe().by, name])
  const read = (): T => (drafts.get(key) as T | undefined) ?? empty
  function change(changes: Partial<T>): void {
    drafts.set(key, { ...read(), ...changes })
    for (const listener of listeners) listener()
  }
  return [useSyncExternalStore(subscribe, read), change]
}
