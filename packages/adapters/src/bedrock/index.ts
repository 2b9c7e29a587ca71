import { checkVersions } from '../shared/versions.ts'
import * as adapter from './agent.ts'
import type { BedrockAgentOptions } from './api.ts'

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

export class BedrockAgent extends adapter.BedrockAgent {
  constructor(options: BedrockAgentOptions) {
    checkVersions('bedrock')
    super(options)
  }
}
