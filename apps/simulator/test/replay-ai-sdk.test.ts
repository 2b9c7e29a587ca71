import { createAmazonBedrock } from '@ai-sdk/amazon-bedrock'
import { convertToModelMessages, dynamicTool, isStepCount, readUIMessageStream, streamText, tool } from 'ai'
import { expect, onTestFinished, test } from 'vitest'
import { z } from 'zod'
import { scriptedModel } from '../src/index.ts'
import { storyOf, user } from './logs.ts'

const inputSchema = z.object({ amount: z.number() })
const tools = {
  pay: tool({ inputSchema, execute: async ({ amount }) => ({ paid: amount }) }),
  fail: tool({ inputSchema, execute: () => Promise.reject(new Error('Down.')) }),
  lookup: dynamicTool({ inputSchema, execute: async () => 'found' }),
  refund: tool({ inputSchema, needsApproval: true, execute: async () => 'refunded' }),
}
const call = (name, amount) => ({ name, input: { amount } })

/** A chat as `useChat` keeps it: during a pause, and after one call was approved and another denied. */
async function chat() {
  const { clientConfig, fetch, modelId, close } = scriptedModel(
    [
      { text: 'Paying.', reasoning: 'Hm.', calls: [call('pay', 1), call('fail', 2)] },
      { calls: [call('lookup', 3)] },
      { calls: [call('refund', 4), call('refund', 5)] },
      'Done.',
    ],
    { transport: 'memory' },
  )
  onTestFinished(close)
  const provider = createAmazonBedrock({ baseURL: clientConfig.endpoint, region: 'us-east-1', apiKey: 'none', fetch })
  const prompt = { id: 'u1', role: 'user', parts: [{ type: 'text', text: 'Go.' }] }
  async function answer(message) {
    const messages = await convertToModelMessages(message ? [prompt, message] : [prompt])
    const result = streamText({ model: provider(modelId), tools, messages, stopWhen: isStepCount(9) })
    const stream = result.toUIMessageStream({ onError: (error) => error.message })
    return (await Array.fromAsync(readUIMessageStream({ message: structuredClone(message), stream }))).at(-1)
  }
  const paused = await answer()
  const respond = (part) => ({ ...part.approval, approved: part.input.amount === 4, reason: 'So be it.' })
  const parts = paused.parts.map((part) =>
    part.approval ? { ...part, state: 'approval-responded', approval: respond(part) } : part,
  )
  return { paused: [prompt, paused], ended: [prompt, await answer({ ...paused, parts })] }
}

const untilPause = [
  '> Go.',
  ...['pay {"amount":1}', 'fail {"amount":2}', '= {"paid":1}', '! Down.'],
  ...['lookup {"amount":3}', '= found'],
  ...['refund {"amount":4}', 'refund {"amount":5}'],
]

test.each([
  ['UI', (messages) => messages],
  ['model', convertToModelMessages],
])('%s messages: steps, errors, dynamic tools, and approvals that wait, pass or are denied', async (_, save) => {
  const { paused, ended } = await chat()
  expect(await storyOf(await save(paused))).toMatchObject({
    lines: untilPause,
    unrun: ['refund {"amount":4}', 'refund {"amount":5}'],
    problems: [],
  })
  expect(await storyOf({ id: 'chat', messages: await save(ended) })).toMatchObject({
    lines: [...untilPause, '= refunded'],
    unrun: ['refund {"amount":5}'],
    problems: [],
  })
})

const old = { toolCallId: 'c', toolName: 'pay', args: { amount: 1 } }
const invocation = { ...old, state: 'result', result: 'ok' }

test.each([
  [[{ role: 'assistant', content: '', toolInvocations: [invocation] }]],
  [
    [
      {
        role: 'assistant',
        toolInvocations: [invocation],
        parts: [{ type: 'tool-invocation', toolInvocation: invocation }],
      },
    ],
  ],
  [
    [
      { role: 'assistant', content: [{ type: 'tool-call', ...old }] },
      { role: 'tool', content: [{ type: 'tool-result', toolCallId: 'c', result: 'ok' }] },
    ],
  ],
])('version 4: %j', async (messages) => {
  expect(await storyOf([user('Go.'), ...messages])).toMatchObject({
    lines: ['> Go.', 'pay {"amount":1}', '= ok'],
    problems: [],
  })
})
