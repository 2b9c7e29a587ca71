// `resume` is one more recipient of a call's events. Most events need nothing of it but its mark.
import type { OutboxEntry, UndeliveredEvent } from '@reins/core'
import type { Resume, Settings } from './options.ts'
import type { Job, TakenJob } from './queue.ts'
import { RESUME_STARTED, RESUMED } from './recipients.ts'
import { reportIfRepeated } from './stuck.ts'

const KEEPS_FAILING = "Resuming the agent keeps failing. The worker's log says why."

/** Only these can let a paused agent go on. The others, such as a vote, are interim. */
const isDecisive = ({ event }: UndeliveredEvent): boolean => event.type === 'answered' || event.type === 'ended'
const isUnmarked = ({ deliveredTo }: UndeliveredEvent): boolean => !deliveredTo.includes(RESUMED)
const hasStarted = ({ deliveredTo }: UndeliveredEvent): boolean => deliveredTo.includes(RESUME_STARTED)

const unmarkedDecisive = ({ events }: OutboxEntry): UndeliveredEvent[] => events.filter(isUnmarked).filter(isDecisive)

/** The events that can be marked without a job, since they never resume an agent. */
export const unmarkedInterim = ({ events }: OutboxEntry): UndeliveredEvent[] =>
  events.filter((each) => isUnmarked(each) && !isDecisive(each))

/** The event for which `resume` is still to be called. One that started and was cut short counts, even if its tool ran. */
export function awaitingResume(entry: OutboxEntry): UndeliveredEvent | undefined {
  const decisive = unmarkedDecisive(entry)
  const started = decisive.find(hasStarted)
  const { status, claim } = entry.approval
  // A new message cancels the call and ends the pause, so a further attempt would find nothing to resume.
  const hasMovedOn = !entry.resume && status === 'cancelled' && !claim && started?.event.approval.status !== status
  return hasMovedOn ? undefined : (started ?? (entry.resume && decisive.at(-1)))
}

/** A start by the agent's own process is taken back if its store fails, and the agent then needs resuming after all. */
export function isTooEarly(entry: OutboxEntry): boolean {
  const { status, background } = entry.approval
  const decisive = unmarkedDecisive(entry)
  const runsElsewhere = status === 'running' && !background && decisive.length > 0 && !decisive.some(hasStarted)
  return entry.resume === 'later' || runsElsewhere
}

/** Even a decisive event that needs no resume gets a job, since only the holder of the session's key can be sure of that. */
export function nextResume(callId: string, entry: OutboxEntry): Job[] {
  const [next] = unmarkedDecisive(entry)
  return next && !isTooEarly(entry) ? [{ id: next.event.id, key: entry.approval.sessionId, callId }] : []
}

/** Gives `later` if it is too early. */
export async function resumeAgent(resume: Resume, job: TakenJob, settings: Settings): Promise<'later' | 'done'> {
  const { gate } = settings
  const entry = await gate.outbox.read(job.callId)
  if (entry && isTooEarly(entry)) return 'later'
  const decisive = entry ? unmarkedDecisive(entry) : []
  if (!entry || !decisive.some(({ event }) => event.id === job.id)) return 'done'
  const due = awaitingResume(entry)
  if (due) {
    await gate.outbox.markDelivered(due.event.id, RESUME_STARTED)
    await reportIfRepeated(gate, job, KEEPS_FAILING, () => resume(entry.approval, { gate, signal: job.signal }))
    job.signal.throwIfAborted()
  }
  for (const { event } of decisive) await gate.outbox.markDelivered(event.id, RESUMED)
  return 'done'
}
