import { withGate } from '@reins/adapters/ai-sdk'
import { confirm, memoryStore } from '@reins/core'
import { convertToModelMessages, streamText } from 'ai'
import { describe, expect, test } from 'vitest'
import { z } from 'zod'
import { open, ROUTES } from './chat-rig.ts'
import { echo, pay } from './rig.ts'

const later = { name: 'later', beforeToolCall: () => confirm('Pay?', { background: true }) }

async function hidingErrors({ gate, settings }, { id, messages }) {
  const call = { ...settings, messages: await convertToModelMessages(messages, { tools: settings.tools }) }
  const result = streamText(await withGate(gate, call, { sessionId: id }))
  return result.toUIMessageStreamResponse({ onError: () => 'Something went wrong.' })
}

describe.each(Object.entries({ ...ROUTES, hidingErrors }))('through %s', (_, route) => {
  test.each([
    ['a plain tool', {}, 'output-available'],
    ['an outputSchema', { outputSchema: z.object({ paid: z.number() }) }, 'output-error'],
    [
      'a toModelOutput',
      { toModelOutput: ({ output }) => ({ type: 'text', value: `Paid ${output.paid}.` }) },
      'output-error',
    ],
  ])('with %s, a chat shows a background call as waiting, and the model reads its end', async (_, tool, state) => {
    const c = open(route, [pay(1), echo, 'Not yet.', 'Yes.'], [later], tool, { store: memoryStore() })
    const firstResult = () => c.requests.at(-1).messages[2].content[0]
    expect(await c.send('Go')).toMatch(/^AWAITING_APPROVAL/)
    const [approval] = await Array.fromAsync(c.gate.pending())
    const part = c.chat.lastMessage.parts.find(({ toolCallId }) => toolCallId)
    expect([part.state, part.callProviderMetadata.reins.awaiting]).toEqual([
      state,
      expect.stringContaining(approval.id),
    ])

    await c.send('Any news?')
    expect(firstResult()).toMatchObject({ status: 'success', content: [{ text: expect.stringMatching(/^AWAITING/) }] })
    await c.gate.decide(approval.id, { response: true, by: 'finance' })
    await c.gate.outbox.run(approval.id, [{ name: 'pay', run: ({ amount }) => ({ paid: amount }) }])
    await c.send('Now?')
    expect([JSON.stringify(firstResult()), c.ran]).toEqual([expect.stringMatching(/paid\\?":1/), []])
  })
})
