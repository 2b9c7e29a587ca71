// Approvers hear of a call through its events, and anyone at all may try to answer.
import type { Approval } from '../../../src/index.ts'
import { LARGE, PEOPLE, type Person, REQUESTER, type Reply } from './plan.ts'
import type { Team } from './world.ts'

async function vote(team: Team, shown: Approval, person: Person, kind: Reply): Promise<Approval | undefined> {
  const { id, sessionId, invocationId, toolUse } = shown
  const approves = kind !== 'no' && kind !== 'withdraw'
  const edits = { edit: team.random.pick([20, LARGE]), 'bad edit': -5 }
  const amount = edits[kind] ?? toolUse.input.amount
  const answer = { ...person, response: approves, input: kind in edits ? { ...toolUse.input, amount } : undefined }
  const isRequesters = kind === 'through the host' || kind === 'withdraw'
  const what = `answer ${toolUse.input.memo} (${id.slice(-8)}) as ${person.by}: ${kind} ${amount}`
  const given = await team.act(what, async (gate) => {
    if (!isRequesters) return gate.decide(id, answer)
    await (await gate.open({ sessionId, invocationId, principal: REQUESTER })).answer(id, answer)
  })
  if (given.value) team.seen.push(given.value)
  team.votes.push({ ...given, person: isRequesters ? { by: REQUESTER, roles: [] } : person, shown, approves, amount })
  return given.value
}

export function tellApprovers(team: Team, approval: Approval): void {
  const { random, plan } = team
  if (!team.faulty || approval.status !== 'pending') return
  for (let people = random.between(1, 3); people > 0; people--) {
    team.later(random.between(1, 120), () => vote(team, approval, random.pick(PEOPLE), random.pick(plan.replies)))
  }
}

export async function approveInFull(team: Team, approval: Approval): Promise<void> {
  for (const person of PEOPLE) {
    const after = await vote(team, approval, person, 'yes')
    if (after && after.status !== 'pending') return
  }
}
