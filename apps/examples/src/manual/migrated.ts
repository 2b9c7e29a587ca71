import { strandsPlugin } from '@reins/adapters/strands'
import { createGate, deny, InterventionHandler } from '@reins/core'
import { Agent, BedrockModel, tool } from '@strands-agents/sdk'
import { script } from './parts.ts'

class NoTools extends InterventionHandler {
  readonly name = 'no-tools'

  override beforeToolCall() {
    return deny('Not today.')
  }
}

const agent = new Agent({
  model: new BedrockModel({ modelId: script.modelId, clientConfig: script.clientConfig }),
  tools: [
    tool({ name: 'refund', description: 'Refunds euros.', inputSchema: { type: 'object' }, callback: () => 'Paid.' }),
  ],
  plugins: [strandsPlugin(createGate({ handlers: [new NoTools()] }))], // was interventions: [new NoTools()]
})
await agent.invoke('Refund me') // DENIED: Not today.
