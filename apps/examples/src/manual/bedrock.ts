import { BedrockAgent, tool } from '@reins/adapters/bedrock'
import { z } from 'zod'
import { gate, script } from './parts.ts'

const refund = tool({
  name: 'refund',
  inputSchema: z.object({ amount: z.number() }),
  run: ({ amount }) => `Refunded ${amount}.`,
})
const { client, modelId } = script
const agent = new BedrockAgent({ gate, client, modelId, sessionId: 'chat-1', tools: [refund] })

const { interrupts } = await agent.invoke('Refund me')
const answers = interrupts.map(({ id }) => ({ interruptResponse: { interruptId: id, response: 'yes' } }))
console.log((await agent.invoke(answers)).text) // Refunded 250.
