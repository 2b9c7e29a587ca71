// Shares a worker's jobs among machines through pg-boss. Each lane is a `singleton` queue, which runs a key's jobs in turn.
import { createHash } from 'node:crypto'
import { ReinsError } from '@reins/core'
import { type Job as BossJob, type JobInsert, PgBoss } from 'pg-boss'
import { inBatches } from './batches.ts'
import { messageOf } from './failures.ts'
import type { Job, Jobs, Queue, TakenJob } from './queue.ts'

export interface PgBossQueueOptions {
  /** The PostgreSQL schema of pg-boss's tables. The default is `reins_queue`. Each store needs its own. */
  readonly schema?: string
}

/** The least that pg-boss allows. A job that misses its heartbeat for this long goes to another worker. */
const HEARTBEAT_SECONDS = 10
const TOUCH_MS = 2000
/** A worker gives a job up a little before the others may take it. */
const GIVE_UP_MS = HEARTBEAT_SECONDS * 1000 - 1000

const BOSS = {
  schedule: false,
  max: 5,
  // These look for the jobs of dead workers, by default only once a minute.
  superviseIntervalSeconds: 2,
  monitorIntervalSeconds: 2,
  maintenanceIntervalSeconds: 30,
}

const LANE = {
  policy: 'singleton',
  heartbeatSeconds: HEARTBEAT_SECONDS,
  expireInSeconds: 86_400,
  retryLimit: 2 ** 31 - 2,
  retryDelay: 1,
  // A job that someone has cancelled or failed keeps its id, and so its work, from being offered again until it is deleted.
  deleteAfterSeconds: 1,
}

/** Priorities, by which the two kinds are fetched apart. */
const PRIORITY = { new: 0, failed: -1 }

/** PostgreSQL reads 32 hex digits as a UUID. Session ids and notifier ids may hold anything, so they are hashed too. */
const hash = (text: string): string => createHash('sha256').update(text).digest('hex').slice(0, 32)

interface BossLane {
  readonly boss: PgBoss
  readonly remove: (jobs: readonly BossJob<Job>[]) => Promise<void>
  readonly onError: (error: unknown) => void
}

function hold(held: BossJob<Job>, { boss, remove, onError }: BossLane): TakenJob {
  const { name, id, data, retryCount } = held
  const lost = new AbortController()
  const giveUp = () => lost.abort(new Error('The queue has lost touch with this job, and another worker may have it.'))
  const deadline = setTimeout(giveUp, GIVE_UP_MS)
  const touch = async () => ((await boss.touch(name, held)).affected > 0 ? deadline.refresh() : giveUp())
  const heartbeat = setInterval(() => touch().catch(onError), TOUCH_MS)
  const letGo = (): void => {
    clearInterval(heartbeat)
    clearTimeout(deadline)
  }
  return {
    ...data,
    attempt: retryCount + 1,
    signal: lost.signal,
    async finish() {
      letGo()
      // A completed job would keep its id from being offered again.
      await remove([held])
    },
    async retry(afterMs) {
      letGo()
      const { affected } = await boss.fail(name, held)
      if (affected > 0)
        await boss.update(name, undefined, { id, startAfter: afterMs / 1000, priority: PRIORITY.failed })
    },
  }
}

/** pg-boss refuses a batch that has an id twice. Two workers that inserted in different orders could deadlock. */
function rowsFor(jobs: readonly Job[]): JobInsert<Job>[] {
  const distinct = [...new Map(jobs.map((job) => [job.id, job])).values()]
  return distinct
    .sort((a, b) => (a.id < b.id ? -1 : 1))
    .map(({ id, key, callId }) => {
      const singletonKey = hash(key)
      return { id: hash(id), singletonKey, data: { id, key: singletonKey, callId } }
    })
}

async function openLane(boss: PgBoss, lane: string, onError: (error: unknown) => void): Promise<Jobs> {
  const name = `reins-${lane.replace(/\W+/g, '-').slice(0, 30)}-${hash(lane).slice(0, 12)}`
  await boss.createQueue(name, LANE)
  const remove = inBatches<BossJob<Job>>((jobs) => boss.deleteJob(name, jobs))
  return {
    offer: inBatches((jobs) => boss.insert(name, rowsFor(jobs))),
    async take(which, batchSize) {
      const priority = PRIORITY[which]
      const jobs = await boss.fetch<Job>(name, { batchSize, minPriority: priority, maxPriority: priority })
      return jobs.map((job) => hold(job, { boss, remove, onError }))
    },
  }
}

/**
 * Connects when the worker starts, and makes its tables if they are missing. It opens up to five connections. A job
 * holds only ids, and a lost one is offered again within 90 s. Workers share deliveries and tools, but each lists all
 * calls with undelivered events at every poll.
 */
export function pgBossQueue(url: string, options: PgBossQueueOptions = {}): Queue {
  const refuse = (problem: string) => new ReinsError('invalid_config', `pgBossQueue() ${problem}`)
  const { schema = 'reins_queue', ...others } = options
  const [unknown] = Object.keys(others)
  if (typeof url !== 'string' || !/^postgres(ql)?:\/\//i.test(url)) throw refuse('needs a postgres:// URL.')
  if (unknown !== undefined) throw refuse(`has no option ${JSON.stringify(unknown)}. It takes schema.`)
  if (typeof schema !== 'string' || !/^[a-z_][a-z\d_]{0,49}$/.test(schema)) {
    throw refuse('needs schema to be up to 50 lower-case letters, digits and _, with no digit first.')
  }
  return {
    async open(onError) {
      const boss = new PgBoss({ ...BOSS, connectionString: url, schema })
      boss.on('error', onError)
      try {
        await boss.start()
      } catch (cause) {
        await boss.stop().catch(() => {})
        throw new ReinsError('store_failed', `The pg-boss queue could not start: ${messageOf(cause)}`, { cause })
      }
      return { lane: (name) => openLane(boss, name, onError), close: () => boss.stop() }
    },
  }
}
