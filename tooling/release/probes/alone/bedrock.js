import assert from 'node:assert/strict'
import { agentCoreHandler } from '@reins/adapters/agentcore'
import { BedrockAgent, tool } from '@reins/adapters/bedrock'
import { scriptedModel } from '@reins/simulator'
import { z } from 'zod'
import { CALLS, refunds } from '../refunds.js'

export async function probe() {
  const { gate, spec, pay, check } = refunds()
  const { client, modelId } = scriptedModel([{ calls: CALLS }, 'Done.'], { transport: 'memory' })
  const tools = [tool({ ...spec, inputSchema: z.object({ amount: z.number() }), run: pay })]
  const agent = ({ sessionId }) => new BedrockAgent({ gate, client, modelId, sessionId, tools })
  const reply = await agentCoreHandler({ gate, agent }).process({ message: 'Refund me.' }, { sessionId: 's' })
  assert.equal(reply.message, 'Done.')
  check()
}
