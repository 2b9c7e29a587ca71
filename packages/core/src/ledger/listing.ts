// Reads the calls with one status, a page at a time.
import { ReinsError } from '../api/errors.ts'
import type { ApprovalQuery, Viewer } from '../api/inbox.ts'
import { audiencesOfViewer } from './audience.ts'
import { PENDING_UNDER_RULE, placeOf, queueIndex, queuePlaces } from './call-index.ts'
import { type CallRecord, isAsking, sortable } from './call-record.ts'
import type { Ledger } from './ledger.ts'
import type { Held } from './records.ts'

export interface Page {
  readonly records: CallRecord[]
  readonly next?: string
}

/** Whose pending calls to read. The page may also hold some that they may not see. */
export interface ViewerQueue {
  readonly viewer: Viewer
  readonly withOwnRequests: boolean
}

/** A call that is recorded only since a sibling paused, or its host runs it, is nobody's history unless it went amiss. */
export const isHistory = ({ rounds, once, reconciled, swapped, unclaimed }: CallRecord): boolean =>
  rounds.length > 0 || Boolean(once || reconciled || swapped || unclaimed)

function isListed(record: CallRecord, status: ApprovalQuery['status']): boolean {
  if (status === 'pending') return isAsking(record)
  return status === 'ended' ? isHistory(record) : record.status === status
}

function checkQuery(status: string, after: string | undefined, limit: number): void {
  const refuse = (message: string): never => {
    throw new ReinsError('invalid_input', message)
  }
  if (!['pending', 'answered', 'running', 'ended'].includes(status))
    refuse('status must be pending, answered, running or ended.')
  if (!Number.isInteger(limit) || limit < 1 || limit > 1000) refuse('limit must be a whole number from 1 to 1,000.')
  if (after !== undefined && !RegExp(`^${status}/[a-z0-9/-]{1,190}$`).test(after))
    refuse('`after` must be the `next` of an earlier page.')
}

/** The first records of several indexes together, by what follows the prefix in their entries. */
async function merged(ledger: Ledger, prefixes: readonly string[], after: string | undefined, limit: number) {
  const byPlace = new Map<string, Held<CallRecord>>()
  // Every place begins with a digit, so this leaves out the calls under a rule that `pending/` has before them.
  const from = after !== undefined && after > '0' ? after : '0'
  const read = async (prefix: string): Promise<void> => {
    for (const held of await ledger.records.page<CallRecord>(prefix, prefix + from, limit)) {
      byPlace.set(held.entry.slice(prefix.length), held)
    }
  }
  await Promise.all(prefixes.map(read))
  return [...byPlace].sort(([a], [b]) => (a < b ? -1 : 1))
}

export async function listPage(ledger: Ledger, query: ApprovalQuery, queue?: ViewerQueue): Promise<Page> {
  const { status, after, limit = 100 } = query
  checkQuery(status, after, limit)
  const audiences = queue && status === 'pending' ? audiencesOfViewer(queue.viewer, queue.withOwnRequests) : undefined
  const others = status === 'pending' ? (audiences?.map(queueIndex) ?? [PENDING_UNDER_RULE]) : []
  const found = await merged(ledger, [`${status}/`, ...others], after?.slice(status.length + 1), limit)
  const isEscalation = (place: string, record: CallRecord): boolean => !!audiences && place !== placeOf(record)
  const future = sortable(ledger.settings.now() + 1)
  const page = found.filter(([place, { value }]) => !isEscalation(place, value) || place < future).slice(0, limit)

  const records: CallRecord[] = []
  for (const [place, held] of page) {
    const cameEarlier = ({ name, place: other }: { name: string; place: string }): boolean =>
      other < place && audiences?.includes(name) === true
    if (isEscalation(place, held.value) && queuePlaces(held.value).some(cameEarlier)) continue
    const record = (await ledger.current(held))?.value
    if (record && !record.pruned && isListed(record, status)) records.push(record)
  }
  return page.length < limit ? { records } : { records, next: `${status}/${page.at(-1)?.[0]}` }
}

export async function* allPending(ledger: Ledger): AsyncGenerator<CallRecord> {
  let after: string | undefined
  do {
    const { records, next } = await listPage(ledger, { status: 'pending', after, limit: 200 })
    yield* records
    after = next
  } while (after !== undefined)
}
