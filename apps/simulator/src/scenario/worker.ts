// One round of a worker, through the same `gate.outbox` as @reins/worker. That package serves every session side by side
// on one clock. Here each session has its own clock, and its calls go one by one, so that a scenario always plays alike.
import { checkSchema } from '@reins/adapters/internal/schema'
import type { Approval, Gate } from '@reins/core'
import type { ConfigTool } from '../config.ts'
import { messageOf } from '../terminal.ts'
import type { TraceEntry } from './trace.ts'

const RECIPIENT = 'scenario'

interface Round {
  readonly gate: Gate
  readonly tools: readonly ConfigTool[]
  note(entry: TraceEntry): void
}

/** Delivers the events of these calls, and runs those that are approved and wait in the background. */
export async function runWorker(calls: readonly Approval[], round: Round): Promise<void> {
  round.note({ type: 'worker' })
  for (const call of calls) {
    await deliver(call, round)
    if (!call.background || call.status !== 'answered') continue
    const problem = await run(call, round).catch(messageOf)
    if (problem) round.note({ type: 'worker', problem })
    await deliver(call, round)
  }
}

async function deliver({ id }: Approval, { gate: { outbox }, note }: Round): Promise<void> {
  const { events = [] } = (await outbox.read(id)) ?? {}
  for (const { event } of events) {
    note({ type: 'event', event: event.type, tool: event.approval.toolUse.name, status: event.approval.status })
    await outbox.markDelivered(event.id, RECIPIENT)
  }
  if (events.length > 0) await outbox.clear(id, [RECIPIENT])
}

/** Gives the reason if the call is stuck. */
async function run({ id }: Approval, { gate, tools }: Round): Promise<string | undefined> {
  const checked = tools.map((tool) => {
    const { json, validate } = checkSchema(tool.name, tool.inputSchema)
    return { ...tool, inputSchema: json, parse: validate }
  })
  return (await gate.outbox.run(id, checked)).stuck
}
