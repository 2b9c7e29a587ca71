import { agentCoreHandler } from '@reins/adapters/agentcore'
import { BedrockAgent } from '@reins/adapters/bedrock'
import { BedrockAgentCoreApp } from 'bedrock-agentcore/runtime'
import { gate, script } from './parts.ts'
import { refund } from './refund.ts'

const { client, modelId } = script
const invocationHandler = agentCoreHandler({
  gate,
  agent: ({ sessionId, principal }) =>
    new BedrockAgent({ gate, client, modelId, sessionId, principal, tools: [refund] }),
  errorsInBody: true,
})
new BedrockAgentCoreApp({ invocationHandler }).run({ host: process.env.HOST, port: Number(process.env.PORT ?? 8080) })
