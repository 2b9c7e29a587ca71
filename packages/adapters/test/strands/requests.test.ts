import { strandsPlugin } from '@reins/adapters/strands'
import { createGate, guide, proceed } from '@reins/core'
import { redact } from '@reins/handlers'
import { Agent, BedrockModel, Model, tool } from '@strands-agents/sdk'
import { describe, expect, test } from 'vitest'
import { z } from 'zod'
import { asker, call, pay, rig } from './rig.ts'

const picky = {
  name: 'picky',
  afterModelCall: ({ stopData }) => (stopData.message.content[0].text === 'Bad.' ? guide('Again.') : proceed()),
}
const roles = ({ body }) => body.messages.map(({ role }) => role[0]).join('')

describe.each([true, false])('streaming: %s', (stream) => {
  describe.each(['us.meta.llama3-3-70b-instruct-v1:0', 'mistral.mistral-large-2407-v1:0'])('%s', (modelId) => {
    test('takes a Guide after a tool result', async () => {
      const { build, requests } = rig([pay(1), 'Bad.', 'Good.'], { modelId, stream })
      const agent = build([picky])
      expect(String(await agent.invoke('Go.'))).toBe('Good.')
      expect(requests[2].body.messages.at(-1).content).toEqual([{ text: '[picky] Again.' }])
      expect(agent.messages).toHaveLength(4)
    })

    test.each([[[asker]], [[]]])('takes a new message during a pause, and every later one', async (handlers) => {
      const { build, requests } = rig([call('pay'), 'Left.', 'Hello.'], { modelId, stream })
      const callback = (_, { interrupt }) => interrupt({ name: 'sure' })
      const make = () => build(handlers, { tools: [tool({ name: 'pay', description: 'Pays.', callback })] })
      await make().invoke('Go.')
      expect(String(await make().invoke('Leave it.'))).toBe('Left.')
      const agent = make()
      expect(String(await agent.invoke('Hi.'))).toBe('Hello.')
      expect(roles(requests[2])).toBe('uauauau')
      expect(JSON.stringify(agent.messages)).not.toContain('Tool results received')
    })
  })

  test('Claude reads a Guide beside the tool result', async () => {
    const { build, requests } = rig([pay(1), 'Bad.', 'Good.'], { stream })
    await build([picky]).invoke('Go.')
    expect(roles(requests[2])).toBe('uau')
  })

  test('a structured answer is judged as what the model says', async () => {
    const { build } = rig([call('strands_structured_output', { reply: 'Ask kim@example.com' })], { stream })
    const agent = build([redact({ at: ['answers'] })], { structuredOutputSchema: z.object({ reply: z.string() }) })
    const events = await Array.fromAsync(agent.stream('Who?'))
    expect(events.at(-1).result.structuredOutput).toEqual({ reply: 'Ask [email]' })
    expect(JSON.stringify([events, agent.messages])).not.toContain('kim@')
  })
})

test('a model that is not on Bedrock gets no extra message, whatever its id', async () => {
  const { base, payTool, requests } = rig([pay(1), 'Bad.', 'Good.'])
  const model = Object.assign(new (class extends Model {})(), {
    getConfig: () => ({ modelId: 'meta.llama3' }),
    stream: BedrockModel.prototype.stream.bind(base.model),
  })
  const plugins = [strandsPlugin(createGate({ handlers: [picky] }))]
  await new Agent({ ...base, model, tools: [payTool], plugins }).invoke('Go.')
  expect(roles(requests[2])).toBe('uau')
})
