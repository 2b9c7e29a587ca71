// Polls find work in the ledger and offer it as jobs, lanes run the jobs, and the ledger notes what has been done.
import { setTimeout as sleep } from 'node:timers/promises'
import { ReinsError } from '@reins/core'
import { doubtReporter, offerApproved } from './background.ts'
import { deliver } from './deliver.ts'
import { Dispatcher } from './dispatcher.ts'
import { Failures } from './failures.ts'
import { Lanes } from './lanes.ts'
import { localQueue } from './local-queue.ts'
import { readOptions, type Settings, type WorkerOptions } from './options.ts'
import { resumeAgent } from './resume.ts'
import { readStatus, type WorkerStatus } from './status.ts'

export interface Worker {
  /** Takes no more work, and resolves once the tools, resumes and deliveries that have started are over. */
  stop(): Promise<void>
  /** Reads every call that has undelivered events, so it is for a person or an occasional check. */
  status(): Promise<WorkerStatus>
  /**
   * Does everything that is due, and resolves when nothing more can be done at once. What has failed waits for its
   * retry, and goes to `onError`. It rejects if the ledger cannot be listed.
   */
  drain(): Promise<void>
}

const POLL_AFTER_FAILURE_MS = 3000

async function openEventLanes(lanes: Lanes, dispatcher: Dispatcher, settings: Settings): Promise<void> {
  const { recipients, resume } = settings
  for (const recipient of recipients) {
    const lane = await lanes.open(recipient.mark, `notifier ${recipient.name}`, async (job) => {
      await deliver(recipient, job, settings)
      await dispatcher.advance(job.callId)
    })
    dispatcher.notifiers.set(recipient, lane)
  }
  if (!resume) return
  dispatcher.resumes = await lanes.open('resume', 'resume', async (job) => {
    if ((await resumeAgent(resume, job, settings)) === 'later') dispatcher.tooEarly.add(job.callId)
    else await dispatcher.advance(job.callId)
  })
}

/** Delivers a gate's events, runs its approved background calls and resumes its paused agents, until it is stopped. */
export async function startWorker(options: WorkerOptions): Promise<Worker> {
  const settings = readOptions(options)
  const { pollMs, now } = settings
  const failures = new Failures(settings)
  const onQueueError = (error: unknown) => failures.add({ task: 'queue', doing: 'failed' }, error)
  const queue = (await settings.queue?.open(onQueueError)) ?? localQueue(now)
  const dispatcher = new Dispatcher(settings, failures)
  const stopping = new AbortController()
  const { signal } = stopping
  const lanes = new Lanes(queue, { settings, failures, stopping: signal })
  await openEventLanes(lanes, dispatcher, settings).catch(async (error) => {
    await queue.close()
    throw error
  })
  const reportDoubts = doubtReporter(settings)

  async function keepPolling(poll: () => unknown): Promise<void> {
    while (!signal.aborted) {
      let waitMs = pollMs
      try {
        await poll()
      } catch (error) {
        failures.add({ task: 'poll', doing: 'failed' }, error)
        waitMs = Math.max(pollMs, Math.min(pollMs * 3, POLL_AFTER_FAILURE_MS))
      }
      await sleep(waitMs, undefined, { signal }).catch(() => {})
    }
  }

  // Each has its own loop, so that a long outbox keeps no tool and no retry waiting.
  const polls = [
    () => dispatcher.scan({ everything: false, signal }),
    () => offerApproved(lanes, settings),
    reportDoubts,
    () => lanes.wake(),
    () => failures.save(),
  ]
  const loops = new Set(Number.isFinite(pollMs) ? polls.map(keepPolling) : [])

  async function findAllWork(): Promise<void> {
    await reportDoubts()
    await dispatcher.scan({ everything: true, signal })
    await offerApproved(lanes, settings)
  }

  async function drain(): Promise<void> {
    const seen = new Set<string>()
    // A job can succeed and leave its work waiting, as under a call that is in doubt. It must not go round for ever.
    for (let repeats = 0; repeats < 2 && !signal.aborted; ) {
      const failuresBefore = failures.count
      const done = await lanes.settle(findAllWork).finally(() => failures.save())
      // A failure may have added a `stuck` event.
      if (done.length === 0 && failures.count === failuresBefore) return
      repeats = done.every((job) => seen.has(job)) ? repeats + 1 : 0
      for (const job of done) seen.add(job)
    }
  }

  async function stop(): Promise<void> {
    stopping.abort()
    await Promise.allSettled(loops)
    await lanes.idle()
    await failures.save()
    await queue.close()
  }

  let stopped: Promise<void> | undefined
  return {
    stop: () => (stopped ??= stop()),
    status: () => readStatus(settings, failures),
    async drain() {
      if (stopped) throw new ReinsError('wrong_status', 'This worker has been stopped. Start another.')
      const draining = drain()
      loops.add(draining)
      await draining.finally(() => loops.delete(draining))
    },
  }
}
