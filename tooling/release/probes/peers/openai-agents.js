import { Agent, tool, Usage } from '@openai/agents'
import { gatedRunner } from '@reins/adapters/openai-agents'
import { z } from 'zod'
import { CALLS, refunds } from '../refunds.js'

export async function probe() {
  const { gate, spec, pay, check } = refunds()
  const turns = [
    CALLS.map(({ id, name, input }) => ({ type: 'function_call', callId: id, name, arguments: JSON.stringify(input) })),
    [{ type: 'message', role: 'assistant', status: 'completed', content: [{ type: 'output_text', text: 'Done.' }] }],
  ]
  const model = { getResponse: async () => ({ usage: new Usage(), output: turns.shift() }) }
  const tools = [tool({ ...spec, parameters: z.object({ amount: z.number() }), execute: pay })]
  const runner = gatedRunner(gate, { config: { tracingDisabled: true } })
  await runner.run(new Agent({ name: 'support', model, tools }), 'Refund me.')
  check()
}
