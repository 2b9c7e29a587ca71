// One pass of a worker, written against `gate.outbox`. Any process may make one, and several may at once.
import type { Outbox, OutboxEntry } from '../../../src/index.ts'
import { parse, payTool, propose } from './agent.ts'
import { tellApprovers } from './people.ts'
import { callIdOf, RECIPIENTS, type Team } from './world.ts'

/** The paused agent counts as one more recipient. */
const AGENT = 'agent'

async function deliver(team: Team, outbox: Outbox, { events }: OutboxEntry, to: string): Promise<void> {
  for (const { event, deliveredTo } of events) {
    if (deliveredTo.includes(to)) continue
    if (to === 'flaky' && team.faulty && team.random.chance(0.3)) return
    team.deliveries.push({ to, event })
    team.trace?.(`${to} gets ${event.type} of ${event.approval.toolUse.input.memo} (${event.id.slice(-10)})`)
    if (to === 'chat') tellApprovers(team, event.approval)
    await outbox.markDelivered(event.id, to)
  }
}

/** Resolves to whether there was nothing to do. */
export async function work(team: Team): Promise<boolean> {
  const pass = await team.act('work', async ({ outbox }, process) => {
    const calls = await Array.fromAsync(outbox.calls())
    for (const { id } of calls) {
      const entry = await outbox.read(id)
      if (!entry) continue
      for (const to of RECIPIENTS) await deliver(team, outbox, entry, to)
      const chat = team.plan.conversations.find(({ memo }) => memo === entry.approval.toolUse.input.memo)
      if (entry.resume === 'now') {
        const resumed = propose(team, chat)
        // The agent may be in another process, and go on after this one has crashed.
        team.later(0, () => resumed)
        await resumed
      }
      // The events are kept until the agent has heard, since only they bring a worker back to the call.
      const after = await outbox.read(id)
      if (after?.resume || after?.approval.status === 'running') continue
      for (const { event, deliveredTo } of entry.events) {
        if (!deliveredTo.includes(AGENT)) await outbox.markDelivered(event.id, AGENT)
      }
      await outbox.clear(id, [...RECIPIENTS, AGENT])
    }
    const approved = await Array.fromAsync(outbox.approved())
    for (const approval of approved) {
      const pay = { name: 'pay', parse, run: payTool(team, process, callIdOf(approval)) }
      await outbox.run(approval.id, process.release.lacksTool ? [] : [pay])
    }
    return calls.length + approved.length === 0
  })
  return pass.value === true
}
