// The demo's support agent: its tools, which only report, and its rules.
import { agentCoreHandler } from '@reins/adapters/agentcore'
import { BedrockAgent, tool } from '@reins/adapters/bedrock'
import { createGate, type Gate, type Handler, proceed, transform } from '@reins/core'
import { HumanInTheLoop } from '@reins/handlers'
import { z } from 'zod'
import type { Demo } from '../server/app.ts'
import { scriptedClient } from './model.ts'

const ORDER_TOTAL = 249

const tools = [
  tool({
    name: 'look_up_order',
    inputSchema: z.object({ order: z.string() }),
    run: ({ order }) => `Order ${order} came to $${ORDER_TOTAL} and has been delivered.`,
  }),
  tool({
    name: 'issue_refund',
    inputSchema: z.object({
      order: z.string(),
      amount: z.number().positive(),
      currency: z.literal('USD'),
      reason: z.string(),
    }),
    run: ({ order, amount }) => `Refunded $${amount} for order ${order}.`,
  }),
  tool({
    name: 'send_email',
    inputSchema: z.object({ to: z.string(), subject: z.string(), body: z.string() }),
    run: ({ to }) => `Sent the email to ${to}.`,
  }),
  tool({
    name: 'delete_account',
    inputSchema: z.object({ account: z.string() }),
    run: ({ account }) => `Deleted account ${account}.`,
  }),
]

const refundCap: Handler = {
  name: 'refund-cap',
  beforeToolCall: ({ toolUse }) =>
    toolUse.name === 'issue_refund' && Number(toolUse.input.amount) > ORDER_TOTAL
      ? transform((event) => {
          event.toolUse.input.amount = ORDER_TOTAL
        })
      : proceed(),
}

const human = new HumanInTheLoop({
  name: 'support-policy',
  allowedTools: ['look_up_order', '!delete_account'],
  enableTrust: true,
  classifier: ({ toolUse }) =>
    toolUse.name === 'issue_refund'
      ? { requiresHumanInTheLoop: Number(toolUse.input.amount) > 50, reason: 'over the $50 limit' }
      : { requiresHumanInTheLoop: true, reason: 'it reaches a customer' },
})

export function shop(): { gate: Gate; demo: Demo } {
  const gate = createGate({ handlers: [refundCap, human], approvalTtlMs: 1_800_000 })
  const client = scriptedClient()
  const endpoint = agentCoreHandler({
    gate,
    principal: () => 'support-desk',
    agent: (session) => new BedrockAgent({ ...session, gate, client, tools, modelId: 'scripted', streaming: false }),
  })
  const chat: Demo['chat'] = async (request) => {
    const init = { method: 'POST', headers: request.headers, body: await request.text() }
    return endpoint(new Request('http://localhost/invocations', init))
  }
  return { gate, demo: { chat, people: [{ by: 'finance' }] } }
}
