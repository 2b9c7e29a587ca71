// Where jobs wait. A job only names work that the ledger describes, so one that is lost is simply offered again.

export interface Job {
  /** While a job is in a lane, offering another with its id does nothing. */
  readonly id: string
  /** A lane's jobs with one key never run at the same time. */
  readonly key: string
  /** Any approval id of the call. */
  readonly callId: string
}

export interface TakenJob extends Job {
  /** Counts from 1. */
  readonly attempt: number
  /** Aborted if another worker may have been given the job. */
  readonly signal: AbortSignal
  finish(): Promise<void>
  retry(afterMs: number): Promise<void>
}

/** One lane's jobs. */
export interface Jobs {
  offer(jobs: readonly Job[]): Promise<void>
  /** Those that are `new`, or those that have `failed` and waited long enough. */
  take(which: 'new' | 'failed', limit: number): Promise<TakenJob[]>
}

export interface OpenQueue {
  lane(name: string): Promise<Jobs>
  close(): Promise<void>
}

/** Shares work among machines. `pgBossQueue` from `@reins/worker/pg-boss` makes one. */
export interface Queue {
  open(onError: (error: unknown) => void): Promise<OpenQueue>
}
