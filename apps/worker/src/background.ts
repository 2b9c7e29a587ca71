// Approved background calls, and the calls that started and never finished.
import type { Approval } from '@reins/core'
import type { Lanes } from './lanes.ts'
import type { Settings } from './options.ts'
import type { Job, TakenJob } from './queue.ts'
import { keepReason, reportIfRepeated } from './stuck.ts'

const KEEPS_FAILING = "A handler or the store keeps failing, so the call has not run. The worker's log says why."
const IN_DOUBT = 'The call started and has not finished, so it is in doubt. Find out whether it ran, and reconcile it.'

/** Each tool has a lane, so that a pile of calls to a slow one keeps no other waiting. */
export async function offerApproved(lanes: Lanes, settings: Settings): Promise<void> {
  const byTool = new Map<string, Job[]>()
  for await (const { id, toolUse } of settings.gate.outbox.approved()) {
    const jobs = byTool.get(toolUse.name) ?? []
    jobs.push({ id, key: id, callId: id })
    byTool.set(toolUse.name, jobs)
  }
  for (const [name, jobs] of byTool) {
    const lane = await lanes.open(`tool:${name}`, `tool ${name}`, (job) => runApproved(job, settings))
    await lane.offer(jobs)
  }
}

async function runApproved(job: TakenJob, { gate, tools }: Settings): Promise<void> {
  const { approval, stuck } = await reportIfRepeated(gate, job, KEEPS_FAILING, () => gate.outbox.run(job.callId, tools))
  if (stuck === undefined) return
  await keepReason(gate, approval, stuck)
  throw new Error(stuck)
}

export async function callsInDoubt({ gate, inDoubtAfterMs, now }: Settings): Promise<Approval[]> {
  const running: Approval[] = []
  let after: string | undefined
  do {
    const page = await gate.list({ status: 'running', after })
    running.push(...page.approvals)
    after = page.next
  } while (after !== undefined)
  return running.filter(({ claim, updatedAt }) => now() - (claim?.at ?? updatedAt) > inDoubtAfterMs)
}

/** The ledger drops a second report, so remembering them here only saves its reads. */
export function doubtReporter(settings: Settings): () => Promise<void> {
  let reported = new Set<string>()
  return async () => {
    const ids = (await callsInDoubt(settings)).map(({ id }) => id)
    for (const id of ids) if (!reported.has(id)) await settings.gate.outbox.reportStuck(id, IN_DOUBT)
    reported = new Set(ids)
  }
}
