import { BedrockAgent } from '@reins/adapters/bedrock'
import { createGate, memoryStore } from '@reins/core'
import { expect, onTestFinished } from 'vitest'
import { scriptedModel } from '../scripted.ts'

export { asker, call, calls, echo, onCall, pay } from '../scripted.ts'

export const FORMATS = [
  ['ConverseStream', true],
  ['Converse', false],
]

export const answer = ({ id }, response, more?) => ({ interruptResponse: { interruptId: id, response, ...more } })

export async function collect(events) {
  const all = []
  for await (const event of events) all.push(event)
  return all
}

/** A model and a store. Each `agent()` is a restart: a new gate and a new agent over that store. */
export function rigFor(streaming) {
  return (turns, handlers = [], gateOptions = {}) => {
    const model = scriptedModel(turns)
    onTestFinished(() => {
      model.close()
      expect(model.refusals).toEqual([])
    })
    const store = memoryStore()
    const ran = []
    const tool = (name, run = () => `${name} ok`, inputSchema = { type: 'object' }) => ({
      name,
      inputSchema,
      run(input, context) {
        ran.push([name, structuredClone(input)])
        return run(input, context)
      },
    })
    const amount = { type: 'object', properties: { amount: { type: 'number' } }, required: ['amount'] }
    const tools = [tool('pay', undefined, amount), tool('delete'), tool('look')]
    const gate = (options?) => createGate({ handlers, store, ...gateOptions, ...options })
    const { client, modelId } = model
    const agent = (options?) =>
      new BedrockAgent({ gate: gate(), client, modelId, streaming, tools, sessionId: 's', ...options })
    const sent = () => JSON.stringify(model.requests.map(({ body }) => body))
    return { model, store, ran, tool, tools, gate, agent, sent }
  }
}
