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
const { HOST = '0.0.0.0', PORT = 8080 } = process.env
new BedrockAgentCoreApp({ invocationHandler }).run({ host: HOST, port: Number(PORT) })
