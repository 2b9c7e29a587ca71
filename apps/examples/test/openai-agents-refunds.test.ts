import { MemorySession, OpenAIProvider } from '@openai/agents'
import { expect, onTestFinished, test } from 'vitest'
import { serve } from '../../simulator/src/model/msw.ts'
import { openaiService } from '../../simulator/src/model/openai/service.ts'
import { Script } from '../../simulator/src/model/script.ts'
import { chat, refunded } from '../src/openai-agents-refunds.ts'

const refund = (amount) => ({ calls: [{ name: 'refund', input: { amount } }] })

test('only the large refunds wait for an answer', async () => {
  const script = new Script([refund(20), refund(500), refund(200), ({ told }) => told])
  const { endpoint, close } = serve(openaiService(script))
  onTestFinished(close)
  const provider = new OpenAIProvider({ apiKey: 'dummy', baseURL: endpoint })
  const reply = await chat(provider, new MemorySession(), 'Refund my orders', async (_, { amount }) => amount < 300)
  expect([reply, refunded]).toEqual(['Refunded 200 euros.', [20, 200]])
})
