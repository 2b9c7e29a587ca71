import { scriptedModel } from '@reins/simulator'
import { expect, onTestFinished, test } from 'vitest'
import { chat, frontDesk, print, refunded, supportAgent } from '../src/bedrock-refunds.ts'

const refund = (amount) => ({ calls: [{ name: 'refund', input: { amount } }] })
const echo = ({ told }) => told

function build(make, turns) {
  const model = scriptedModel(turns)
  onTestFinished(() => model.close())
  refunded.length = 0
  return make(model.client, model.modelId, crypto.randomUUID())
}

test('only the large refunds wait for an answer', async () => {
  const agent = build(supportAgent, [refund(20), refund(500), refund(200), echo])
  const answers = ['no', 'yes']
  expect(await chat(agent, 'Refund my orders', async () => answers.shift())).toBe('Refunded 200 euros.')
  expect(refunded).toEqual([20, 200])
})

test('the stream prints text as it comes', async () => {
  const written = []
  await print(build(supportAgent, ['Hello there.']), 'Hi', (text) => written.push(text))
  expect(written).toEqual(['Hello ', 'there.', ' [endTurn]'])
})

test('the clerk’s refund pauses the front desk', async () => {
  const agent = build(frontDesk, [
    { calls: [{ name: 'clerk', input: { input: 'Refund 300' } }] },
    refund(300),
    echo,
    echo,
  ])
  const prompts = []
  expect(await chat(agent, 'Refund me', async (prompt) => prompts.push(prompt) && 'yes')).toBe('Refunded 300 euros.')
  expect([prompts, refunded]).toEqual([['Refund over 100?'], [300]])
})
