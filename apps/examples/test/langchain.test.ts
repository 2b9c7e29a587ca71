import { ChatBedrockConverse } from '@langchain/aws'
import { scriptedModel } from '@reins/simulator'
import { expect, onTestFinished, test } from 'vitest'
import { chat, frontDesk, refunded, supportAgent } from '../src/langchain-refunds.ts'

const refund = (amount) => ({ calls: [{ name: 'refund', input: { amount } }] })
const echo = ({ told }) => told

function modelFor(turns) {
  const { client, clientConfig, modelId, close } = scriptedModel(turns)
  onTestFinished(close)
  refunded.length = 0
  const { region, credentials } = clientConfig
  return new ChatBedrockConverse({ model: modelId, client, region, credentials })
}

test('a LangChain agent asks only about the large refunds', async () => {
  const agent = supportAgent(modelFor([refund(20), refund(500), refund(200), echo]))
  const answers = [false, true]
  expect(await chat(agent, 'one', 'Refund my orders', async () => answers.shift())).toBe('Refunded 200 euros.')
  expect(refunded).toEqual([20, 200])
})

test('a LangChain sub-agent interrupts its parent', async () => {
  const agent = frontDesk(modelFor([{ calls: [{ name: 'clerk', input: { task: '300' } }] }, refund(300), echo, echo]))
  const prompts = []
  expect(await chat(agent, 'two', 'Refund me', async (prompt) => prompts.push(prompt) > 0)).toBe('Refunded 300 euros.')
  expect([prompts, refunded]).toEqual([['Refund over 100?'], [300]])
})
