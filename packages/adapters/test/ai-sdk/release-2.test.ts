// A paused `useChat` conversation as release 2 left it: the client's messages, and the gate's store. Never edit a
// fixture: see tooling/fixtures.ts.
import { memoryStore } from '@reins/core'
import { describe, expect, test } from 'vitest'
import { storeFixture } from '../../../../tooling/fixtures.ts'
import { open, ROUTES } from './chat-rig.ts'
import { asker, echo, pay } from './rig.ts'

async function pausedChat(route, turns) {
  const path = `${import.meta.dirname}/../fixtures/release-2/ai-sdk-chat.json`
  const { store, id, messages } = await storeFixture(path, memoryStore, async (store) => {
    const { chat, send } = open('streamText', [pay(1, 2)], [asker], {}, { store })
    await send('Pay both.')
    return { id: chat.id, messages: chat.messages }
  })
  return open(route, turns, [asker], {}, { store, saved: { id, messages } })
}

describe.each(Object.keys(ROUTES))('through %s', (route) => {
  test('the buttons still answer its approvals, and the chat goes on', async () => {
    const c = await pausedChat(route, [echo, 'Bye.'])
    expect(c.states()).toEqual(['approval-requested', 'approval-requested'])
    expect(await c.answer(true, false)).toMatch(/^paid 1\nCONFIRMATION_FAILED/)
    expect([await c.send('Thanks'), c.ran]).toEqual(['Bye.', [1]])
  })

  test('a new message cancels them', async () => {
    const c = await pausedChat(route, ['Fine.'])
    expect([await c.send('Never mind'), c.ran]).toEqual(['Fine.', []])
    expect((await c.gate.list({ status: 'ended' })).approvals.map(({ status }) => status)).toEqual([
      'cancelled',
      'cancelled',
    ])
  })
})
