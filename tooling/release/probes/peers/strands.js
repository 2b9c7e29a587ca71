import { strandsPlugin } from '@reins/adapters/strands'
import { scriptedModel } from '@reins/simulator'
import { Agent, BedrockModel, tool } from '@strands-agents/sdk'
import { z } from 'zod'
import { CALLS, refunds } from '../refunds.js'

export async function probe() {
  const { gate, spec, pay, check } = refunds()
  const { clientConfig, modelId } = scriptedModel([{ calls: CALLS }, 'Done.'], { transport: 'memory' })
  const model = new BedrockModel({ modelId, clientConfig })
  const tools = [tool({ ...spec, inputSchema: z.object({ amount: z.number() }), callback: pay })]
  await new Agent({ model, tools, printer: false, plugins: [strandsPlugin(gate)] }).invoke('Refund me.')
  check()
}
