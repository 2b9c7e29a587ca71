import assert from 'node:assert/strict'
import { confirm, createGate } from '@reins/core'
import { openStore } from '@reins/stores'
import { startWorker, type WorkerOptions } from '@reins/worker'
import { pgBossQueue } from '@reins/worker/pg-boss'
import { PgBoss } from 'pg-boss'
import { available, startPostgres } from '../../services.ts'
import { beside, type Sample, throughput } from '../measure.ts'

const JOBS = 200
const IN_FLIGHT = 8

/** Jobs that do nothing are inserted, fetched and completed, as many at once as a worker has, and with no polling. */
function bareJobs(boss: PgBoss): Sample {
  return async () => {
    const start = performance.now()
    await boss.insert(
      'bare',
      Array.from({ length: JOBS }, () => ({ data: { callId: crypto.randomUUID() } })),
    )
    for (let left = JOBS; left > 0; ) {
      const jobs = await boss.fetch('bare', { batchSize: IN_FLIGHT })
      await Promise.all(jobs.map(({ id }) => boss.complete('bare', id)))
      left -= jobs.length
    }
    return (performance.now() - start) / JOBS
  }
}

/** Times `drain()` alone. Each call that waits is one event to deliver, and each that is approved one tool to run. */
async function compare(url: string, job: 'event' | 'call'): Promise<void> {
  const store = await openStore(url)
  const ask = { name: 'ask', beforeToolCall: () => confirm('Refund?', { background: true }) }
  const gate = createGate({ store, handlers: [ask] })
  let done = 0
  const work: Partial<WorkerOptions> =
    job === 'event'
      ? { notify: [async () => void done++] }
      : { tools: [{ name: 'refund', inputSchema: { type: 'object' }, run: () => done++ }] }
  const queue = pgBossQueue(url)
  const worker = await startWorker({ gate, queue, pollMs: Infinity, concurrency: IN_FLIGHT, ...work })

  async function addJob(): Promise<void> {
    const run = await gate.open({ sessionId: crypto.randomUUID(), invocationId: 'message-1' })
    const outcome = await run.execute({ name: 'refund', toolUseId: 'call-1', input: { amount: 250 } }, assert.fail)
    assert(outcome.kind === 'blocked' && outcome.approval)
    if (job === 'call') await gate.decide(outcome.approval.id, { response: true, by: 'approver' })
  }
  async function ours(): Promise<number> {
    await Promise.all(Array.from({ length: JOBS }, addJob))
    done = 0
    const start = performance.now()
    await worker.drain()
    assert.equal(done, JOBS)
    return (performance.now() - start) / JOBS
  }

  const boss = await new PgBoss({ connectionString: url, schedule: false }).start()
  await boss.createQueue('bare')
  const what = job === 'event' ? 'Events delivered' : 'Background calls run'
  throughput(`${what} by a worker on pg-boss, beside bare pg-boss jobs`, await beside(ours, bareJobs(boss), 15), 0.5)
  await Promise.all([boss.stop(), worker.stop()])
  await store.close()
}

if (available('postgres')) {
  const server = await startPostgres()
  try {
    for (const job of ['event', 'call'] as const) await compare(await server.database(), job)
  } finally {
    await server.stop()
  }
}
