import type { Gate, Json, ToolInput, ToolUse } from '@reins/core'

interface Ids {
  readonly sessionId: string
  readonly invocationId: string
}

/** Gives a job to send to the machine that runs the tool, or else says why there is none. */
export async function dispatch(gate: Gate, ids: Ids, call: ToolUse) {
  const outcome = await (await gate.open({ ...ids, resumable: true })).claim(call)
  return outcome.kind === 'claimed' ? { job: { ids, claimId: outcome.id, input: outcome.input } } : { outcome }
}

/** Later, in any process. The model is to read what this gives, and not `result`. */
export async function collect(gate: Gate, job: { ids: Ids; claimId: string; input: ToolInput }, result: Json) {
  return (await gate.open(job.ids)).settle(job.claimId, { kind: 'returned', result, input: job.input })
}
