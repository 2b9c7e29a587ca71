import { createAmazonBedrock } from '@ai-sdk/amazon-bedrock'
import { withGate } from '@reins/adapters/ai-sdk'
import { scriptedModel } from '@reins/simulator'
import { generateText, isStepCount } from 'ai'
import { z } from 'zod'
import { CALLS, refunds } from '../refunds.js'

export async function probe() {
  const { gate, pay, check } = refunds()
  const { clientConfig, fetch, modelId } = scriptedModel([{ calls: CALLS }, 'Done.'], { transport: 'memory' })
  const model = createAmazonBedrock({ baseURL: clientConfig.endpoint, apiKey: 'scripted', fetch })(modelId)
  const tools = { refund: { inputSchema: z.object({ amount: z.number() }), execute: pay } }
  const settings = { model, tools, stopWhen: isStepCount(3), prompt: 'Refund me.' }
  await generateText(await withGate(gate, settings, { sessionId: 's' }))
  check()
}
