import { BedrockAgent } from '@reins/adapters/bedrock'
import { createGate } from '@reins/core'
import { scriptedModel } from '@reins/simulator'
import config from './support.config.ts'

const model = scriptedModel([
  { calls: [{ name: 'delete_account', input: { account: '42' } }] },
  ({ told }) => (told.startsWith('DENIED') ? 'I cannot do that.' : 'Deleted.'),
])
const gate = createGate({ handlers: config.handlers })
const agent = new BedrockAgent({ gate, tools: config.tools, client: model.client, modelId: model.modelId })

const { text } = await agent.invoke('Delete account 42.')
console.log(text) // I cannot do that.
model.close()
