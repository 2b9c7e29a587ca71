// Polls find work in the ledger and offer it as jobs, lanes run the jobs, and the ledger notes what has been done.
import { setTimeout as sleep } from 'node:timers/promises'
import { ReinsError } from '@reins/core'
import { doubtReporter, offerApproved, runApproved } from './background.ts'
import { deliver } from './deliver.ts'
import { Dispatcher } from './dispatcher.ts'
import { type Failure, Failures } from './failures.ts'
import { Lane, type LaneSetup } from './lane.ts'
import { localQueue } from './local-queue.ts'
import { readOptions, type Settings, type WorkerOptions } from './options.ts'
import type { OpenQueue } from './queue.ts'
import { resumeAgent } from './resume.ts'
import { type Backlog, readBacklog } from './status.ts'

export interface WorkerStatus extends Backlog {
  /** This worker's latest 50, oldest first. */
  readonly failures: readonly Failure[]
}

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

async function openLanes(queue: OpenQueue, dispatcher: Dispatcher, settings: Settings, failures: Failures) {
  const { recipients, resume } = settings
  const open = async (id: string, name: string, work: LaneSetup['work']) =>
    new Lane({ name, jobs: await queue.lane(id), work, settings, failures })
  for (const recipient of recipients) {
    const lane = await open(recipient.mark, `notifier ${recipient.name}`, async (job) => {
      await deliver(recipient, job, settings)
      await dispatcher.advance(job.callId)
    })
    dispatcher.notifiers.set(recipient, lane)
  }
  if (resume) {
    dispatcher.resumes = await open('resume', 'resume', async (job) => {
      if ((await resumeAgent(resume, job, settings)) === 'later') dispatcher.tooEarly.add(job.callId)
      else await dispatcher.advance(job.callId)
    })
  }
  const tools = await open('tools', 'tools', (job) => runApproved(job, settings))
  return { tools, all: [tools, dispatcher.resumes ?? [], ...dispatcher.notifiers.values()].flat() }
}

/** Runs the lanes until all are idle together, and gives the jobs that succeeded. */
async function settle(lanes: readonly Lane[], findWork: () => Promise<void>): Promise<string[]> {
  const done: string[] = []
  const listeners = lanes.map((lane, index) => [lane, (id: string) => done.push(`${index} ${id}`)] as const)
  for (const [lane, listener] of listeners) lane.listeners.add(listener)
  try {
    await findWork()
  } finally {
    for (const lane of lanes) lane.wake()
    while (lanes.some((lane) => lane.isBusy)) await Promise.all(lanes.map((lane) => lane.idle()))
    for (const [lane, listener] of listeners) lane.listeners.delete(listener)
  }
  return done
}

/** Delivers a gate's events, runs its approved background calls and resumes its paused agents, until it is stopped. */
export async function startWorker(options: WorkerOptions): Promise<Worker> {
  const settings = readOptions(options)
  const { pollMs, now } = settings
  const failures = new Failures(settings.onError, now)
  const onQueueError = (error: unknown) => failures.add({ task: 'queue', doing: 'failed' }, error)
  const queue = (await settings.queue?.open(onQueueError)) ?? localQueue(now)
  const dispatcher = new Dispatcher(settings, failures)
  const lanes = await openLanes(queue, dispatcher, settings, failures).catch(async (error) => {
    await queue.close()
    throw error
  })
  const stopping = new AbortController()
  const { signal } = stopping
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
    () => offerApproved(lanes.tools, settings),
    reportDoubts,
    () => lanes.all.map((lane) => lane.wake()),
  ]
  const loops = new Set(Number.isFinite(pollMs) ? polls.map(keepPolling) : [])

  async function findAllWork(): Promise<void> {
    await reportDoubts()
    await dispatcher.scan({ everything: true, signal })
    await offerApproved(lanes.tools, settings)
  }

  async function drain(): Promise<void> {
    const seen = new Set<string>()
    // A job can succeed and leave its work waiting, as under a call that is in doubt. It must not go round for ever.
    for (let repeats = 0; repeats < 2 && !signal.aborted; ) {
      const failuresBefore = failures.recent.at(-1)
      const done = await settle(lanes.all, findAllWork)
      // A failure may have added a `stuck` event.
      if (done.length === 0 && failures.recent.at(-1) === failuresBefore) return
      repeats = done.every((job) => seen.has(job)) ? repeats + 1 : 0
      for (const job of done) seen.add(job)
    }
  }

  async function stop(): Promise<void> {
    stopping.abort()
    await Promise.allSettled([...loops, ...lanes.all.map((lane) => lane.stop())])
    await queue.close()
  }

  let stopped: Promise<void> | undefined
  return {
    stop: () => (stopped ??= stop()),
    status: async () => ({ ...(await readBacklog(settings)), failures: [...failures.recent] }),
    async drain() {
      if (stopped) throw new ReinsError('wrong_status', 'This worker has been stopped. Start another.')
      const draining = drain()
      loops.add(draining)
      await draining.finally(() => loops.delete(draining))
    },
  }
}
