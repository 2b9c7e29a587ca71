import { BedrockAgent } from '@reins/adapters/bedrock'
import { createGate } from '@reins/core'
import { scriptedModel } from '@reins/simulator'
import config from './manager.config.ts'

// This stand-in model calls the tool, or repeats the latest tool result.
const { client, modelId } = scriptedModel(({ told, messages }) => {
  if (told === 'Refund me') return { calls: [{ name: 'refund', input: { amount: 250 } }] }
  const result = messages.flatMap(({ content }) => content).findLast((block) => block.type === 'toolResult')
  return JSON.stringify(result?.content ?? [])
})

const chat = { sessionId: 'chat-1', principal: 'customer-7' }
const agent = new BedrockAgent({ ...chat, gate: createGate(config), tools: config.tools, client, modelId })
console.log((await agent.invoke(String(process.argv[2]))).text)
