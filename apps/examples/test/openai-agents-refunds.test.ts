import { once } from 'node:events'
import { createServer } from 'node:http'
import { text } from 'node:stream/consumers'
import { MemorySession, OpenAIProvider } from '@openai/agents'
import { expect, onTestFinished, test } from 'vitest'
import { serve } from '../../simulator/src/model/msw.ts'
import { openaiService } from '../../simulator/src/model/openai/service.ts'
import { Script } from '../../simulator/src/model/script.ts'
import { chat, refunded } from '../src/openai-agents-refunds.ts'
import { readersProject } from './readers-project.ts'

const refund = (amount) => ({ calls: [{ name: 'refund', input: { amount } }] })

test('only the large refunds wait for an answer', async () => {
  const script = new Script([refund(20), refund(500), refund(200), ({ told }) => told])
  const { endpoint, close } = serve(openaiService(script))
  onTestFinished(close)
  const provider = new OpenAIProvider({ apiKey: 'dummy', baseURL: endpoint })
  const reply = await chat(provider, new MemorySession(), 'Refund my orders', async (_, { amount }) => amount < 300)
  expect([reply, refunded]).toEqual(['Refunded 200 euros.', [20, 200]])
})

test('the program in openai-agents.md shows the call, and runs it after the yes', async () => {
  const respond = openaiService(new Script([refund(250), ({ told }) => told]))
  const server = createServer(async (request, response) => {
    const { status, headers, chunks } = await respond(request.url, await text(request))
    response.writeHead(status, headers).end(Buffer.concat(chunks))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void server.close())
  const { node } = readersProject({
    OPENAI_API_KEY: 'dummy',
    OPENAI_BASE_URL: `http://127.0.0.1:${server.address().port}/v1`,
    OPENAI_AGENTS_DISABLE_TRACING: '1',
    NO_COLOR: '1',
  })
  expect(await node('openai-agents.ts')).toBe('{ amount: 250 }\nRefunded 250.\n')
})
