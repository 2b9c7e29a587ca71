// Turns the outbox's events into jobs, and clears those that everyone has had.
import { setImmediate as nextTurn } from 'node:timers/promises'
import type { OutboxEntry } from '@reins/core'
import { nextDelivery } from './deliver.ts'
import type { Failures } from './failures.ts'
import type { Lane } from './lane.ts'
import type { Settings } from './options.ts'
import { RESUMED, type Recipient } from './recipients.ts'
import { isTooEarly, nextResume, unmarkedInterim } from './resume.ts'

/** A call whose stamp stands still is read again about this often, in case the queue has lost its job. */
const RECHECK_MS = 60_000
const RECHECK_AFTER_FAILURE_MS = 3000
const READS_AT_ONCE = 8

export class Dispatcher {
  readonly notifiers = new Map<Recipient, Lane>()
  resumes: Lane | undefined
  /** Calls whose resume has to wait. No stamp tells when it may start, so each poll reads them. */
  readonly tooEarly = new Set<string>()
  readonly #settings: Settings
  readonly #failures: Failures
  /** By call and stamp. */
  #recheckAt = new Map<string, number>()

  constructor(settings: Settings, failures: Failures) {
    this.#settings = settings
    this.#failures = failures
  }

  /** Reads the calls that have changed, or with `everything` all of them. */
  async scan({ everything, signal }: { everything: boolean; signal: AbortSignal }): Promise<void> {
    const { gate, now } = this.#settings
    const listed = new Map<string, number>()
    const reads: Promise<unknown>[] = []
    try {
      for await (const { id, stamp } of gate.outbox.calls()) {
        if (signal.aborted) return
        const key = `${id} ${stamp}`
        const recheckAt = this.#recheckAt.get(key) ?? Number.NEGATIVE_INFINITY
        if (everything || recheckAt <= now() || this.tooEarly.has(id)) {
          reads.push(this.#check(id).then((waitMs) => listed.set(key, now() + waitMs)))
        } else listed.set(key, recheckAt)
        if (reads.length === READS_AT_ONCE) await Promise.all([...reads.splice(0), nextTurn()])
      }
    } finally {
      await Promise.all(reads)
    }
    this.#recheckAt = listed
  }

  /** Offers each recipient its next event of one call. Every job ends with this, so the next needs no poll. */
  async advance(callId: string): Promise<void> {
    const { outbox } = this.#settings.gate
    const entry = await outbox.read(callId)
    if (entry && this.resumes && isTooEarly(entry)) this.tooEarly.add(callId)
    else this.tooEarly.delete(callId)
    if (!entry) return
    for (const [recipient, lane] of this.notifiers) await lane.offer(nextDelivery(callId, entry, recipient))
    const resumes = entry.approval.background ? undefined : this.resumes
    const interim = resumes ? unmarkedInterim(entry) : []
    await resumes?.offer(nextResume(callId, entry))
    for (const { event } of interim) await outbox.markDelivered(event.id, RESUMED)
    const marks = [...this.#settings.recipients.map(({ mark }) => mark), ...(resumes ? [RESUMED] : [])]
    if (interim.length > 0 || canClear(entry, marks)) await outbox.clear(callId, marks)
  }

  /** Gives how long the call can be left alone. One that cannot be read must not hide those after it. */
  async #check(callId: string): Promise<number> {
    try {
      await this.advance(callId)
      return RECHECK_MS * (0.5 + Math.random())
    } catch (error) {
      this.#failures.add({ task: 'poll', doing: 'failed', callId }, error)
      return RECHECK_AFTER_FAILURE_MS
    }
  }
}

/** With no events left, the record may still hold those that were delivered while the call ran. */
const canClear = ({ events }: OutboxEntry, marks: readonly string[]): boolean =>
  events.length === 0 || events.some(({ deliveredTo }) => marks.every((mark) => deliveredTo.includes(mark)))
