import { ChatBedrockConverse } from '@langchain/aws'
import { Command, MemorySaver } from '@langchain/langgraph'
import { reinsMiddleware } from '@reins/adapters/langchain'
import { confirm, createGate } from '@reins/core'
import { createAgent, tool } from 'langchain'
import { onTestFinished } from 'vitest'
import { z } from 'zod'
import { scriptedModel } from '../scripted.ts'

export const asker = { name: 'asker', beforeToolCall: () => confirm('Pay?') }
export const calls = (...amounts) => ({ calls: amounts.map((amount) => ({ name: 'pay', input: { amount } })) })
export const echo = ({ told }) => told
export const GO = { messages: [{ role: 'user', content: 'Go.' }] }

/** `more` is given the parts, and adds to what `createAgent` gets. */
export function build(turns, handlers, { options, run = () => 'paid', amount = z.number(), more = () => ({}) } = {}) {
  const scripted = scriptedModel(turns, { transport: 'memory' })
  onTestFinished(scripted.close)
  const { client, modelId, clientConfig } = scripted
  const { region, credentials } = clientConfig
  const model = new ChatBedrockConverse({
    model: modelId,
    client,
    region,
    credentials,
    supportsToolChoiceValues: ['any'],
  })
  const gate = createGate({ handlers })
  const ran = []
  const record = (input, config) => {
    ran.push(input.amount)
    return run(input, config)
  }
  const pay = tool(record, { name: 'pay', description: 'Pays.', schema: z.object({ amount }) })
  const reins = reinsMiddleware(gate, options)
  const base = { model, tools: [pay], checkpointer: new MemorySaver(), middleware: [reins] }
  const agent = createAgent({ ...base, ...more({ model, pay, reins }) })
  const config = { configurable: { thread_id: 't' } }
  return {
    ...{ agent, gate, ran, config, requests: scripted.requests },
    send: (extra) => agent.invoke(GO, { ...config, ...extra }),
    resume: (resume, extra) => agent.invoke(new Command({ resume }), { ...config, ...extra }),
  }
}
