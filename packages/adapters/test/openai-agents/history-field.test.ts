import { Agent, MemorySession, OpenAIChatCompletionsModel, OpenAIResponsesModel, Runner, user } from '@openai/agents'
import { describe, expect, test } from 'vitest'
import { asking, call, rig } from './rig.ts'

describe.each(['gated', 'plain'])("a paused history's `reins` field, given to a %s runner", (kind) => {
  async function paused() {
    const { run, runner, pay, modelProvider } = rig([call('pay', { amount: 1 }), 'Fine'], [asking('pay')])
    const agent = new Agent({ name: 'main', tools: [pay()] })
    const { history } = await run(agent, 'Pay')
    expect(history.at(-1)).toHaveProperty('reins')
    const next = kind === 'gated' ? runner : new Runner({ modelProvider, tracingDisabled: true })
    return { agent, next, input: [...history, user('Never mind')] }
  }

  test('stays out of the session, and in the list that was given', async () => {
    const { agent, next, input } = await paused()
    const session = new MemorySession()
    await next.run(agent, input, { session })
    const stored = await session.getItems()
    expect(stored[0]).toEqual({ type: 'message', role: 'user', content: 'Pay' })
    expect(JSON.stringify(stored)).not.toContain('"reins"')
    expect(input[0]).toHaveProperty('reins')
  })

  test.each([OpenAIResponsesModel, OpenAIChatCompletionsModel])('stays out of a request (%#)', async (Model) => {
    const { agent, next, input } = await paused()
    let sent = ''
    const create = async (body) => {
      sent = JSON.stringify(body)
      throw new Error('Seen')
    }
    const model = new Model({ responses: { create }, chat: { completions: { create } } }, 'm')
    await expect(next.run(agent.clone({ model }), input)).rejects.toThrow('Seen')
    expect(sent).toContain('Never mind')
    expect(sent).not.toContain('"reins"')
  })
})
