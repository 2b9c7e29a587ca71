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
export { echo } from '../scripted.ts'
export const GO = { messages: [{ role: 'user', content: 'Go.' }] }

export const reply = (result) => result.messages.at(-1).text
export const pending = (gate) => Array.fromAsync(gate.pending())
/** The same answer to every interrupt of a result. */
export const all = (result, answer) => Object.fromEntries(result.__interrupt__.map(({ id }) => [id, answer]))

/** The result of `invoke`, or the same read from `stream`. */
export async function drive(graph, streaming, input, config) {
  if (!streaming) return graph.invoke(input, config)
  const chunks = await Array.fromAsync(await graph.stream(input, { ...config, streamMode: ['values', 'messages'] }))
  const values = chunks.filter(([mode]) => mode === 'values').map(([, value]) => value)
  const interrupts = values.flatMap((value) => value.__interrupt__ ?? [])
  return { ...values.findLast((value) => value.messages), ...(interrupts.length > 0 && { __interrupt__: interrupts }) }
}

/** `more` is given the parts, and adds to what `createAgent` gets. */
export function build(
  turns,
  handlers,
  { options, run = () => 'paid', amount = z.number(), more = () => ({}), family, store } = {},
) {
  const scripted = scriptedModel(turns, { transport: 'memory', modelId: family })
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
  const gate = createGate({ handlers, store })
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
    ...{ agent, gate, model, pay, reins, ran, config, requests: scripted.requests },
    send: (extra) => agent.invoke(GO, { ...config, ...extra }),
    resume: (resume, extra) => agent.invoke(new Command({ resume }), { ...config, ...extra }),
  }
}
