// One schedule of approvals by other people: work under faults, let the faults stop, finish every call, check the laws.
import type { Approval, ApprovalQuery } from '../../../src/index.ts'
import type { Core } from '../handlers.ts'
import { receipt } from '../history.ts'
import { brokenLaws } from '../laws/index.ts'
import { askModel, converse, propose } from './agent.ts'
import * as laws from './laws.ts'
import { approveInFull } from './people.ts'
import { work } from './worker.ts'
import { callIdOf, Team } from './world.ts'

const RECOVERY_ROUNDS = 12
const WORKER_PASSES = 10

export async function simulateTeam(core: Core, seed: number, print?: (line: string) => void) {
  const team = new Team(core, seed, print)
  await team.play(async () => {
    await workUnderFaults(team)
    team.trace?.('THE FAULTS STOP')
    team.faulty = false
    team.finished = await recover(team)
    if (!team.plan.background) return
    for (const sessionId of team.histories.keys()) team.lastRequests.set(sessionId, await askModel(team, sessionId))
  })
  return { world: team, violations: brokenLaws(laws, team) }
}

function workUnderFaults(team: Team): Promise<void> {
  const { plan, random } = team
  for (const chat of plan.conversations) team.later(chat.startsAt, () => converse(team, chat))
  for (let pass = 1; pass <= WORKER_PASSES; pass++) team.later(random.between(20, 150 * pass), () => work(team))
  for (const [index, release] of plan.releases.slice(1).entries()) {
    team.later(index * 600 + random.between(20, 500), () => {
      team.release = release
    })
  }
  if (plan.prunes)
    team.later(random.between(200, 1500), () => team.act('prune', (gate) => gate.prune({ olderThanMs: 0 })))
  return team.idle()
}

async function list(team: Team, status: ApprovalQuery['status']): Promise<Approval[]> {
  return (await team.act(`list ${status}`, (gate) => gate.list({ status }))).value.approvals
}

async function reconcile(team: Team, approval: Approval): Promise<void> {
  const key = approval.background ? callIdOf(approval) : approval.toolUse.input.memo
  const ran = team.payments.some(({ callId, input }) => (callId ?? input.memo) === key)
  team.reconciled.push(approval)
  await team.act('reconcile', (gate) =>
    gate.reconcile(approval.id, { by: 'operator', ran, result: receipt(String(key)) }),
  )
  // An operator resumes the agent of a call that was in doubt.
  const chat = team.plan.conversations.find(({ memo }) => approval.invocationId.startsWith(memo))
  if (!team.plan.background) await propose(team, chat)
}

/** Only the worker resumes an agent that has paused. Resolves to whether nothing is left open. */
async function recover(team: Team): Promise<boolean> {
  for (const chat of team.plan.conversations) if (!team.begun.has(chat.memo)) await propose(team, chat)
  for (let round = 0; round < RECOVERY_ROUNDS; round++) {
    const [running, pending] = [await list(team, 'running'), await list(team, 'pending')]
    for (const approval of running) await reconcile(team, approval)
    for (const approval of pending) await approveInFull(team, approval)
    const isIdle = await work(team)
    if (isIdle && running.length + pending.length === 0) return (await list(team, 'answered')).length === 0
  }
  return false
}
