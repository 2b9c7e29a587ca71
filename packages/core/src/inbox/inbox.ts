// A gate as approvers and auditors see it.
import { ReinsError } from '../api/errors.ts'
import type { CallReport, Inbox, Viewer } from '../api/inbox.ts'
import { isNameList } from '../evaluation/terms.ts'
import { isRequester, maySee } from '../ledger/audience.ts'
import { waitingIndex } from '../ledger/call-index.ts'
import { type CallRecord, callKey, endedUnrun, isAsking, isWaiting } from '../ledger/call-record.ts'
import type { Ledger } from '../ledger/ledger.ts'
import { isHistory, listPage } from '../ledger/listing.ts'
import { ownerIndex } from '../ledger/owner.ts'
import { fits, rulesOf, wouldCount } from '../ledger/rules.ts'
import { toApproval } from '../ledger/to-approval.ts'
import { editRefusal } from '../ledger/transitions.ts'
import { outcomeOf, timelineOf } from './timeline.ts'

const MAX_SESSION_RECORDS = 1000
/** Of an id's 32. */
const HIDDEN_DIGITS = 24

const NO_SCHEMA_CHECK =
  'This call cannot be edited: its tool has no schema check to validate an edit. Approve or reject it as it is.'

function checkViewer(viewer: Viewer | undefined): void {
  if (viewer === undefined) return
  if (!isNameList([viewer?.by]) || !isNameList(viewer.roles ?? [])) {
    throw new ReinsError('invalid_input', "A viewer is { by, roles }: a name, and a list such as ['finance'].")
  }
  // The text "false", as from a header, would otherwise show every call.
  if (viewer.auditor !== undefined && typeof viewer.auditor !== 'boolean') {
    throw new ReinsError('invalid_input', "A viewer's `auditor` must be true or false.")
  }
}

function standingOf(
  record: CallRecord,
  viewer: Viewer | undefined,
  at: number,
): Pick<CallReport, 'may' | 'needsViewer'> {
  const { questions = [], votes } = record.rounds.at(-1) ?? {}
  const isOpen = isAsking(record)
  if (!viewer || !votes) {
    // Another question may have a rule, which keeps the call from an auditor in all but reading.
    const answer = isOpen && maySee(record, viewer && { ...viewer, auditor: false }, at)
    return { may: { answer, withdraw: false }, needsViewer: answer }
  }
  const rules = rulesOf(record, questions)
  const answer = isOpen && rules.some((rule) => fits(rule, { ...viewer, at }))
  const withdraw = !answer && isWaiting(record) && isRequester(record, viewer)
  return { may: { answer, withdraw }, needsViewer: isOpen && wouldCount(rules, votes, { ...viewer, at }) }
}

function reportOf(record: CallRecord, viewer: Viewer | undefined, now: number): CallReport {
  const { result, inputSchema, lacksSchemaCheck } = record
  const whyNoEdit = editRefusal(record) ?? (lacksSchemaCheck && NO_SCHEMA_CHECK)
  return {
    approval: toApproval(record, now),
    outcome: outcomeOf(record),
    timeline: timelineOf(record, now),
    result: result && { status: result.status, content: result.content },
    inputSchema,
    whyNoEdit: isAsking(record) ? whyNoEdit : undefined,
    ...standingOf(record, viewer, now),
  }
}

/** A page may end on a call that the viewer may not see, so its cursor keeps only the start of that call's id. `z` sorts after the rest. */
const withoutId = (next: string | undefined): string | undefined => next && `${next.slice(0, -HIDDEN_DIGITS)}z`

/** A call that was refused unasked may repeat, with no rule of its own, the arguments of one that has a rule. */
const isShown = (record: CallRecord): boolean => !record.joined && (isHistory(record) || !endedUnrun(record))

/** A call that has only passed a review is recorded too, if another of its turn pauses. */
const hasAskedOrRun = (record: CallRecord): boolean =>
  isHistory(record) || !isWaiting(record) || record.idempotencyKey !== undefined

/** The ids of the calls inside which this one's agent runs. */
function callsAround(call: CallRecord, all: readonly CallRecord[]): Set<string> {
  const ids = new Set<string>()
  const parents = new Map(all.map(({ id, parent }) => [id, parent]))
  for (let id = call.parent; id !== undefined && !ids.has(id); id = parents.get(id)) ids.add(id)
  return ids
}

async function sessionRecords(ledger: Ledger, sessionId: string): Promise<{ all: CallRecord[]; partial: boolean }> {
  const found = new Map<string, CallRecord>()
  // Release 1 listed a call under its session only while it waited.
  for (const prefix of [ownerIndex(sessionId), waitingIndex(sessionId)]) {
    for await (const held of ledger.records.scanKind<CallRecord>(prefix, callKey(''))) {
      if (found.has(held.value.id)) continue
      if (found.size === MAX_SESSION_RECORDS) return { all: [...found.values()], partial: true }
      const record = (await ledger.current(held))?.value
      if (record && !record.pruned && record.sessionId === sessionId) found.set(record.id, record)
    }
  }
  return { all: [...found.values()], partial: false }
}

export function inboxOf(ledger: Ledger): Inbox {
  const { now } = ledger.settings

  async function find(id: string, viewer: Viewer | undefined): Promise<CallRecord | undefined> {
    checkViewer(viewer)
    const record = (await ledger.find(id))?.value
    const isOpenToAll = !viewer || viewer.auditor
    return record && (isOpenToAll || (isShown(record) && maySee(record, viewer, now()))) ? record : undefined
  }

  function reportsOf(records: readonly CallRecord[], viewer: Viewer | undefined): CallReport[] {
    const at = now()
    return records.filter((record) => maySee(record, viewer, at)).map((record) => reportOf(record, viewer, at))
  }

  return {
    async get(id, viewer) {
      const record = await find(id, viewer)
      return record && reportOf(record, viewer, now())
    },

    async list({ mine, ...query }, viewer) {
      checkViewer(viewer)
      const queue = viewer && (mine || !viewer.auditor) ? { viewer, withOwnRequests: !mine } : undefined
      const { records, next } = await listPage(ledger, query, queue)
      const calls = reportsOf(records, viewer).filter(({ needsViewer }) => needsViewer || !mine)
      return { calls, next: withoutId(next) }
    },

    async before(id, viewer) {
      const call = await find(id, viewer)
      if (!call) return { calls: [], partial: false }
      const { all, partial } = await sessionRecords(ledger, call.sessionId)
      const around = callsAround(call, all)
      const earlier = all
        .filter(({ id, order }) => order < call.order && !around.has(id))
        .filter((record) => isShown(record) && hasAskedOrRun(record))
        .sort((a, b) => (a.order < b.order ? -1 : 1))
      return { calls: reportsOf(earlier, viewer), partial }
    },
  }
}
