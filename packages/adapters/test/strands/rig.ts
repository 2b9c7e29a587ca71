import { strandsPlugin } from '@reins/adapters/strands'
import { createGate } from '@reins/core'
import { Agent, BedrockModel, SessionManager, tool } from '@strands-agents/sdk'
import { InMemoryStorage } from '@strands-agents/sdk/storage'
import { expect, onTestFinished } from 'vitest'
import { z } from 'zod'
import { scriptedModel } from '../scripted.ts'

export const call = (name, input = {}) => ({ calls: [{ name, input }] })
export const pay = (...amounts) => ({ calls: amounts.map((amount) => ({ name: 'pay', input: { amount } })) })
export { echo, payAsker as asker } from '../scripted.ts'

export const answers = ({ interrupts }, response) =>
  interrupts.map(({ id }) => ({ interruptResponse: { interruptId: id, response } }))

/** Each `build` is a new process: a new gate and a new agent. Only Strands' session lasts, and any `store`. */
export function rig(turns, modelConfig = {}) {
  const { modelId, clientConfig, requests, refusals, close } = scriptedModel(turns, {
    transport: 'memory',
    modelId: modelConfig.modelId,
  })
  onTestFinished(() => {
    close()
    expect(refusals).toEqual([])
  })
  const paid = []
  const storage = new InMemoryStorage()
  const base = { model: new BedrockModel({ modelId, clientConfig, ...modelConfig }), printer: false }
  const payTool = tool({
    name: 'pay',
    description: 'Pays.',
    inputSchema: z.object({ amount: z.number() }),
    callback: ({ amount }) => paid.push(amount) && `Paid ${amount}.`,
  })
  const build = (handlers, { options, session, store, ...config } = {}) => {
    const gate = createGate({ handlers, store })
    const sessionManager = new SessionManager({ sessionId: 's', storage, ...session })
    const plugins = [strandsPlugin(gate, options)]
    return Object.assign(new Agent({ ...base, tools: [payTool], sessionManager, plugins, ...config }), { gate })
  }
  return { base, build, paid, payTool, requests, storage }
}
