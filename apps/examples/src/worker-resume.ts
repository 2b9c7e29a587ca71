import type { BedrockAgent } from '@reins/adapters/bedrock'
import type { Approval, Gate } from '@reins/core'
import { startWorker, type Worker, type WorkerOptions } from '@reins/worker'
import { pgBossQueue } from '@reins/worker/pg-boss'

/** `agentFor` builds the agent of an approval's session and principal. */
export function resumeAgents(gate: Gate, agentFor: (approval: Approval) => BedrockAgent): Promise<Worker> {
  return startWorker({
    gate,
    async resume(approval) {
      const { error, stopReason } = await agentFor(approval).invoke([])
      // A Bedrock agent returns these, and only a throw makes the worker try again.
      if (error || stopReason === 'inDoubt') throw error ?? new Error('A call is in doubt.')
    },
  })
}

export function oneOfMany(options: WorkerOptions, databaseUrl: string): Promise<Worker> {
  return startWorker({ ...options, queue: pgBossQueue(databaseUrl) })
}
