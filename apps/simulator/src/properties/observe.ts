import { BedrockAgent } from '@reins/adapters/bedrock'
import {
  type Approval,
  type BeforeToolCallEvent,
  confirm,
  deny,
  type Gate,
  type GateOptions,
  guide,
  type Handler,
  proceed,
  ReinsError,
  type ToolInput,
  transform,
} from '@reins/core'
import { scriptedModel } from '../model/scripted-model.ts'
import { type Call, type Fate, type History, moveOf, type Rule, type Trial } from './reference.ts'

const SECRET = 'the text of an exception'

type Event = BeforeToolCallEvent<{ amount: number; turn: number }>

function act(rule: Rule, amount: number) {
  const move = moveOf(rule, amount)
  if (move === 'throw') throw new Error(SECRET)
  if (move === 'nothing') return undefined as never
  if (move === 'proceed') return proceed()
  if (move === 'deny') return deny(`${rule.name} says no`)
  if (move === 'guide') return guide(`${rule.name} says fix it`)
  if (move === 'confirm') return confirm(`${rule.name} asks`)
  return transform<Event>((event) => {
    event.toolUse.input.amount++
    if (move === 'broken-transform') throw new Error(SECRET)
  })
}

/** Records a trial from the outside: in its handlers, its tool, its approver and its model. */
class Witness {
  readonly fates: Fate[] = []
  readonly gate: Gate

  constructor({ rules, maxGuides, maxBlockedTurns }: Trial, makeGate: MakeGate) {
    this.gate = makeGate({ handlers: rules.map((rule) => this.#handler(rule)), maxGuides, maxBlockedTurns })
  }

  get #fate(): Fate {
    return this.fates.at(-1) as Fate
  }

  /** `turn` keeps the calls distinct: a repeat of a rejected call would be blocked without asking. */
  propose({ tool, amount }: Call): { name: string; input: ToolInput } {
    return { name: tool, input: { amount, turn: this.fates.push({ seen: [], shown: [], ran: [] }) } }
  }

  readonly tool = (input: ToolInput): string => {
    this.#fate.ran.push(input.amount as number)
    return 'ok'
  }

  show({ toolUse }: Pick<Approval, 'toolUse'>): void {
    this.#fate.shown.push(toolUse.input.amount as number)
  }

  /** Keeps a handler's words whole, and any leak of an exception. Of the gate's own wording it keeps the prefix. */
  tell(message: string): void {
    if (message === 'ok') return
    const isFromHandler = /says (no|fix it)$/.test(message) && !/^DENIED.*fix it$/s.test(message)
    this.#fate.told = isFromHandler || message.includes(SECRET) ? message : message.split(':')[0]
  }

  #handler(rule: Rule): Handler<Event['toolUse']['input']> {
    const judge = ({ toolUse: { input }, replay }: Event) => {
      const { seen, shown } = this.#fate
      if (!shown.length) seen.push(`${rule.name} ${replay ? 'saw again' : 'saw'} ${input.amount}`)
      return act(rule, input.amount)
    }
    const { name, onError, final } = rule
    return { name, onError, final, beforeToolCall: rule.async ? async (event) => judge(event) : judge }
  }
}

export type MakeGate = (options: GateOptions) => Gate

/** Takes a trial's calls through the gate, and resolves to whether the model got to the end of them. */
export type AgentLoop = (calls: readonly Call[], witness: Witness) => Promise<boolean>

export const bareLoop: AgentLoop = async (calls, witness) => {
  const open = () => witness.gate.open({ sessionId: 'session', invocationId: 'invocation' })
  let run = await open()
  for (const [turn, call] of calls.entries()) {
    const toolUse = { ...witness.propose(call), toolUseId: 'reused' }
    let outcome = await run.execute(toolUse, witness.tool, { turn })
    if (outcome.kind === 'paused') {
      const { approval } = outcome
      witness.show(approval)
      await witness.gate.decide(approval.id, { response: call.approve, by: 'approver' })
      run = await open()
      outcome = await run.execute(toolUse, witness.tool, { turn, resume: approval.id })
    }
    if ((await run.beforeModelCall()).kind === 'blocked') return false
    witness.tell(outcome.kind === 'done' ? outcome.result : 'message' in outcome ? outcome.message : outcome.kind)
  }
  return true
}

export const bedrockOverMsw: AgentLoop = async (calls, witness) => {
  const model = scriptedModel(({ index, told }) => {
    if (index > 0) witness.tell(told)
    const call = calls[index]
    return call ? { calls: [witness.propose(call)] } : 'Done.'
  })
  try {
    const tools = [...new Set(calls.map(({ tool }) => tool))].map((name) => ({
      name,
      inputSchema: { type: 'object' },
      run: witness.tool,
    }))
    const agent = new BedrockAgent({ gate: witness.gate, client: model.client, modelId: model.modelId, tools })
    let result = await agent.invoke('Begin.')
    for (const _ of calls) {
      const [interrupt] = result.interrupts
      if (!interrupt) break
      witness.show(interrupt.approval)
      const response = calls[witness.fates.length - 1]?.approve ?? false
      result = await agent.invoke([{ interruptResponse: { interruptId: interrupt.id, response } }])
    }
    if (model.refusals.length) throw new Error(`Bedrock would refuse a request: ${model.refusals[0]}`)
    return result.stopReason === 'endTurn'
  } finally {
    model.close()
  }
}

export async function observe(trial: Trial, loop: AgentLoop, makeGate: MakeGate): Promise<History> {
  const witness = new Witness(trial, makeGate)
  try {
    return { fates: witness.fates, end: (await loop(trial.calls, witness)) ? 'finished' : 'stopped' }
  } catch (error) {
    if (!(error instanceof ReinsError && ['handler_failed', 'invalid_action'].includes(error.code))) throw error
    return { fates: witness.fates, end: 'failed' }
  }
}
