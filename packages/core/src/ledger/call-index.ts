// The index entries under which a call's record is listed. They are part of the stored format.
import { fingerprint } from '../digest.ts'
import { audiencesOfCall, isUnderRule } from './audience.ts'
import {
  type CallRecord,
  callKey,
  isAsking,
  isWaiting,
  LAST_MS,
  runBy,
  sortable,
  type Tombstone,
} from './call-record.ts'
import { comingEscalations } from './events.ts'
import { ownerEntry } from './owner.ts'

export const endedIndex = (ms: number): string => `ended/${sortable(LAST_MS - ms)}`

const PENDING = 'pending/'

/** Kept apart, so that the calls that anyone may answer can be read without them. It sorts before those. */
export const PENDING_UNDER_RULE = 'pending/-ruled/'

/** The pending calls under a rule that one audience may see. */
export const queueIndex = (audience: string): string => `queue/${fingerprint(audience)}/`

/** The calls of a session that have not started, or with no id those of every session. */
export const waitingIndex = (sessionId?: string): string =>
  sessionId === undefined ? 'session/' : `session/${fingerprint(sessionId)}/`

/** The calls of a session that have run as a person edited them. */
export const editedIndex = (sessionId: string): string => `edited/${fingerprint(sessionId)}/`

export const backgroundIndex = (sessionId: string): string => `background/${fingerprint(sessionId)}/`

/** The background calls of a session whose end no model request has shown, so that a repeat joins them. */
export const joinableIndex = (sessionId: string): string => `joinable/${fingerprint(sessionId)}/`

/** Calls with events to deliver. */
export const OUTBOX = 'outbox/'

/** Calls with events, by when they next expire or escalate. */
export const DUE = 'due/'

/** Calls that a worker can take further. */
export const APPROVED = 'approved/'

export const placeOf = ({ order, id }: CallRecord): string => `${order}/${id}`

/** Where a call stands in each audience's queue. An escalation puts it there as of the time when it begins. */
export function queuePlaces(record: CallRecord): { readonly name: string; readonly place: string }[] {
  const own = placeOf(record)
  const asOf = (ms: number): string => sortable(ms) + own.slice(own.indexOf('-'))
  return audiencesOfCall(record).map(({ name, from }) => ({ name, place: from === undefined ? own : asOf(from) }))
}

export function indexOf(record: CallRecord | Tombstone): string[] {
  if (record.pruned) return []
  const isEdited = record.status === 'done' && record.edited?.length && !record.background
  const edited = isEdited ? [editedIndex(record.sessionId) + record.id] : []
  const owner = ownerEntry(record.sessionId, callKey(record.id))
  return [...entriesByStatus(record), ...edited, ...entriesForWorkers(record), owner]
}

function entriesByStatus(record: CallRecord): string[] {
  const place = placeOf(record)
  if (record.status === 'running') return [`running/${place}`]
  if (!isWaiting(record)) return [`${endedIndex(record.updatedAt)}/${place}`]
  const inSession = waitingIndex(record.sessionId) + place
  if (record.status === 'answered') return [inSession, `answered/${place}`]
  // A call that only waits for its sub-agent is no question for anyone.
  if (!isAsking(record)) return [inSession]
  if (!isUnderRule(record)) return [inSession, PENDING + place]
  const queues = queuePlaces(record).map((each) => queueIndex(each.name) + each.place)
  return [inSession, PENDING_UNDER_RULE + place, ...new Set(queues)]
}

/** When the clock alone will next change the call. */
export function dueAt(record: CallRecord): number {
  const expiresAt = isAsking(record) ? record.rounds.at(-1)?.expiresAt : undefined
  return Math.min(expiresAt ?? Infinity, runBy(record) ?? Infinity, ...comingEscalations(record))
}

/** The agent that is paused for this call has yet to hear what became of it. */
export function hasNews({ status, told, withdrawn }: CallRecord): boolean {
  return status === 'answered' || (!told && (status === 'rejected' || status === 'expired' || withdrawn !== undefined))
}

function entriesForWorkers(record: CallRecord): string[] {
  const { events, background, insideBackground, sessionId, status, told } = record
  if (!events) return []
  const due = dueAt(record)
  const prefixes = [
    events.undelivered.length > 0 && OUTBOX,
    Number.isFinite(due) && `${DUE}${sortable(due)}/`,
    (background ? status === 'answered' : insideBackground && hasNews(record)) && APPROVED,
    background && backgroundIndex(sessionId),
    background && !told && joinableIndex(sessionId),
  ]
  return prefixes.flatMap((prefix) => (prefix ? prefix + placeOf(record) : []))
}
