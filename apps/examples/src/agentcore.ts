import type { BedrockRuntimeClient } from '@aws-sdk/client-bedrock-runtime'
import { type AgentCoreHandler, agentCoreHandler } from '@reins/adapters/agentcore'
import { BedrockAgent, type BedrockTool } from '@reins/adapters/bedrock'
import { createGate, type Store } from '@reins/core'
import { HumanInTheLoop } from '@reins/handlers'
import { type AgentCoreMemoryStoreOptions, agentCoreMemoryStore } from '@reins/stores/agentcore-memory'
import { BedrockAgentCoreApp } from 'bedrock-agentcore/runtime'

interface Parts {
  readonly client: BedrockRuntimeClient
  readonly modelId: string
  readonly tools: readonly BedrockTool[]
  readonly store: Store
}

export function endpoint({ client, modelId, tools, store }: Parts): AgentCoreHandler {
  const gate = createGate({ handlers: [new HumanInTheLoop()], store })
  return agentCoreHandler({
    gate,
    agent: ({ sessionId, principal }) => new BedrockAgent({ gate, client, modelId, tools, sessionId, principal }),
  })
}

export function runtimeApp(parts: Parts): BedrockAgentCoreApp {
  return new BedrockAgentCoreApp({ invocationHandler: endpoint(parts), config: { logging: { enabled: false } } })
}

type Memory = Omit<AgentCoreMemoryStoreOptions, 'sessionId'>

export function memoryEndpoint({ client, modelId, tools }: Omit<Parts, 'store'>, memory: Memory) {
  const handlers = [new HumanInTheLoop()]
  return agentCoreHandler({
    gate: ({ sessionId }) => createGate({ handlers, store: agentCoreMemoryStore({ ...memory, sessionId }) }),
    agent: ({ sessionId, principal }, gate) => new BedrockAgent({ gate, client, modelId, tools, sessionId, principal }),
    errorsInBody: true,
  })
}
