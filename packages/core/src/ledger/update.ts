// Changes to a record that many runs share. Within a process they wait in line and go out as one write, so that only
// other processes can win a race against them.
import { Queue } from '../async.ts'
import type { Held, Records } from './records.ts'
import { LOST_RACE, retryOnConflict } from './retry.ts'

/** Waiting in line only saves conflicts, so nobody waits long behind a store operation that has stalled. */
export const PATIENCE_MS = 2000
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
  /** `change` will probably make no use of the value, so nobody need wait long for it either. */
  readonly mayBeOvertaken?: boolean
}

interface Job<T> extends Update<T> {
  readonly records: Records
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
  const byKey = lines.get(records.base) ?? new Map()
  lines.set(records.base, byKey)
  const line: Line<T> = byKey.get(key) ?? { queue: new Queue(), jobs: [] }
  byKey.set(key, line)
  return new Promise((resolve, reject) => {
    line.jobs.push({ ...request, records, resolve, reject })
    line.queue
      .run((letNextStart) => writeBatch(key, line, patiently(letNextStart)))
      .then(() => line.queue.idle && byKey.get(key) === line && byKey.delete(key))
  })
}

/** Waits for work, and lets the next batch start if it takes too long. */
type Wait = <T>(work: T | Promise<T>) => Promise<T>

export function patiently(letNextStart: () => void): Wait {
  return async (work) => {
    const timer = setTimeout(letNextStart, PATIENCE_MS)
    try {
      return await work
    } finally {
      clearTimeout(timer)
    }
  }
}

async function writeBatch<T>(key: string, line: Line<T>, wait: Wait): Promise<void> {
  const jobs = new Set(line.jobs.splice(0, MAX_MERGED))
  const [first] = jobs
  if (!first) return
  const { records } = first
  try {
    let confirmed = [...jobs].some((job) => !job.known)
    let held = confirmed ? await wait(records.read<T>(key)) : (line.known ?? first.known)?.held
    await retryOnConflict(async () => {
      const { value, used } = await applyAll(jobs, held?.value, wait)
      if (value !== undefined && value !== (held?.value ?? first.empty)) {
        const write = await wait(records.write(key, value, held, first.index?.(value)))
        held = write.held
        confirmed = true
        return write.is === 'written' ? undefined : LOST_RACE
      }
      if (confirmed || !used) return undefined
      const assumed = held
      held = await wait(records.read<T>(key))
      confirmed = true
      return held?.version === assumed?.version ? undefined : LOST_RACE
    })
    if (confirmed) line.known = { held }
    // A host's session mirrors only the records that pass through its own carrier.
    for (const job of jobs) if (job.records !== records) await job.records.read(key)
    for (const job of jobs) job.resolve(held)
  } catch (error) {
    for (const job of jobs) job.reject(error)
  }
}

/** A change that throws fails alone, and leaves `jobs`. */
async function applyAll<T>(jobs: Set<Job<T>>, start: T | undefined, wait: Wait) {
  let value = start
  let used = false
  for (const job of jobs) {
    try {
      const changed = await (job.mayBeOvertaken ? wait(job.change(value)) : job.change(value))
      used ||= changed !== undefined
      value = changed ?? value
    } catch (error) {
      jobs.delete(job)
      job.reject(error)
    }
  }
  return { value, used }
}
