// Keeps a carrier small, for a host that never goes back to an invocation that is over. Session state and trust stay.
// So do the latest invocations, and any with a call that waits, is in doubt or has been reconciled.
import type { MemoryRecord, MemoryStore } from '../memory-store.ts'
import { type CallRecord, isWaiting, type Tombstone } from './call-record.ts'
import { ownersOf, WITHIN } from './shared-state.ts'
import { invocationKey } from './stored-state.ts'

interface CarriedRecord extends MemoryRecord {
  /** The key of a pruned call's invocation, which the call itself no longer names. */
  readonly invocation?: string
}

export type Carried = Record<string, CarriedRecord>

/** Two, since a host may close what the last invocation left only after it has opened the next. */
const LATEST = 2

/**
 * One record under this prefix lists a session's latest invocations. Its key is unique to the carrier and its copies,
 * and its version rises whenever the carrier moves on.
 */
const markPrefix = (invocation: string): string =>
  `carrier/${JSON.stringify(JSON.parse(invocation.slice('invocation/'.length))[0])}/`

function callIn(key: string, { value }: MemoryRecord): CallRecord | undefined {
  const call: CallRecord | Tombstone | undefined = key.startsWith('call/') ? JSON.parse(value).data : undefined
  return call?.pruned ? undefined : call
}

/** The key of the invocation that a record belongs to, if it belongs to one. */
function invocationOf(key: string, record: CarriedRecord): string | undefined {
  if (key.startsWith('invocation/')) return key
  if (key.startsWith('refused/')) return `invocation/${key.slice('refused/'.length, key.lastIndexOf('/'))}`
  if (key.startsWith(WITHIN)) {
    const [sessionId, invocationId] = ownersOf(key)
    return invocationId && invocationKey(sessionId, invocationId)
  }
  const call = callIn(key, record)
  return call ? invocationKey(call.sessionId, call.invocationId) : record.invocation
}

export function withInvocation(key: string, record: MemoryRecord, replaced: CarriedRecord | undefined): CarriedRecord {
  const invocation = replaced && !invocationOf(key, record) ? invocationOf(key, replaced) : undefined
  return invocation ? { ...record, invocation } : record
}

/** Drops from `records` the invocations of `current`'s session that are over. The gate's memory keeps them. */
export function dropEnded(records: Carried, current: string, memory: MemoryStore): void {
  const prefix = markPrefix(current)
  const markKey = Object.keys(records).find((key) => key.startsWith(prefix)) ?? prefix + crypto.randomUUID()
  const before: string[] = JSON.parse(records[markKey]?.value ?? '[]')
  const latest = before.includes(current) ? before : [...before, current].slice(-LATEST)
  const kept = new Set(latest)
  for (const [key, record] of Object.entries(records)) {
    const call = callIn(key, record)
    const isOpen = call && (isWaiting(call) || call.status === 'running' || call.reconciled)
    if (isOpen) kept.add(invocationKey(call.sessionId, call.invocationId))
  }
  const dropped = drop(records, (_, invocation) => !kept.has(invocation) && markPrefix(invocation) === prefix)
  if (!dropped && latest === before) return
  const version = String(Number(memory.peek(markKey)?.version ?? 0) + 1)
  records[markKey] = { value: JSON.stringify(latest), version, index: [] }
  memory.place(markKey, records[markKey])
}

/**
 * An old copy of a carrier, such as a snapshot, may show a call as waiting that a newer one has run and dropped. Once
 * the gate has seen the newer one, it takes no invocation's record from the old that it does not already know.
 */
export function dropOutdated(records: Carried, memory: MemoryStore): boolean {
  const isOld = (key: string): boolean => Number(memory.peek(key)?.version ?? 0) > Number(records[key]?.version)
  const oldMarks = Object.keys(records).filter((key) => key.startsWith('carrier/') && isOld(key))
  const isBehind = (invocation: string): boolean => oldMarks.some((key) => key.startsWith(markPrefix(invocation)))
  return oldMarks.length > 0 && drop(records, (key, invocation) => isBehind(invocation) && !memory.peek(key))
}

function drop(records: Carried, goes: (key: string, invocation: string) => boolean): boolean {
  let dropped = false
  for (const [key, record] of Object.entries(records)) {
    const invocation = invocationOf(key, record)
    if (invocation === undefined || !goes(key, invocation)) continue
    delete records[key]
    dropped = true
  }
  return dropped
}
