import { strandsPlugin } from '@reins/adapters/strands'
import type { BeforeToolCallEvent } from '@reins/core'
import { confirm, createGate, InterventionHandler, proceed } from '@reins/core'
import { Agent, type Model, SessionManager, tool } from '@strands-agents/sdk'
import { LocalFileStorage } from '@strands-agents/sdk/storage'
import { z } from 'zod'

export const refunded: number[] = []

const refund = tool({
  name: 'refund',
  description: 'Refunds an amount in euros.',
  inputSchema: z.object({ amount: z.number().positive() }),
  callback({ amount }) {
    refunded.push(amount)
    return `Refunded ${amount} euros.`
  },
})

class RefundLimit extends InterventionHandler {
  readonly name = 'refund-limit'

  override beforeToolCall({ toolUse }: BeforeToolCallEvent) {
    return Number(toolUse.input.amount) > 100 ? confirm('Refund over 100?') : proceed()
  }
}

export function supportAgent(model: Model, sessionId: string, folder: string): Agent {
  const gate = createGate({ handlers: [new RefundLimit()] })
  const sessionManager = new SessionManager({ sessionId, storage: new LocalFileStorage(folder) })
  return new Agent({ model, tools: [refund], sessionManager, plugins: [strandsPlugin(gate)] })
}

export async function chat(agent: Agent, message: string, ask: (prompt: string) => Promise<string>) {
  let result = await agent.invoke(message, { invocationState: { principal: 'customer-42' } })
  while (result.stopReason === 'interrupt') {
    const answers = []
    for (const { id, reason } of result.interrupts ?? []) {
      answers.push({ interruptResponse: { interruptId: id, response: await ask(String(reason)) } })
    }
    result = await agent.invoke(answers)
  }
  return result.toString()
}
