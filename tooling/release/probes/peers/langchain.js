import { reinsMiddleware } from '@reins/adapters/langchain'
import { createAgent, FakeToolCallingModel, tool } from 'langchain'
import { z } from 'zod'
import { CALLS, refunds } from '../refunds.js'

export async function probe() {
  const { gate, spec, pay, check } = refunds()
  const model = new FakeToolCallingModel({
    toolCalls: [CALLS.map(({ input, ...call }) => ({ ...call, args: input })), []],
  })
  const tools = [tool(pay, { ...spec, schema: z.object({ amount: z.number() }) })]
  await createAgent({ model, tools, middleware: [reinsMiddleware(gate)] }).invoke({ messages: 'Refund me.' })
  check()
}
