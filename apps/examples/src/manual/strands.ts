import { strandsPlugin } from '@reins/adapters/strands'
import { Agent, BedrockModel, tool } from '@strands-agents/sdk'
import { z } from 'zod'
import { gate, script } from './parts.ts'

const refund = tool({
  name: 'refund',
  description: 'Refunds euros.',
  inputSchema: z.object({ amount: z.number() }),
  callback: ({ amount }) => `Refunded ${amount}.`,
})
const model = new BedrockModel({ modelId: script.modelId, clientConfig: script.clientConfig })
const agent = new Agent({ model, tools: [refund], plugins: [strandsPlugin(gate)], printer: false })

const { interrupts = [] } = await agent.invoke('Refund me')
const answers = interrupts.map(({ id }) => ({ interruptResponse: { interruptId: id, response: 'yes' } }))
console.log(String(await agent.invoke(answers))) // Refunded 250.
