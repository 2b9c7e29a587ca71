import { ReinsError } from './api/errors.ts'
import type { Gate, GateOptions, Reconciliation } from './api/gate.ts'
import { inboxOf } from './inbox/inbox.ts'
import { copyJson } from './json.ts'
import { checkAuthor, recordAnswer } from './ledger/answers.ts'
import { waitingIndex } from './ledger/call-index.ts'
import { isAsking } from './ledger/call-record.ts'
import { carried } from './ledger/carrier.ts'
import { forget } from './ledger/forget.ts'
import { Ledger } from './ledger/ledger.ts'
import { allPending, listPage } from './ledger/listing.ts'
import { prune } from './ledger/prune.ts'
import { Records } from './ledger/records.ts'
import { sessionStore } from './ledger/session-store.ts'
import { toApproval } from './ledger/to-approval.ts'
import * as step from './ledger/transitions.ts'
import { listTrust, revokeTrust } from './ledger/trust.ts'
import { MemoryStore } from './memory-store.ts'
import { outboxOf } from './outbox.ts'
import { recordedCalls } from './run/recorded.ts'
import { openRun } from './run/run.ts'
import { readSettings } from './settings.ts'

function need(holds: boolean, message: string): void {
  if (!holds) throw new ReinsError('invalid_input', message)
}

function needSession(method: string, sessionId: string): void {
  need(
    typeof sessionId === 'string' && sessionId !== '',
    `${method}() needs the session's id, as text that is not empty.`,
  )
}

export function createGate(options: GateOptions): Gate {
  const settings = readSettings(options)
  const { now, maxGuides, maxBlockedTurns, timeoutMs } = settings
  const memory = options.store ? undefined : new MemoryStore()
  const store = options.store ?? (memory as MemoryStore)
  const records = Records.of(store)
  const ledger = new Ledger(records, settings)

  return {
    store,
    outbox: outboxOf(ledger),
    inbox: inboxOf(ledger),
    defines: (point) => settings.chains[point].length > 0,
    handlersAt: (point) => settings.chains[point].map(({ name }) => name),
    limits: Object.freeze({ maxGuides, maxBlockedTurns, timeoutMs }),

    storeFor(sessionId, { signal } = {}) {
      needSession('storeFor', sessionId)
      return sessionStore(records, store, sessionId, signal)
    },

    async open(request) {
      const carrier = memory && request?.carrier && carried(memory, request.carrier)
      return openRun(carrier ? new Ledger(records.through(carrier), settings) : ledger, request)
    },

    async get(id) {
      const found = await ledger.find(id)
      return found && toApproval(found.value, now())
    },

    async list(query) {
      const { records: listed, next } = await listPage(ledger, query)
      const approvals = listed.map((record) => toApproval(record, now()))
      return next === undefined ? { approvals } : { approvals, next }
    },

    async *pending({ sessionId } = {}) {
      const waiting = sessionId === undefined ? allPending(ledger) : ledger.scan(waitingIndex(sessionId))
      for await (const record of waiting) {
        if (isAsking(record) && (sessionId === undefined || record.sessionId === sessionId))
          yield toApproval(record, now())
      }
    },

    async recorded(query) {
      needSession('recorded', query?.sessionId)
      return recordedCalls(ledger, query)
    },

    decide: async (id, answer) => toApproval(await recordAnswer(ledger, id, answer, true), now()),

    async wait(id, { signal, pollMs = 500 } = {}) {
      need(pollMs > 0, 'pollMs must be a positive number.')
      return toApproval(await ledger.wait(id, signal, pollMs))
    },

    async cancel(id, { reason = 'it was cancelled.' } = {}) {
      const record = await ledger.change(id, (current) => step.cancel(current, String(reason), now()))
      if (record.status === 'running' || record.status === 'done') {
        throw new ReinsError('wrong_status', `The call is ${record.status}, so it is too late to cancel it.`)
      }
      return toApproval(record)
    },

    async reconcile(id, finding) {
      need(typeof finding?.ran === 'boolean', 'Say whether the call ran: { by, ran: true } or { by, ran: false }.')
      checkAuthor(finding)
      const checked = copyJson<Reconciliation>(finding, 'A reconciliation')
      return toApproval(await ledger.change(id, (record) => step.reconcile(record, checked, now())))
    },

    async prune(request) {
      need(
        typeof request?.olderThanMs === 'number' && request.olderThanMs >= 0,
        'olderThanMs must be a number of at least 0.',
      )
      // Ignoring one of these would erase more than the caller meant to.
      const narrowing = ['sessionId', 'dryRun'].find((key) => Reflect.get(request, key))
      need(!narrowing, `prune() has no ${narrowing}: it erases in every session. For one session, use forget().`)
      return prune(ledger, request.olderThanMs)
    },

    async forget(sessionId) {
      needSession('forget', sessionId)
      return forget(ledger, sessionId)
    },

    trusted: ({ sessionId } = {}) => listTrust(records, sessionId, now()),
    revokeTrust: (id) => revokeTrust(records, id, now()),
  }
}
