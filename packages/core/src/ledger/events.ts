// Works out a write's events, so that they are stored by the same compare-and-swap as the change itself.
import type { ApprovalEvent } from '../api/outbox.ts'
import { patchBetween, patched, same } from '../differences.ts'
import { type CallRecord, hasEnded, isAsking, type NotedEvent } from './call-record.ts'
import { escalationTimes } from './rules.ts'
import { toApproval } from './to-approval.ts'

function typesOf(before: CallRecord | undefined, after: CallRecord): NotedEvent['type'][] {
  const round = after.rounds.at(-1)
  const earlier = before?.rounds[after.rounds.length - 1]
  const types: NotedEvent['type'][] = []
  if (round && !round.preset && !hasEnded(after)) {
    // A new round starts with votes that were cast before it, unless an edit has opened it.
    const isEdit = !earlier && after.uncheckedEdit !== undefined
    const hasNewVote = earlier ? !same(earlier.votes, round.votes) : isEdit
    if (!earlier) types.push('asked')
    if (round.answer && !earlier?.answer) types.push('answered')
    else if (hasNewVote) types.push('voted')
  }
  if (after.escalatedAt !== before?.escalatedAt) types.push('escalated')
  // A result that comes after a reconciliation ends the call a second time.
  if (hasEnded(after) && (after.status !== before?.status || !same(after.late, before.late))) types.push('ended')
  return types
}

/** `after`, with the events that `before` still held and those of this change. */
export function withEvents(before: CallRecord | undefined, after: CallRecord, now: number): CallRecord {
  if (!after.events) return after
  const { count = 0, undelivered = [] } = before?.events ?? {}
  const fresh = typesOf(before, after).map((type, i) => ({ number: count + i + 1, type, at: now, patch: [] }))
  const kept = before && undelivered.length > 0 ? rebased(undelivered, before, after) : []
  return { ...after, events: { count: count + fresh.length, undelivered: [...kept, ...fresh] } }
}

function rebased(events: readonly NotedEvent[], before: CallRecord, after: CallRecord): NotedEvent[] {
  const [was, is] = [toApproval(before), toApproval(after)]
  return events.map((event) => ({ ...event, patch: patchBetween(is, patched(was, event.patch)) }))
}

export const eventId = (callId: string, number: number | string): string => `evt_${callId}_${number}`

export const callOfEvent = (id: string): string | undefined => /^evt_([0-9a-f]{32})_\w{1,20}$/.exec(id)?.[1]

export function eventsOf(record: CallRecord): ApprovalEvent[] {
  return (record.events?.undelivered ?? []).map(({ number, type, at, patch }) => ({
    id: eventId(record.id, number),
    type,
    at,
    approval: patched(toApproval(record), patch),
  }))
}

/** The escalations that are still to be noted. Who may answer follows from the clock, whether or not they have been. */
export function comingEscalations(record: CallRecord): number[] {
  if (!record.events || !isAsking(record)) return []
  return escalationTimes(record).filter((at) => at > (record.escalatedAt ?? Number.NEGATIVE_INFINITY))
}

export function escalateIfDue(record: CallRecord, now: number): CallRecord {
  const escalatedAt = comingEscalations(record).findLast((at) => at <= now)
  return escalatedAt === undefined ? record : { ...record, escalatedAt }
}
