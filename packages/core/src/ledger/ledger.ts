// Finds call records and moves them through their steps, one compare-and-swap each.
import { ReinsError } from '../api/errors.ts'
import { ignore, sleep } from '../async.ts'
import type { Settings } from '../settings.ts'
import { indexOf, waitingIndex } from './call-index.ts'
import {
  type CallRecord,
  callKey,
  endedUnrun,
  hasEnded,
  hasRound,
  isAsking,
  isWaiting,
  parseApprovalId,
  type Tombstone,
} from './call-record.ts'
import { escalateIfDue, withEvents } from './events.ts'
import type { Format, Held, Records, Write } from './records.ts'
import { LOST_RACE, retryOnConflict } from './retry.ts'
import { termsOf } from './rules.ts'
import * as step from './transitions.ts'

/** A record, and which of its rounds an approval id names. */
type Found = Held<CallRecord> & { readonly round: number }

const SUPERSEDED = 'the user sent a new message.'
const PARENT_ENDED = 'its parent call has ended.'

/** Release 1 ignores fields that it does not know. It would let anyone approve such a call, and lose its events. */
function formatOf(record: CallRecord | Tombstone): Format {
  if (record.pruned) return 1
  const terms = termsOf([...record.rounds.flatMap(({ questions }) => questions), ...record.queued])
  return record.events || terms.some(({ approvers, escalate }) => approvers ?? escalate) ? 2 : 1
}

export class Ledger {
  readonly records: Records
  readonly settings: Settings

  constructor(records: Records, settings: Settings) {
    this.records = records
    this.settings = settings
  }

  /** Writes the record exactly as it is. A step goes through `save`. */
  write<T extends CallRecord | Tombstone>(record: T, replaced: Held<unknown> | undefined): Promise<Write<T>> {
    return this.records.write(callKey(record.id), record, replaced, indexOf(record), formatOf(record))
  }

  /** Writes a step, with its events. */
  async save<T extends CallRecord | Tombstone>(
    record: T,
    replaced: Held<CallRecord | Tombstone> | undefined,
  ): Promise<Write<T>> {
    const old = replaced?.value
    const before = old?.pruned ? undefined : old
    const noted = record.pruned ? record : (withEvents(before, record, this.settings.now()) as T)
    const write = await this.write(noted, replaced)
    if (write.is === 'written' && !record.pruned && record.risen && hasEnded(record)) {
      await this.cancelChildren(record.risen)
    }
    return write
  }

  async load(callId: string): Promise<Held<CallRecord | Tombstone> | undefined> {
    const held = await this.records.read<CallRecord | Tombstone>(callKey(callId))
    return held && this.current(held)
  }

  /**
   * A waiting call ends when its time runs out or its parent ends. That is written when it is first seen, so that it
   * needs no timer, outlasts any crash, and cannot be undone by a process with a slower clock. So is an escalation.
   */
  async current(held: Held<CallRecord | Tombstone>): Promise<Held<CallRecord | Tombstone> | undefined> {
    const record = held.value
    if (record.pruned || !isWaiting(record)) return held
    const now = this.settings.now()
    let next = step.expireIfDue(record, now, this.settings.answerTtlMs)
    if (next === record && (await this.#isOrphan(record))) next = step.cancel(record, PARENT_ENDED, now)
    if (next === record) next = escalateIfDue(record, now)
    if (next === record) return held
    const write = await this.save<CallRecord | Tombstone>(next, held)
    return write.held && this.current(write.held)
  }

  async #isOrphan(child: CallRecord): Promise<boolean> {
    const parent = child.parent === undefined ? undefined : (await this.load(child.parent))?.value
    if (!parent) return false
    if (parent.pruned || endedUnrun(parent)) return true
    // An agent that a tool has left at work behind it needs no resume to get an inline answer.
    return parent.status === 'done' && (parent.reconciled !== undefined || !child.rounds.at(-1)?.inline)
  }

  /** A failure is left to `current`, which ends such a call when it is next read. */
  async cancelChildren(approvalIds: readonly string[]): Promise<void> {
    for (const id of approvalIds) {
      await this.change(id, (child) => step.cancel(child, PARENT_ENDED, this.settings.now())).catch(ignore)
    }
  }

  async find(approvalId: string): Promise<Found | undefined> {
    const id = parseApprovalId(approvalId)
    const held = id && (await this.load(id.callId))
    if (!id || !held || held.value.pruned || !hasRound(held.value, id.round)) return undefined
    return { ...held, value: held.value, round: id.round }
  }

  async require(approvalId: string): Promise<Found> {
    const found = await this.find(approvalId)
    if (!found)
      throw new ReinsError('not_found', `No approval has the id ${JSON.stringify(String(approvalId).slice(0, 80))}.`)
    return found
  }

  /** Applies `change` until it wins. Giving back the same record writes nothing. */
  change(
    approvalId: string,
    change: (record: CallRecord, round: number) => CallRecord | Promise<CallRecord>,
  ): Promise<CallRecord> {
    return retryOnConflict(async () => {
      const found = await this.require(approvalId)
      const next = await change(found.value, found.round)
      if (next === found.value) return next
      return (await this.save(next, found)).is === 'written' ? next : LOST_RACE
    })
  }

  /** For a call that was listed, and may have been erased since. */
  changeIfThere(id: string, change: (record: CallRecord) => CallRecord): Promise<CallRecord | undefined> {
    return this.change(id, change).catch((error: unknown) => {
      if (error instanceof ReinsError && error.code === 'not_found') return undefined
      throw error
    })
  }

  /** The calls under an index prefix as they stand now, which may no longer be as they were listed. */
  async *scan(prefix: string): AsyncGenerator<CallRecord> {
    for await (const held of this.records.scanKind<CallRecord>(prefix, callKey(''))) {
      const record = (await this.current(held))?.value
      if (record && !record.pruned) yield record
    }
  }

  /** Notes that the agent has heard how a call ended. */
  async markTold(id: string): Promise<void> {
    await this.changeIfThere(id, (record) => (hasEnded(record) && !record.told ? { ...record, told: true } : record))
  }

  /** Cancels what the session's other invocations left paused. */
  async cancelSuperseded(sessionId: string, isSpared: (invocationId: string) => boolean): Promise<void> {
    for await (const { value } of this.records.scan<CallRecord>(waitingIndex(sessionId))) {
      if (value.sessionId !== sessionId || isSpared(value.invocationId)) continue
      if (value.background || value.insideBackground) continue
      await this.changeIfThere(value.id, (record) => step.cancel(record, SUPERSEDED, this.settings.now()))
    }
  }

  async wait(approvalId: string, signal: AbortSignal | undefined, pollMs: number): Promise<CallRecord> {
    let lastSeen: Found | undefined
    for (let delayMs = 10; ; delayMs *= 2) {
      if (signal?.aborted)
        throw new ReinsError('cancelled', 'The wait for an answer was aborted.', { cause: signal.reason })
      const looking = lastSeen ? this.#lookAgain(lastSeen) : this.require(approvalId)
      lastSeen = await this.records.watch.unlessStalled<Found>(looking, signal)
      const { value, round } = lastSeen
      if (!isAsking(value) || round < value.rounds.length - 1) return value
      const leftMs = (value.rounds[round]?.expiresAt ?? Number.POSITIVE_INFINITY) - this.settings.now()
      if (!signal?.aborted) await sleep(Math.max(1, Math.min(delayMs, pollMs, leftMs)), signal)
    }
  }

  /** If the call has been erased meanwhile, its marker still says how it ended. */
  async #lookAgain(seen: Found): Promise<Found> {
    const now = (await this.load(seen.value.id))?.value
    if (!now) return this.require(seen.value.id)
    return { ...seen, value: now.pruned ? { ...seen.value, status: now.status } : now }
  }
}
