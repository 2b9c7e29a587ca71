import assert from 'node:assert/strict'
import { confirm, createGate, type Gate, type Store } from '@reins/core'

const CALL = { name: 'refund', toolUseId: 'call-1', input: { order: 'A-17', amount: 250 } }

export function askingGate(store: Store, { events = false } = {}): Gate {
  return createGate({ store, events, handlers: [{ name: 'ask', beforeToolCall: () => confirm('Refund?') }] })
}

export async function pause(gate: Gate, sessionId: string, invocationId: string): Promise<string> {
  const run = await gate.open({ sessionId, invocationId })
  const outcome = await run.execute(CALL, () => 'ok')
  assert(outcome.kind === 'paused')
  return outcome.approval.id
}

/** Pause, decide, resume and finish, with a fresh `open` on either side of the pause. */
export async function cycle(gate: Gate, sessionId: string, invocationId: string = crypto.randomUUID()): Promise<void> {
  const resume = await pause(gate, sessionId, invocationId)
  await gate.decide(resume, { response: true, by: 'approver' })
  const run = await gate.open({ sessionId, invocationId })
  let runs = 0
  await run.execute(CALL, () => runs++, { resume })
  assert.equal(runs, 1)
}
