import {
  confirm,
  createGate,
  type DecisionRecord,
  deny,
  type Gate,
  guide,
  type Handler,
  proceed,
  type ToolInput,
  type ToolUse,
  transform,
} from '@reins/core'

export const refundRules: Handler = {
  name: 'refund-rules',
  final: true,
  beforeToolCall({ toolUse }) {
    if (toolUse.name !== 'refund') return proceed()
    const { amount } = toolUse.input
    if (typeof amount !== 'number') return guide('Give the amount as a number of euros.')
    if (amount > 1000) return deny('Refunds over 1,000 euros go through finance.')
    return amount > 100 ? confirm(`Refund ${amount} euros?`) : proceed()
  },
}

export const inEuros: Handler = {
  name: 'in-euros',
  beforeToolCall: () =>
    transform(({ toolUse }) => {
      if (toolUse.name === 'refund') toolUse.input.currency = 'EUR'
    }),
}

export const threeTries: Handler = {
  name: 'three-tries',
  beforeToolCall({ toolUse, state }) {
    if (toolUse.name !== 'refund') return proceed()
    const used = state.session.get<number>('tries') ?? 0
    if (used >= 3) return deny('This session has had three tries at a refund.')
    state.session.set('tries', used + 1)
    return proceed()
  },
}

export const firstHundred: Handler = {
  name: 'first-hundred',
  final: true,
  async beforeToolCall({ toolUse, state }) {
    if (toolUse.name !== 'give_voucher') return proceed()
    const campaign = await state.shared('spring')
    const given = campaign.get<number>('given') ?? 0
    if (given >= 100) return deny('The vouchers have run out.')
    campaign.set('given', given + 1)
    return proceed()
  },
}

export function auditedGate(log: (line: string) => void): Gate {
  const onDecision = (record: DecisionRecord): void => {
    if (record.type === 'outcome') log(`${record.tool ?? record.point}: ${record.outcome}`)
  }
  return createGate({ handlers: [refundRules, inEuros, threeTries], onDecision })
}

interface Turn {
  readonly sessionId: string
  readonly invocationId: string
  readonly turn: number
  readonly calls: readonly ToolUse[]
}

/** Gives what the model reads, or the approvals to wait for. To resume, call it again with the same turn. */
export async function runTurn(gate: Gate, step: Turn, tool: (name: string, input: ToolInput) => Promise<string>) {
  const { sessionId, invocationId, turn, calls } = step
  const run = await gate.open({ sessionId, invocationId })
  const outcomes = await Promise.all(
    calls.map((call) => run.execute(call, (input) => tool(call.name, input), { turn })),
  )
  const waiting = []
  const results = []
  for (const outcome of outcomes) {
    if (outcome.kind === 'paused' || outcome.kind === 'in-doubt') waiting.push(outcome.approval)
    else if (outcome.kind === 'blocked') results.push(outcome.message)
    else results.push(outcome.note ? `${outcome.result}\n${outcome.note}` : outcome.result)
  }
  return waiting.length > 0 ? { waiting } : { results }
}
