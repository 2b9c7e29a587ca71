// Changes to a record that many runs share. Within a process they wait in line and go out as one write, so that only
// other processes can win a race against them.
import { Queue } from '../async.ts'
import type { Held, Records } from './records.ts'
import { LOST_RACE, retryOnConflict } from './retry.ts'

/** Waiting in line only saves conflicts, so nobody waits long behind a stalled write or a slow handler. */
const PATIENCE_MS = 2000
const MAX_MERGED = 64

export interface Update<T> {
  /**
   * Gives the new value, or the same one to leave it, or `undefined` if it made no use of the value. It is called again
   * whenever that turns out to be old.
   */
  readonly change: (current: T | undefined) => T | undefined | Promise<T | undefined>
  /** What the caller last saw, which spares a read if it still holds. Without this the record is read first. */
  readonly known?: { readonly held: Held<T> | undefined }
  readonly index?: (value: T) => string[]
  /** A value that is as good as no record, and is not worth writing in place of none. */
  readonly empty?: T
}

interface Job<T> extends Update<T> {
  resolve(held: Held<T> | undefined): void
  reject(error: unknown): void
}

interface Line<T> {
  readonly queue: Queue
  readonly jobs: Job<T>[]
  /** What the last batch left. */
  known?: Update<T>['known']
}

const lines = new WeakMap<Records, Map<string, Line<never>>>()

/** Resolves to the record once the change is in the store, or has been checked against it. */
export function update<T>(records: Records, key: string, request: Update<T>): Promise<Held<T> | undefined> {
  const byKey = lines.get(records) ?? new Map()
  lines.set(records, byKey)
  const line: Line<T> = byKey.get(key) ?? { queue: new Queue(PATIENCE_MS), jobs: [] }
  byKey.set(key, line)
  return new Promise((resolve, reject) => {
    line.jobs.push({ ...request, resolve, reject })
    line.queue
      .run((progressed) => writeBatch(records, key, line, progressed))
      .then(() => line.queue.idle && byKey.get(key) === line && byKey.delete(key))
  })
}

async function writeBatch<T>(records: Records, key: string, line: Line<T>, progressed: () => void): Promise<void> {
  const jobs = new Set(line.jobs.splice(0, MAX_MERGED))
  const [first] = jobs
  if (!first) return
  try {
    let confirmed = [...jobs].some((job) => !job.known)
    let held = confirmed ? await records.read<T>(key) : (line.known ?? first.known)?.held
    await retryOnConflict(async () => {
      const { value, used } = await applyAll(jobs, held?.value, progressed)
      if (value !== undefined && value !== (held?.value ?? first.empty)) {
        const write = await records.write(key, value, held, first.index?.(value))
        held = write.held
        confirmed = true
        return write.is === 'written' ? undefined : LOST_RACE
      }
      if (confirmed || !used) return undefined
      const assumed = held
      held = await records.read<T>(key)
      confirmed = true
      return held?.version === assumed?.version ? undefined : LOST_RACE
    })
    if (confirmed) line.known = { held }
    for (const job of jobs) job.resolve(held)
  } catch (error) {
    for (const job of jobs) job.reject(error)
  }
}

/** A change that throws fails alone, and leaves `jobs`. */
async function applyAll<T>(jobs: Set<Job<T>>, start: T | undefined, progressed: () => void) {
  let value = start
  let used = false
  for (const job of jobs) {
    try {
      const changed = await job.change(value)
      used ||= changed !== undefined
      value = changed ?? value
    } catch (error) {
      jobs.delete(job)
      job.reject(error)
    }
    progressed()
  }
  return { value, used }
}
