// Why a call is stuck. Its `stuck` event is gone once it is delivered, so the reason is also kept where `status` finds it.
import type { Approval, Gate } from '@reins/core'
import { readNote, writeNote } from './notes.ts'
import type { TakenJob } from './queue.ts'

const ATTEMPTS_BEFORE_STUCK = 3

interface Stuck {
  readonly reason: string
}

const keyOf = ({ id }: Approval): string => `worker/stuck/${id}`

export async function stuckReason(gate: Gate, approval: Approval): Promise<string | undefined> {
  const { note } = await readNote<Stuck>(gate.storeFor(approval.sessionId), keyOf(approval))
  return note.reason
}

export async function keepReason(gate: Gate, approval: Approval, reason: string): Promise<void> {
  const store = gate.storeFor(approval.sessionId)
  const { note, version } = await readNote<Stuck>(store, keyOf(approval))
  // A lost race leaves another worker's reason, which serves as well.
  if (note.reason !== reason) await writeNote(store, keyOf(approval), { reason }, version)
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
