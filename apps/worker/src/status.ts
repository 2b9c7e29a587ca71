// The backlog and the failures, read from the store, so that any process can report them.
import type { Approval, OutboxEntry } from '@reins/core'
import { callsInDoubt } from './background.ts'
import type { Failure, Failures } from './failures.ts'
import type { Settings } from './options.ts'
import { awaitingResume } from './resume.ts'
import { stuckReason } from './stuck.ts'

interface Waiting {
  readonly count: number
  /** Absent when nothing waits. */
  readonly oldestAgeMs?: number
}

interface TroubledCall {
  readonly approvalId: string
  readonly sessionId: string
  readonly tool: string
  /** Since it was answered or, if it is in doubt, since it started. */
  readonly ageMs: number
}

export interface WorkerStatus {
  /** The events that each notifier has yet to get. */
  readonly undelivered: readonly (Waiting & { readonly notifier: string })[]
  /** Approved background calls that have not started, stuck ones included. */
  readonly approved: Waiting
  /** Calls whose paused agent has yet to be resumed. */
  readonly resumes: Waiting
  readonly stuck: readonly (TroubledCall & { readonly reason: string })[]
  /** Calls that have been `running` for longer than `inDoubtAfterMs`. */
  readonly inDoubt: readonly TroubledCall[]
  /** The latest 50 of the past day, from every worker on the store, oldest first. */
  readonly failures: readonly Failure[]
}

async function outboxEntries({ gate: { outbox } }: Settings): Promise<OutboxEntry[]> {
  const entries = new Map<string, OutboxEntry | undefined>()
  for await (const { id } of outbox.calls()) if (!entries.has(id)) entries.set(id, await outbox.read(id))
  return [...entries.values()].filter((entry) => entry !== undefined)
}

export async function readStatus(settings: Settings, failures: Failures): Promise<WorkerStatus> {
  const { gate, recipients, resume, now } = settings
  const ageOf = (at: number): number => Math.max(0, now() - at)
  const waiting = (times: readonly number[]): Waiting =>
    times.length === 0
      ? { count: 0 }
      : { count: times.length, oldestAgeMs: ageOf(times.reduce((a, b) => Math.min(a, b))) }
  const troubled = ({ id, sessionId, toolUse, updatedAt, claim, status }: Approval): TroubledCall => {
    const since = status === 'running' && claim ? claim.at : updatedAt
    return { approvalId: id, sessionId, tool: toolUse.name, ageMs: ageOf(since) }
  }

  const entries = await outboxEntries(settings)
  const events = entries.flatMap((entry) => entry.events)
  const toResume = resume ? entries.filter(awaitingResume) : []
  const approved: Approval[] = []
  for await (const approval of gate.outbox.approved()) approved.push(approval)
  const stuck: WorkerStatus['stuck'][number][] = []
  for (const approval of [...approved, ...toResume.map((entry) => entry.approval)]) {
    const reason = await stuckReason(gate, approval)
    if (reason !== undefined) stuck.push({ ...troubled(approval), reason })
  }

  return {
    undelivered: recipients.map(({ name, mark }) => ({
      notifier: name,
      ...waiting(events.filter(({ deliveredTo }) => !deliveredTo.includes(mark)).map(({ event }) => event.at)),
    })),
    approved: waiting(approved.map(({ updatedAt }) => updatedAt)),
    resumes: waiting(toResume.flatMap((entry) => awaitingResume(entry)?.event.at ?? [])),
    stuck,
    inDoubt: (await callsInDoubt(settings)).map(troubled),
    failures: await failures.recent(),
  }
}
