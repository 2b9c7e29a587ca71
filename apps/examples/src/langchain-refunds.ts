import type { BaseChatModel } from '@langchain/core/language_models/chat_models'
import { Command, MemorySaver } from '@langchain/langgraph'
import { reinsMiddleware } from '@reins/adapters/langchain'
import { confirm, createGate, type Handler, proceed } from '@reins/core'
import { createAgent, isToolApprovalInterrupt, type ReactAgent, tool } from 'langchain'
import { z } from 'zod'

export const refunded: number[] = []

const refund = tool(
  ({ amount }) => {
    refunded.push(amount)
    return `Refunded ${amount} euros.`
  },
  { name: 'refund', description: 'Refunds an amount in euros.', schema: z.object({ amount: z.number().positive() }) },
)

const refundLimit: Handler = {
  name: 'refund-limit',
  beforeToolCall: ({ toolUse }) => (Number(toolUse.input.amount) > 100 ? confirm('Refund over 100?') : proceed()),
}

const gate = createGate({ handlers: [refundLimit] })

export function supportAgent(model: BaseChatModel): ReactAgent {
  return createAgent({ model, tools: [refund], checkpointer: new MemorySaver(), middleware: [reinsMiddleware(gate)] })
}

export async function chat(agent: ReactAgent, thread: string, text: string, ask: (prompt: string) => Promise<boolean>) {
  const config = { configurable: { thread_id: thread }, context: { principal: 'customer-7' } }
  let result = await agent.invoke({ messages: [{ role: 'user', content: text }] }, config)
  while (result.__interrupt__) {
    const resume: Record<string, object> = {}
    for (const { id, value } of result.__interrupt__.filter(isToolApprovalInterrupt)) {
      resume[String(id)] = { type: (await ask(value.description)) ? 'approve' : 'reject' }
    }
    result = await agent.invoke(new Command({ resume }), config)
  }
  return result.messages.at(-1)?.text
}

export function frontDesk(model: BaseChatModel): ReactAgent {
  const middleware = [reinsMiddleware(gate)]
  const clerk = createAgent({ name: 'clerk', model, tools: [refund], middleware })
  const askClerk = tool(async ({ task }) => (await clerk.invoke({ messages: task })).messages.at(-1)?.text, {
    name: 'clerk',
    description: 'Handles refunds.',
    schema: z.object({ task: z.string() }),
  })
  return createAgent({ model, tools: [askClerk], checkpointer: new MemorySaver(), middleware })
}
