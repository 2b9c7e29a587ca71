import type { Approval } from './api/approval.ts'
import { ReinsError } from './api/errors.ts'
import type { ApprovalQuery, Gate, GateOptions, Reconciliation } from './api/gate.ts'
import { copyJson } from './json.ts'
import { type CallRecord, endedIndex, isAsking, sessionIndex, toApproval } from './ledger/call-record.ts'
import { carried } from './ledger/carrier.ts'
import { checkAuthor, Ledger } from './ledger/ledger.ts'
import { type Held, Records } from './ledger/records.ts'
import * as step from './ledger/transitions.ts'
import { listTrust, revokeTrust } from './ledger/trust.ts'
import { MemoryStore } from './memory-store.ts'
import { Agent } from './run/agent.ts'
import { Invocation } from './run/invocation.ts'
import { AgentRun } from './run/run.ts'
import { readSettings } from './settings.ts'

function need(holds: boolean, message: string): void {
  if (!holds) throw new ReinsError('invalid_input', message)
}

export function createGate(options: GateOptions): Gate {
  const settings = readSettings(options)
  const { now } = settings
  const memory = options.store ? undefined : new MemoryStore()
  const store = options.store ?? (memory as MemoryStore)
  const records = new Records(store)
  const ledger = new Ledger(records, now)

  async function stillAsking(held: Held<CallRecord>): Promise<Approval[]> {
    const record = (await ledger.current(held))?.value
    return record && !record.pruned && isAsking(record) ? [toApproval(record)] : []
  }

  async function list({ status, after, limit = 100 }: ApprovalQuery): ReturnType<Gate['list']> {
    need(
      ['pending', 'answered', 'running', 'ended'].includes(status),
      'status must be pending, answered, running or ended.',
    )
    need(Number.isInteger(limit) && limit >= 1 && limit <= 1000, 'limit must be a whole number from 1 to 1,000.')
    need(
      after === undefined || RegExp(`^${status}/[a-z0-9/-]{1,190}$`).test(after),
      '`after` must be the `next` of an earlier page.',
    )
    const page = await records.page<CallRecord>(`${status}/`, after, limit)
    const approvals: Approval[] = []
    for (const held of page) {
      const { rounds, reconciled } = held.value
      if (status === 'pending') approvals.push(...(await stillAsking(held)))
      // A call that only ran beside a paused one is nobody's history, unless it was left in doubt.
      else if (status === 'running' || rounds.length > 0 || reconciled) approvals.push(toApproval(held.value))
    }
    return page.length < limit ? { approvals } : { approvals, next: page.at(-1)?.entry }
  }

  return {
    store,
    list,
    defines: (point) => settings.chains[point].length > 0,

    async open(request) {
      const own = memory && request?.carrier ? new Ledger(new Records(carried(memory, request.carrier)), now) : ledger
      const invocation = new Invocation(settings, own, request)
      await invocation.load()
      return new AgentRun(new Agent(invocation, request))
    },

    async get(id) {
      const found = await ledger.find(id)
      return found && toApproval(found.value)
    },

    async *pending({ sessionId } = {}) {
      for await (const held of records.scan<CallRecord>(
        sessionId === undefined ? 'pending/' : sessionIndex(sessionId),
      )) {
        if (sessionId === undefined || held.value.sessionId === sessionId) yield* await stillAsking(held)
      }
    },

    decide: async (id, answer) => toApproval(await ledger.decide(id, answer)),

    async wait(id, { signal, pollMs = 500 } = {}) {
      need(pollMs > 0, 'pollMs must be a positive number.')
      return toApproval(await ledger.wait(id, signal, pollMs))
    },

    async cancel(id, { reason = 'it was cancelled.' } = {}) {
      const record = await ledger.change(id, (current) => step.cancel(current, String(reason), now()))
      if (record.status === 'running' || record.status === 'done') {
        throw new ReinsError('wrong_status', `The call is ${record.status}, so it is too late to cancel it.`)
      }
      await ledger.cancelChildren(record)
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
      let pruned = 0
      for await (const { value, version } of records.scan<CallRecord>(
        'ended/',
        endedIndex(now() - request.olderThanMs),
      )) {
        if (await ledger.save({ id: value.id, status: value.status, pruned: true }, version)) pruned++
      }
      return pruned
    },

    trusted: ({ sessionId } = {}) => listTrust(records, sessionId, now()),
    revokeTrust: (id) => revokeTrust(records, id, now()),
  }
}
