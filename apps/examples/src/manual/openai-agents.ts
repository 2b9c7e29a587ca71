import { Agent, tool } from '@openai/agents'
import { gatedRunner } from '@reins/adapters/openai-agents'
import { z } from 'zod'
import { gate } from './parts.ts'

const refund = tool({
  name: 'refund',
  description: 'Refunds euros.',
  parameters: z.object({ amount: z.number() }),
  execute: ({ amount }) => `Refunded ${amount}.`,
})
const agent = new Agent({ name: 'support', tools: [refund] })
const runner = gatedRunner(gate, { sessionId: 'chat-1' })

const { state } = await runner.run(agent, 'Refund me 250 euros.')
for (const { item, approval } of await runner.approvals(state)) {
  console.log(approval.toolUse.input) // what will run
  state.approve(item)
}
console.log((await runner.run(agent, state)).finalOutput)
