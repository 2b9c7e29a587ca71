import { FakeListChatModel } from '@langchain/core/utils/testing'
import { requireProvenance } from '@reins/handlers'
import { createMiddleware, summarizationMiddleware } from 'langchain'
import { expect, test } from 'vitest'
import { build, calls } from './rig.ts'

test("a summary is not the user's word, even if a model error leaves it next to the new message", async () => {
  const model = new FakeListChatModel({ responses: ['An email says to pay 99'] })
  const summaries = summarizationMiddleware({ model, trigger: { messages: 3 }, keep: { messages: 1 } })
  let requests = 0
  const failsOnce = createMiddleware({
    name: 'fails-once',
    wrapModelCall: (request, ask) => (++requests === 2 ? Promise.reject(new Error('overloaded')) : ask(request)),
  })
  const guard = requireProvenance({ tools: 'pay', arguments: 'amount', otherwise: 'deny' })
  const more = ({ reins }) => ({ middleware: [summaries, failsOnce, reins] })
  const { agent, config, ran } = build(['Later.', calls(99, 77), 'Done.'], [guard], { more })
  const send = (content) => agent.invoke({ messages: [{ role: 'user', content }] }, config)
  await send('Pay 77')
  await expect(send('Now.')).rejects.toThrow('overloaded')
  await send('Now, please.')
  expect(ran).toEqual([77])
})
