// One schedule from start to end: work under faults, let the faults stop, bring every call to its end, check the laws.
import type { Approval } from '../../src/index.ts'
import type { Core } from './handlers.ts'
import { mainTurnOf } from './history.ts'
import { converse, present } from './host.ts'
import { brokenLaws, LAWS, type Violation } from './laws/index.ts'
import { CHORES, list, prune, reconcile, reply } from './people.ts'
import { World } from './world.ts'

/** Enough for every question that one turn can ask, in turn, through two levels of sub-agents. */
const RECOVERY_ROUNDS = 20
const HOLIDAY_MS = 100_000

export async function simulate(
  core: Core,
  seed: number,
  print?: (line: string) => void,
): Promise<{ world: World; violations: Violation[] }> {
  const world = new World(core, seed, print)
  await world.play(() => play(world))
  return { world, violations: brokenLaws(LAWS, world) }
}

async function play(world: World): Promise<void> {
  await workUnderFaults(world)
  world.trace?.('THE FAULTS STOP')
  world.faulty = false
  world.faultsStoppedAt = world.clock.now
  world.ledgerAfterFaults = await listOpen(world)
  if (world.plan.holiday) await takeHoliday(world)
  const cameToRest = await recover(world)
  world.ledgerAtEnd = [...(cameToRest ? [] : await listOpen(world)), ...(await list(world, 'ended'))]
  if (cameToRest && world.canForget && world.plan.chores.includes('forget')) await forgetEverything(world)
  world.finished = cameToRest
}

function workUnderFaults(world: World): Promise<void> {
  const { plan, random } = world
  for (const conversation of plan.conversations) world.later(conversation.startsAt, () => converse(world, conversation))
  for (const chore of plan.chores) world.later(random.between(20, 500), () => CHORES[chore](world))
  for (const release of plan.releases.slice(1)) {
    world.later(random.between(20, 250), () => {
      world.trace?.('a new release is deployed')
      world.release = release
    })
  }
  return world.idle()
}

async function listOpen(world: World): Promise<Approval[]> {
  return [...(await list(world, 'pending')), ...(await list(world, 'answered')), ...(await list(world, 'running'))]
}

/** Nobody reads the open questions while they expire, and pruning must erase them all the same. */
async function takeHoliday(world: World): Promise<void> {
  // The first pruning may do no more than record the expiry.
  for (let count = 0; count < 2; count++) {
    await world.clock.sleep(HOLIDAY_MS)
    await prune(world, HOLIDAY_MS / 2)
  }
  for (const approval of world.ledgerAfterFaults) {
    const { label, turn } = world.callOf(approval)
    // A sibling or a parent may be a reason to keep it.
    if (approval.status !== 'pending' || turn.parent || turn.calls.length > 1) continue
    const { value } = await world.act(`look up ${label}`, (gate) => gate.get(approval.id))
    if (value) world.notErased.push(`pruning left ${label}, which expired long ago`)
  }
}

/** Says yes to every question and settles every doubt. Resolves to whether that left nothing open. */
async function recover(world: World): Promise<boolean> {
  // Some finished turns come again too, as after a redelivered message.
  const unfinished = new Set(world.turns.filter((turn) => !turn.closed || world.random.chance(0.3)))
  let open = world.ledgerAfterFaults
  for (let round = 0; round < RECOVERY_ROUNDS; round++) {
    for (const approval of open) {
      if (approval.status === 'pending') await reply(world, approval, 'yes')
      if (approval.status === 'running') await reconcile(world, approval)
      unfinished.add(mainTurnOf(world.callOf(approval).turn))
    }
    for (const turn of [...unfinished]) {
      await world.clock.sleep(1)
      if (await present(world, turn)) unfinished.delete(turn)
    }
    open = await listOpen(world)
    if (open.length === 0 && unfinished.size === 0) return true
  }
  return false
}

async function forgetEverything(world: World): Promise<void> {
  for (const sessionId of new Set(world.plan.conversations.map((conversation) => conversation.sessionId))) {
    await world.act(`forget ${sessionId}`, (gate) => gate.forget(sessionId))
  }
  for (const [key, value] of world.stored) {
    if (/private-|receipt|tainted|approver/.test(value)) world.notErased.push(`forgetting left content under ${key}`)
  }
}
