import { OpenAIProvider, RunState, tool } from '@openai/agents'
import { gatedRunner } from '@reins/adapters/openai-agents'
import { confirm, createGate, memoryStore, proceed } from '@reins/core'
import { expect, onTestFinished } from 'vitest'
import { z } from 'zod'
import { openaiService, Script, serve } from '../scripted.ts'

export const call = (name, input = {}) => ({ calls: [{ name, input }] })
export { echo } from '../scripted.ts'
export const asking = (name) => ({
  name: 'asker',
  beforeToolCall: ({ toolUse }) => (toolUse.name === name ? confirm('Sure?') : proceed()),
})

export function rig(turns, handlers, { stream = false, store = memoryStore(), ...options } = {}) {
  const script = new Script(turns)
  const { endpoint, close } = serve(openaiService(script))
  onTestFinished(() => {
    close()
    expect(script.refusals).toEqual([])
  })
  const modelProvider = new OpenAIProvider({ apiKey: 'dummy', baseURL: endpoint })
  const gate = createGate({ handlers, store })
  const runner = gatedRunner(gate, { config: { modelProvider, tracingDisabled: true }, ...options })
  const ran = []
  const run = async (agent, input, more = {}) => {
    const result = await runner.run(agent, input, { ...more, stream })
    if (stream) for await (const _ of result);
    await result.completed
    return result
  }
  return {
    ...{ gate, runner, run, ran, modelProvider, requests: script.requests },
    pay: (more = {}) =>
      tool({
        name: 'pay',
        description: 'Pays.',
        parameters: z.object({ amount: z.number() }),
        execute: (input) => ran.push(input) && 'paid',
        ...more,
      }),
    /** Resumes from text, on an agent that no gate has seen. */
    async answer(result, agent, answers, more = {}) {
      const state = await RunState.fromString(agent, result.state.toString())
      for (const [index, item] of state.getInterruptions().entries()) {
        if (answers[index] === true) state.approve(item)
        else if (answers[index] !== undefined) state.reject(item, { message: answers[index] })
      }
      return run(agent, state, more)
    },
  }
}
