import { createAmazonBedrock } from '@ai-sdk/amazon-bedrock'
import { withGate } from '@reins/adapters/ai-sdk'
import { generateText, isStepCount, type ModelMessage, tool } from 'ai'
import { z } from 'zod'
import { gate, script } from './parts.ts'

const refund = tool({ inputSchema: z.object({ amount: z.number() }), execute: ({ amount }) => `Refunded ${amount}.` })
const provider = createAmazonBedrock({ baseURL: script.clientConfig.endpoint, region: 'us-east-1', apiKey: 'dummy' })
const messages: ModelMessage[] = [{ role: 'user', content: 'Refund me' }]
const settings = { model: provider(script.modelId), tools: { refund }, stopWhen: isStepCount(5), messages }
const generate = async () => generateText(await withGate(gate, settings, { sessionId: 'chat-1' }))

const paused = await generate()
const content = paused.finalStep.content
  .filter((part) => part.type === 'tool-approval-request')
  .filter((request) => !request.isAutomatic)
  .map(({ approvalId }) => ({ type: 'tool-approval-response' as const, approvalId, approved: true }))
messages.push(...paused.responseMessages, { role: 'tool', content })
console.log((await generate()).text) // Refunded 250.
