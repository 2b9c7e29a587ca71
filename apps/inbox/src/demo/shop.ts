// Puts the demo's support agent together.
import { BedrockAgent } from '@reins/adapters/bedrock'
import { createGate, type Gate, memoryStore } from '@reins/core'
import type { Demo } from '../server/app.ts'
import { Conversation } from './conversation.ts'
import { scriptedClient } from './model.ts'
import { chatRoutes } from './routes.ts'
import { PEOPLE, REQUESTER, rules } from './rules.ts'
import { shopTools } from './tools.ts'

export function shop(): { gate: Gate; demo: Demo } {
  // A gate that is given no store takes no background calls.
  const gate = createGate({ handlers: rules(), store: memoryStore(), approvalTtlMs: 1_800_000 })
  const { forAgent, forBackground } = shopTools()
  const agent = new BedrockAgent({
    gate,
    client: scriptedClient(),
    modelId: 'scripted',
    streaming: false,
    tools: forAgent,
    sessionId: 'demo-chat',
    principal: REQUESTER,
  })
  const chat = chatRoutes(gate, new Conversation(gate, agent, forBackground))
  return { gate, demo: { chat, people: PEOPLE } }
}
