// Why a call is stuck. Its `stuck` event is gone once it is delivered, so the reason is also kept where `status` finds it.
import type { Approval, Gate } from '@reins/core'
import type { TakenJob } from './queue.ts'

const ATTEMPTS_BEFORE_STUCK = 3

const keyOf = ({ id }: Approval): string => `worker/stuck/${id}`

export async function stuckReason(gate: Gate, approval: Approval): Promise<string | undefined> {
  const note = await gate.storeFor(approval.sessionId).get(keyOf(approval))
  return note && JSON.parse(note.value).reason
}

export async function keepReason(gate: Gate, approval: Approval, reason: string): Promise<void> {
  const store = gate.storeFor(approval.sessionId)
  const value = JSON.stringify({ format: 1, reason })
  const note = await store.get(keyOf(approval))
  // A lost race leaves another worker's reason, which serves as well.
  if (note?.value !== value) await store.put(keyOf(approval), value, note?.version)
}

async function report(gate: Gate, callId: string, reason: string): Promise<void> {
  await gate.outbox.reportStuck(callId, reason)
  const approval = await gate.get(callId)
  if (approval) await keepReason(gate, approval, reason)
}

/** `reason` is fixed text. An error's own words may hold secrets, and events go to outside services. */
export async function reportIfRepeated<T>(
  gate: Gate,
  job: TakenJob,
  reason: string,
  step: () => T,
): Promise<Awaited<T>> {
  try {
    return await step()
  } catch (error) {
    // The first error is the one to log, and the next attempt reports again.
    if (job.attempt >= ATTEMPTS_BEFORE_STUCK) await report(gate, job.callId, reason).catch(() => {})
    throw error
  }
}
