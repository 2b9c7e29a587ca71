// A gate as a worker sees it.
import { ReinsError } from './api/errors.ts'
import type { Outbox, OutboxEntry } from './api/outbox.ts'
import { APPROVED, DUE, dueAt, hasNews, OUTBOX } from './ledger/call-index.ts'
import { type CallRecord, parseApprovalId } from './ledger/call-record.ts'
import {
  clearDelivered,
  type Deliveries,
  dropStuck,
  markDelivered,
  noteStuck,
  undelivered,
} from './ledger/deliveries.ts'
import { callOfEvent } from './ledger/events.ts'
import type { Ledger } from './ledger/ledger.ts'
import { toApproval } from './ledger/to-approval.ts'
import { runApproved } from './run/run-approved.ts'

async function* callsWithEvents(ledger: Ledger): ReturnType<Outbox['calls']> {
  const { records, settings } = ledger
  for await (const held of records.scan<CallRecord>(DUE)) {
    if (dueAt(held.value) > settings.now()) break
    await ledger.current(held)
  }
  for await (const { value } of records.scan<CallRecord | Deliveries>(OUTBOX)) {
    if (!('callId' in value)) {
      // Events that were delivered while the call ran can be dropped once it no longer does.
      yield { id: value.id, sessionId: value.sessionId, stamp: `${value.events?.count}-${value.status}` }
      continue
    }
    const call = (await ledger.find(value.callId))?.value
    if (call) yield { id: call.id, sessionId: call.sessionId, stamp: `stuck-${value.stuck.length}` }
    else await dropStuck(records, value.callId)
  }
}

async function resumeFor(ledger: Ledger, record: CallRecord): Promise<OutboxEntry['resume']> {
  const round = record.rounds.at(-1)
  const hasPausedAgent = round && !round.inline && !record.heldByHost && !record.background && !record.insideBackground
  if (!hasPausedAgent || !hasNews(record)) return undefined
  // Whoever answers through the host's own resume call is resuming the agent already.
  const isFromOutside = record.status === 'expired' || round.vouched
  if (!isFromOutside) return undefined
  for (let id = record.parent; id !== undefined; ) {
    const parent = (await ledger.find(id))?.value
    if (parent?.status === 'running') return 'later'
    if (parent?.status !== 'pending' && parent?.status !== 'answered') return undefined
    id = parent.parent
  }
  return 'now'
}

function needText(value: unknown, what: string): void {
  if (typeof value !== 'string' || !value)
    throw new ReinsError('invalid_input', `${what} must be text that is not empty.`)
}

export function outboxOf(ledger: Ledger): Outbox {
  const { records, settings } = ledger
  return {
    checkShared() {
      if (settings.reach === 'all-sessions') return
      const problem =
        settings.reach === 'one-session'
          ? "This gate's store holds one session alone"
          : "This gate has no `store`, so its records live in its process or in a host's session"
      const advice = 'Give it a store that the agents and the worker share, such as sqliteStore(path).'
      throw new ReinsError('invalid_config', `${problem}, and no worker can serve it. ${advice}`)
    },

    calls: () => callsWithEvents(ledger),

    async read(id) {
      const record = (await ledger.find(id))?.value
      if (!record) return undefined
      const [events, resume] = await Promise.all([undelivered(records, record), resumeFor(ledger, record)])
      return { approval: toApproval(record, settings.now()), events, ...(resume && { resume }) }
    },

    async markDelivered(eventId, recipient) {
      needText(recipient, 'A recipient')
      const callId = callOfEvent(eventId)
      if (!callId) throw new ReinsError('invalid_input', "markDelivered() needs an event's id.")
      await markDelivered(records, callId, eventId, recipient)
    },

    async clear(id, recipients) {
      const callId = parseApprovalId(id)?.callId
      return callId ? clearDelivered(ledger, callId, recipients) : 0
    },

    async reportStuck(id, reason) {
      needText(reason, 'The reason')
      const record = (await ledger.find(id))?.value
      if (record?.events) await noteStuck(records, record, reason, settings.now())
    },

    async *approved() {
      for await (const record of ledger.scan(APPROVED)) {
        if (record.background ? record.status === 'answered' : hasNews(record)) yield toApproval(record)
      }
    },

    run: (id, tools) => runApproved(ledger, id, tools),
  }
}
