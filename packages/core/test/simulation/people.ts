// Approvers, users and operators. They act through the same faulty processes as the agents do.
import type { Approval, ApprovalQuery, Json, ToolInput } from '../../src/index.ts'
import { effectsOf, receipt } from './history.ts'
import { type Chore, PRINCIPAL, type Reply } from './plan.ts'
import { CODE, SECRET } from './rules.ts'
import type { World } from './world.ts'

export async function list(world: World, status: ApprovalQuery['status']): Promise<Approval[]> {
  const { value } = await world.act(`list ${status}`, (gate) => gate.list({ status, limit: 1000 }))
  const approvals = value?.approvals ?? []
  for (const approval of approvals) world.saw(approval)
  return approvals
}

/** A pause reaches an approver, and sometimes two, who answer in their own time. */
export function notify(world: World, approval: Approval): void {
  const { random, plan } = world
  if (!world.faulty) return
  for (let people = random.chance(0.1) ? 2 : 1; people > 0; people--) {
    world.later(random.between(1, 60), () => reply(world, approval, random.pick(plan.replies)))
  }
}

export async function reply(world: World, shown: Approval, kind: Reply): Promise<void> {
  if (kind === 'silence') return
  const call = world.callOf(shown)
  const needsCode = shown.questions.some((question) => question.kind === 'custom' || question.kind === 'interrupt')
  const trusts = shown.questions.some((question) => question.trust) && world.random.chance(0.6)
  const approves = kind !== 'no' && !(kind === 'wrong code' && needsCode)
  let response: Json = true
  if (!approves) response = kind === 'no' ? false : 'code 0000'
  else if (needsCode) response = CODE
  else if (trusts) response = 'trust'
  const edit = editFor(world, shown.toolUse.input, kind)
  const answer = { response, by: 'approver', input: edit, reason: approves ? undefined : 'private-reason' }
  const what = `answer ${call.label} (${shown.id.slice(-8)}) with ${response}${edit ? ` ${JSON.stringify(edit)}` : ''}`
  const given = await world.act(what, (gate) => gate.decide(shown.id, answer))
  call.answers.push({ ...given, shown, response, approves, edit })
  if (kind === 'change of mind') await sayNoAsUser(world, shown)
}

function editFor(world: World, input: ToolInput, kind: Reply): ToolInput | undefined {
  const { random, release } = world
  // The schema refuses the first, drops the second and coerces the third.
  if (kind === 'bad edit') return { ...input, ...random.pick([{ amount: -5 }, { Amount: 5 }, { amount: '30' }]) }
  if (kind !== 'edit') return undefined
  const mayTypeSecret = release.rules.some((rule) => rule.kind === 'hide secrets') && random.chance(0.3)
  return { ...input, amount: random.pick([20, 20, 700, 5000]), ...(mayTypeSecret && { apiKey: `${SECRET}_typed` }) }
}

async function sayNoAsUser(world: World, shown: Approval): Promise<void> {
  const { sessionId, invocationId, id } = shown
  const call = world.callOf(shown)
  const said = await world.act(`say no to ${call.label} as its user`, async (gate) => {
    const run = await gate.open({ sessionId, invocationId, principal: PRINCIPAL })
    return run.answer(id, { response: false })
  })
  call.cancellations.push(said.value === false ? { ...said, result: 'unknown' } : said)
}

/** The operator reports what the tool has done so far, without making sure that its process is gone. */
export async function reconcile(world: World, approval: Approval): Promise<void> {
  const call = world.callOf(approval)
  const ran = effectsOf(call).length > 0
  const finding = { by: 'operator', ran, result: ran ? receipt(call.label) : undefined }
  const what = `reconcile ${call.label} as ${ran ? 'run' : 'not run'}`
  call.reconciliations.push({ ...(await world.act(what, (gate) => gate.reconcile(approval.id, finding))), ran })
}

export async function prune(world: World, olderThanMs: number): Promise<void> {
  world.prunings.push(await world.act(`prune what is ${olderThanMs} ms old`, (gate) => gate.prune({ olderThanMs })))
}

export const CHORES: Record<Chore, (world: World) => Promise<void>> = {
  // Finds the questions of a process that crashed before it could tell anyone.
  async inbox(world) {
    for (const approval of await list(world, 'pending')) notify(world, approval)
  },

  async cancel(world) {
    const waiting = await list(world, world.random.pick(['pending', 'answered']))
    if (waiting.length === 0) return
    const approval = world.random.pick(waiting)
    const call = world.callOf(approval)
    call.cancellations.push(await world.act(`cancel ${call.label}`, (gate) => gate.cancel(approval.id)))
  },

  async reconcile(world) {
    for (const approval of await list(world, 'running')) await reconcile(world, approval)
  },

  async revoke(world) {
    const { value: trusts = [] } = await world.act('list trust', (gate) => Array.fromAsync(gate.trusted()))
    for (const { id, sessionId, tool } of trusts) {
      const revoked = await world.act(`revoke trust in ${tool} in ${sessionId}`, (gate) => gate.revokeTrust(id))
      world.revocations.push({ ...revoked, sessionId, tool })
    }
  },

  prune: (world) => prune(world, world.random.pick([0, 20, 100])),

  async forget(world) {
    const { sessionId } = world.random.pick(world.plan.conversations)
    world.forgettings.push({
      ...(await world.act(`forget ${sessionId}`, (gate) => gate.forget(sessionId))),
      sessionId,
    })
  },
}
