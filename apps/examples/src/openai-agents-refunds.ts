import { Agent, type ModelProvider, RunState, type Session, tool } from '@openai/agents'
import { gatedRunner } from '@reins/adapters/openai-agents'
import { confirm, createGate, type Handler, proceed } from '@reins/core'
import { z } from 'zod'

export const refunded: number[] = []

const refund = tool({
  name: 'refund',
  description: 'Refunds an amount in euros.',
  parameters: z.object({ amount: z.number().positive() }),
  execute({ amount }) {
    refunded.push(amount)
    return `Refunded ${amount} euros.`
  },
})

const refundLimit: Handler = {
  name: 'refund-limit',
  beforeToolCall: ({ toolUse }) => (Number(toolUse.input.amount) > 100 ? confirm('Refund over 100?') : proceed()),
}

const agent = new Agent({ name: 'support', tools: [refund] })
const gate = createGate({ handlers: [refundLimit] })

export async function chat(
  modelProvider: ModelProvider,
  session: Session,
  message: string,
  ask: (prompt: string, input: object) => Promise<boolean>,
) {
  const runner = gatedRunner(gate, { config: { modelProvider } })
  let result = await runner.run(agent, message, { session })
  while (result.interruptions.length > 0) {
    // The text may wait in a database, and be resumed by another process.
    const state = await RunState.fromString<undefined, typeof agent>(agent, result.state.toString())
    for (const { item, approval } of await runner.approvals(state)) {
      if (await ask(approval.prompt, approval.toolUse.input)) state.approve(item)
      else state.reject(item)
    }
    result = await runner.run(agent, state, { session })
  }
  return result.finalOutput
}
