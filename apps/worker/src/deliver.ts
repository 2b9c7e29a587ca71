// Gives one event to one notifier.
import type { ApprovalEvent, OutboxEntry } from '@reins/core'
import type { Settings } from './options.ts'
import type { Job, TakenJob } from './queue.ts'
import type { Recipient } from './recipients.ts'

/** Only a call's first undelivered event has a job, which keeps them in order. */
export function nextDelivery(callId: string, { events }: OutboxEntry, { mark }: Recipient): Job[] {
  const next = events.find(({ deliveredTo }) => !deliveredTo.includes(mark))
  return next ? [{ id: next.event.id, key: callId, callId }] : []
}

async function notifyInTime({ notifier }: Recipient, event: ApprovalEvent, job: TakenJob, settings: Settings) {
  const { gate, notifyTimeoutMs } = settings
  const timeout = new AbortController()
  const signal = AbortSignal.any([timeout.signal, job.signal])
  const late = Promise.withResolvers<never>()
  const timer = setTimeout(() => {
    const error = new Error(`It did not finish within ${notifyTimeoutMs} ms.`)
    // Rejected first, since a notifier that returns quietly when it is aborted has delivered nothing.
    late.reject(error)
    timeout.abort(error)
  }, notifyTimeoutMs)
  try {
    await Promise.race([late.promise, notifier(event, { gate, signal })])
    job.signal.throwIfAborted()
  } finally {
    clearTimeout(timer)
  }
}

export async function deliver(recipient: Recipient, job: TakenJob, settings: Settings): Promise<void> {
  const { outbox } = settings.gate
  const due = (await outbox.read(job.callId))?.events.find(({ event }) => event.id === job.id)
  if (!due || due.deliveredTo.includes(recipient.mark)) return
  await notifyInTime(recipient, due.event, job, settings)
  await outbox.markDelivered(job.id, recipient.mark)
}
