import { createAmazonBedrock } from '@ai-sdk/amazon-bedrock'
import { scriptedModel } from '@reins/simulator'
import { expect, test } from 'vitest'
import { chat, frontDesk, refunded } from '../src/ai-sdk-refunds.ts'

const refund = (amount) => ({ calls: [{ name: 'refund', input: { amount } }] })
const echo = ({ told }) => told

function model(turns) {
  const { clientConfig, fetch, modelId } = scriptedModel(turns, { transport: 'memory' })
  refunded.length = 0
  return createAmazonBedrock({ baseURL: clientConfig.endpoint, region: 'us-east-1', apiKey: 'x', fetch })(modelId)
}

test('only the large refunds wait for an answer', async () => {
  const answers = [false, true]
  const reply = await chat(model([refund(20), refund(500), refund(200), echo]), 'a', 'Refund me', () => answers.shift())
  expect([reply, refunded]).toEqual(['Refunded 200 euros.', [20, 200]])
})

test('the clerk’s refund pauses the front desk', async () => {
  const agent = frontDesk(
    model([{ calls: [{ name: 'clerk', input: { task: 'Refund 300' } }] }, refund(300), echo, echo]),
  )
  const options = { sessionId: 'c' }
  const messages = [{ role: 'user', content: 'Refund me' }]
  const paused = await agent.generate({ messages, options })
  const { approvalId, reason } = paused.content.find(({ type }) => type === 'tool-approval-request')
  expect([reason, refunded]).toEqual(['Refund over 100?', []])
  const content = [{ type: 'tool-approval-response', approvalId, approved: true }]
  messages.push(...paused.responseMessages, { role: 'tool', content })
  expect([(await agent.generate({ messages, options })).text, refunded]).toEqual(['Refunded 300 euros.', [300]])
})
