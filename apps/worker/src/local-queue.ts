// The jobs of a worker that has no `queue`. They die with the process, and the next one finds the work in the ledger.
import type { Job, Jobs, OpenQueue, TakenJob } from './queue.ts'

interface Waiting {
  readonly job: Job
  readonly attempt: number
  readonly dueAt: number
}

function localJobs(now: () => number): Jobs {
  const ids = new Set<string>()
  const busyKeys = new Set<string>()
  const waiting = { new: new Set<Waiting>(), failed: new Set<Waiting>() }

  function start({ job, attempt }: Waiting): TakenJob {
    busyKeys.add(job.key)
    return {
      ...job,
      attempt,
      signal: new AbortController().signal,
      async finish() {
        busyKeys.delete(job.key)
        ids.delete(job.id)
      },
      async retry(afterMs) {
        busyKeys.delete(job.key)
        waiting.failed.add({ job, attempt: attempt + 1, dueAt: now() + afterMs })
      },
    }
  }

  return {
    async offer(jobs) {
      for (const job of jobs) {
        if (!ids.has(job.id)) waiting.new.add({ job, attempt: 1, dueAt: Number.NEGATIVE_INFINITY })
        ids.add(job.id)
      }
    },
    async take(which, limit) {
      const time = now()
      const taken: TakenJob[] = []
      for (const each of waiting[which]) {
        if (taken.length === limit) break
        if (each.dueAt > time || busyKeys.has(each.job.key)) continue
        waiting[which].delete(each)
        taken.push(start(each))
      }
      return taken
    },
  }
}

export const localQueue = (now: () => number): OpenQueue => ({
  lane: async () => localJobs(now),
  close: async () => {},
})
