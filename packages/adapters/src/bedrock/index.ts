export { BedrockAgent } from './agent.ts'
export type {
  AgentEvent,
  AgentInput,
  AgentResult,
  BedrockAgentOptions,
  BedrockTool,
  BedrockToolContext,
  Interrupt,
  InterruptResponse,
} from './api.ts'
export { tool } from './tools.ts'
