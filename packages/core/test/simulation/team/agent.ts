// The agents of a team's chats, and the tool that they and the worker share.
import type { Message, Run, ToolContext, ToolInput } from '../../../src/index.ts'
import { receipt } from '../history.ts'
import type { Process } from '../process.ts'
import { type Chat, REQUESTER, type TeamRelease } from './plan.ts'
import type { Team } from './world.ts'

export function parse(input: ToolInput): ToolInput {
  if (!(Number(input.amount) > 0)) throw new Error('amount is out of range')
  return input
}

export function payTool(team: Team, process: Process<TeamRelease>, callId?: string) {
  return async (input: ToolInput): Promise<string> => {
    // A timer can wake core in a process that has crashed. Its steps never end.
    if (!process.alive) await process.step()
    team.payments.push({ callId, input: { ...input }, process, startedAt: team.clock.now })
    team.trace?.(`${process.name} PAYS ${JSON.stringify(input)}`)
    await process.step(team.random.pick([1, 5, 60]))
    return receipt(callId ?? String(input.memo))
  }
}

/** The model proposes the chat's payment. With the same `message` again, this is a resume. */
export async function propose(team: Team, chat: Chat, message = 0): Promise<void> {
  const { sessionId, memo, viaSubAgent } = chat
  const history = team.histories.get(sessionId) ?? []
  team.histories.set(sessionId, history)
  const { value: outcome } = await team.act(`present ${memo}/${message}`, async (gate, process) => {
    async function pay(run: Run) {
      const use = { name: 'pay', toolUseId: 'a', input: { amount: 100, memo } }
      const outcome = await run.execute(use, payTool(team, process), { turn: 1, parse, messages: [] })
      if (process.alive && 'approval' in outcome) team.seen.push(outcome.approval)
      return outcome
    }
    const run = await gate.open({ sessionId, invocationId: `${memo}/${message}`, principal: REQUESTER })
    if (!viaSubAgent) return pay(run)
    const delegate = async (_: ToolInput, { child }: ToolContext) => (await pay(child('clerk'))).kind
    return run.execute({ name: 'clerk', toolUseId: 'c', input: {} }, delegate, { turn: 1 })
  })
  if (!outcome) return
  team.trace?.(`${memo}/${message} is ${outcome.kind}: ${outcome.message ?? outcome.result ?? ''}`)
  team.begun.add(memo)
  if (outcome.kind === 'done' || outcome.kind === 'blocked') team.closed.add(memo)
  if (outcome.kind === 'blocked' && outcome.approval) history.push(outcome.message)
}

/** A new message in a session with background calls. Resolves to the request that the model gets, as text. */
export async function askModel(team: Team, sessionId: string): Promise<string | undefined> {
  const results = (team.histories.get(sessionId) ?? []).map(
    (text) => ({ type: 'toolResult', toolUseId: 'a', status: 'success', content: [{ type: 'text', text }] }) as const,
  )
  const messages: Message[] = [{ role: 'user', content: [...results, { type: 'text', text: 'Any news?' }] }]
  const request = await team.act(`ask the model in ${sessionId}`, async (gate) => {
    const run = await gate.open({ sessionId, invocationId: crypto.randomUUID(), principal: REQUESTER })
    await run.beforeInvocation({ input: [] })
    const edits = await run.beforeModelCall({ messages })
    return edits.kind === 'blocked' ? undefined : JSON.stringify(edits.messages ?? messages)
  })
  team.modelRequests.push({ ...request, sessionId })
  return request.value
}

export async function converse(team: Team, chat: Chat): Promise<void> {
  const { random, plan, clock } = team
  for (let message = 0; message <= chat.repeats; message++) {
    const twin = plan.background ? message + 100 : message
    if (random.chance(plan.chances.race)) team.later(random.between(0, 10), () => propose(team, chat, twin))
    if (plan.background && random.chance(0.5)) await askModel(team, chat.sessionId)
    await propose(team, chat, message)
    await clock.sleep(random.between(1, 400))
  }
}
