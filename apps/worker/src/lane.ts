// Runs one kind of job: one notifier's, one tool's or the resumes'. Lanes share no slots, so none can hold up another.
import { setImmediate as nextTurn } from 'node:timers/promises'
import type { Failures } from './failures.ts'
import type { Settings } from './options.ts'
import type { Job, Jobs, TakenJob } from './queue.ts'

const LONGEST_ASKED_DELAY_MS = 86_400_000

export interface LaneSetup {
  /** What failures call it. */
  readonly name: string
  readonly jobs: Jobs
  /** Fails by throwing. */
  readonly work: (job: TakenJob) => Promise<void>
  readonly settings: Settings
  readonly failures: Failures
  /** Once it is aborted, the lane takes no more jobs. */
  readonly stopping: AbortSignal
  readonly onSuccess: (job: Job) => void
}

function retryDelayMs(error: unknown, attempt: number, { retryMs, maxRetryMs }: Settings): number {
  const asked = (error as { retryAfterMs?: unknown } | undefined)?.retryAfterMs
  if (typeof asked === 'number' && asked >= 0) return Math.min(Math.max(asked, retryMs), LONGEST_ASKED_DELAY_MS)
  // Jitter keeps the jobs that failed together from coming back together.
  return Math.ceil(Math.min(retryMs * 2 ** (attempt - 1), maxRetryMs) * (1 - Math.random() / 4))
}

export class Lane {
  readonly #setup: LaneSetup
  readonly #running = { new: new Set<Promise<void>>(), failed: new Set<Promise<void>>() }
  #filling: Promise<void> | undefined
  #isWoken = false
  /** Asking for retries costs a query, so that waits for a poll or for a sign that there are some. */
  #retriesMayBeDue = true

  constructor(setup: LaneSetup) {
    this.#setup = setup
  }

  get isBusy(): boolean {
    return this.#pending().length > 0
  }

  async offer(jobs: readonly Job[]): Promise<void> {
    if (jobs.length === 0) return
    await this.#setup.jobs.offer(jobs)
    this.#fillSoon()
  }

  /** Starts the jobs that are due, as far as there are free slots. */
  wake(): void {
    this.#retriesMayBeDue = true
    this.#fillSoon()
  }

  async idle(): Promise<void> {
    while (this.isBusy) await Promise.all(this.#pending())
  }

  #pending(): Promise<void>[] {
    return [...this.#running.new, ...this.#running.failed, ...(this.#filling ? [this.#filling] : [])]
  }

  #fillSoon(): void {
    this.#isWoken = true
    this.#filling ??= this.#fill()
  }

  async #fill(): Promise<void> {
    const { name, settings, failures } = this.#setup
    const { concurrency } = settings
    while (this.#isWoken) {
      // SQLite answers at once, so without this a backlog would keep timers, sockets and signals waiting.
      await nextTurn()
      this.#isWoken = false
      try {
        // Jobs that keep failing or hanging get half of the slots at most, which leaves room for the other calls.
        if (this.#retriesMayBeDue) await this.#take('failed', Math.ceil(concurrency / 2) - this.#running.failed.size)
        await this.#take('new', concurrency)
      } catch (error) {
        failures.add({ task: name, doing: 'could not take a job' }, error)
      }
    }
    this.#filling = undefined
  }

  async #take(which: 'new' | 'failed', most: number): Promise<void> {
    const { jobs, settings, stopping } = this.#setup
    const limit = Math.min(most, settings.concurrency - this.#running.new.size - this.#running.failed.size)
    if (limit <= 0 || stopping.aborted) return
    if (which === 'failed') this.#retriesMayBeDue = false
    for (const job of await jobs.take(which, limit)) {
      const running: Promise<void> = this.#run(job).finally(() => {
        this.#running[which].delete(running)
        if (which === 'failed') this.#retriesMayBeDue = true
        this.#fillSoon()
      })
      this.#running[which].add(running)
    }
  }

  async #run(job: TakenJob): Promise<void> {
    const { name, work, settings, failures, onSuccess } = this.#setup
    const about = { task: name, callId: job.callId, attempt: job.attempt }
    const succeed = (): Promise<void> => {
      onSuccess(job)
      return job.finish()
    }
    const fail = (error: unknown): Promise<void> => {
      const retryInMs = retryDelayMs(error, job.attempt, settings)
      failures.add({ ...about, doing: 'failed', retryInMs }, error)
      return job.retry(retryInMs)
    }
    await work(job)
      .then(succeed, fail)
      .catch((error) => failures.add({ ...about, doing: 'could not give its job back' }, error))
  }
}
