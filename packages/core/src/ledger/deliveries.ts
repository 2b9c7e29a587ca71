// Who has had a call's events. This is a record of its own, since a write to a `running` call would beat its owner's.
import type { ApprovalEvent, UndeliveredEvent } from '../api/outbox.ts'
import { OUTBOX, placeOf } from './call-index.ts'
import { approvalId, type CallRecord } from './call-record.ts'
import { eventId, eventsOf } from './events.ts'
import type { Ledger } from './ledger.ts'
import type { Records } from './records.ts'
import { LOST_RACE, retryOnConflict } from './retry.ts'
import { toApproval } from './to-approval.ts'
import { update } from './update.ts'

interface Stuck {
  readonly id: string
  readonly approvalId: string
  readonly reason: string
  readonly at: number
  /** The call's place in the outbox. */
  readonly place: string
}

/** It holds nothing of the call's content, so erasing a call only has to drop its `stuck` events. */
export interface Deliveries {
  readonly callId: string
  readonly marks: readonly (readonly [eventId: string, recipient: string])[]
  /** Events that everyone has had, and that could not be dropped from where they are noted. */
  readonly cleared: readonly string[]
  readonly stuck: readonly Stuck[]
}

const keyOf = (callId: string): string => `delivery/${callId}`

const unclearedStuck = ({ stuck, cleared }: Deliveries): Stuck[] => stuck.filter(({ id }) => !cleared.includes(id))

function index(deliveries: Deliveries): string[] {
  const [first] = unclearedStuck(deliveries)
  return first ? [`${OUTBOX}${first.place}/stuck`] : []
}

const none = (callId: string): Deliveries => ({ callId, marks: [], cleared: [], stuck: [] })

async function change(records: Records, callId: string, next: (current: Deliveries) => Deliveries): Promise<void> {
  const empty = none(callId)
  await update<Deliveries>(records, keyOf(callId), { change: (current = empty) => next(current), empty, index })
}

export async function undelivered(records: Records, record: CallRecord): Promise<UndeliveredEvent[]> {
  if (!record.events) return []
  const deliveries = (await records.read<Deliveries>(keyOf(record.id)))?.value ?? none(record.id)
  const stuck = unclearedStuck(deliveries).map(
    ({ id, at, reason }): ApprovalEvent => ({ id, type: 'stuck', at, approval: toApproval(record), reason }),
  )
  const events = eventsOf(record).filter(({ id }) => !deliveries.cleared.includes(id))
  for (const event of stuck) events.splice(events.findLastIndex(({ at }) => at <= event.at) + 1, 0, event)
  return events.map((event) => ({
    event,
    deliveredTo: deliveries.marks.filter(([id]) => id === event.id).map(([, recipient]) => recipient),
  }))
}

export function markDelivered(records: Records, callId: string, id: string, recipient: string): Promise<void> {
  return change(records, callId, (current) =>
    current.marks.some(([event, to]) => event === id && to === recipient)
      ? current
      : { ...current, marks: [...current.marks, [id, recipient]] },
  )
}

export function noteStuck(records: Records, record: CallRecord, reason: string, at: number): Promise<void> {
  const report = { approvalId: approvalId(record), reason, at, place: placeOf(record) }
  return change(records, record.id, (current) => {
    const { stuck } = current
    if (stuck.some((earlier) => earlier.approvalId === report.approvalId && earlier.reason === reason)) return current
    return { ...current, stuck: [...stuck, { ...report, id: eventId(record.id, `stuck${stuck.length + 1}`) }] }
  })
}

/** For a call that has been erased. */
export function dropStuck(records: Records, callId: string): Promise<void> {
  return change(records, callId, (current) => (current.stuck.length > 0 ? { ...current, stuck: [] } : current))
}

/** Drops the events that all `recipients` have had, and counts the others. */
export function clearDelivered(ledger: Ledger, callId: string, recipients: readonly string[]): Promise<number> {
  const { records } = ledger
  return retryOnConflict<number>(async () => {
    const held = await ledger.load(callId)
    const record = held?.value
    if (!record || record.pruned || !record.events) return 0
    const all = await undelivered(records, record)
    const done = all.filter(({ deliveredTo }) => recipients.every((to) => deliveredTo.includes(to)))
    const isRunning = record.status === 'running'
    const toNote = done.filter(({ event }) => isRunning || event.type === 'stuck').map(({ event }) => event.id)
    if (toNote.length > 0) {
      await change(records, callId, (now) => ({ ...now, cleared: [...new Set([...now.cleared, ...toNote])] }))
    }
    const left = all.filter((each) => !done.includes(each)).map(({ event }) => event.id)
    const kept = record.events.undelivered.filter(({ number }) => left.includes(eventId(callId, number)))
    if (isRunning || kept.length === record.events.undelivered.length) return left.length
    const write = await ledger.write({ ...record, events: { ...record.events, undelivered: kept } }, held)
    return write.is === 'written' ? left.length : LOST_RACE
  })
}
