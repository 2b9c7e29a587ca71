import { ChatBedrockConverse } from '@langchain/aws'
import { Command, MemorySaver } from '@langchain/langgraph'
import { reinsMiddleware } from '@reins/adapters/langchain'
import { createAgent, tool } from 'langchain'
import { z } from 'zod'
import { gate, script } from './parts.ts'

const refund = tool(({ amount }) => `Refunded ${amount}.`, { name: 'refund', schema: z.object({ amount: z.number() }) })
const model = new ChatBedrockConverse({ model: script.modelId, client: script.client, region: 'us-east-1' })
const middleware = [reinsMiddleware(gate)]
const agent = createAgent({ model, tools: [refund], checkpointer: new MemorySaver(), middleware })
const config = { configurable: { thread_id: 'chat-1' } }

const { __interrupt__ = [] } = await agent.invoke({ messages: 'Refund me' }, config)
const resume = Object.fromEntries(__interrupt__.map(({ id }) => [id, { type: 'approve' }]))
const { messages } = await agent.invoke(new Command({ resume }), config)
console.log(messages.at(-1)?.text) // Refunded 250.
