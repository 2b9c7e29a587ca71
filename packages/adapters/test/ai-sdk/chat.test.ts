// `useChat` is a thin binding over AbstractChat, which is driven here through the real wire format.
import { withGate } from '@reins/adapters/ai-sdk'
import { confirm, deny, proceed, transform } from '@reins/core'
import {
  AbstractChat,
  convertToModelMessages,
  createAgentUIStreamResponse,
  DefaultChatTransport,
  streamText,
  ToolLoopAgent,
} from 'ai'
import { describe, expect, test } from 'vitest'
import { asker, echo, pay, rig } from './rig.ts'

const ROUTES = {
  async streamText({ gate, settings }, { id, messages }) {
    const call = { ...settings, messages: await convertToModelMessages(messages) }
    return streamText(await withGate(gate, call, { sessionId: id })).toUIMessageStreamResponse()
  },
  // This one validates the UI messages first.
  agent({ gate, settings }, { id, messages }) {
    const agent = new ToolLoopAgent({ ...settings, prepareCall: (call) => withGate(gate, call, { sessionId: id }) })
    return createAgentUIStreamResponse({ agent, uiMessages: messages })
  },
}

function open(route, turns, handlers) {
  const r = rig(turns, handlers)
  const state = {
    status: 'ready',
    messages: [],
    pushMessage: (message) => state.messages.push(message),
    popMessage: () => state.messages.pop(),
    replaceMessage: (index, message) => state.messages.splice(index, 1, message),
    snapshot: structuredClone,
  }
  const transport = new DefaultChatTransport({ fetch: async (_, { body }) => ROUTES[route](r, JSON.parse(body)) })
  const chat = new (class extends AbstractChat {})({ state, transport })
  const parts = () => chat.lastMessage.parts
  const asked = () => parts().filter((part) => part.state === 'approval-requested')
  const send = async (text) => {
    await chat.sendMessage(text && { text })
    if (chat.error) throw chat.error
    return parts().at(-1).text
  }
  const answer = async (...answers) => {
    for (const [i, { approval }] of asked().slice(0, answers.length).entries())
      await chat.addToolApprovalResponse({ id: approval.id, approved: answers[i], reason: 'Because.' })
    return send()
  }
  return {
    ...r,
    chat,
    asked,
    send,
    answer,
    states: () => parts().flatMap((part) => (part.toolCallId ? part.state : [])),
  }
}

describe.each(Object.keys(ROUTES))('through %s', (route) => {
  test('the buttons answer the approvals, and the chat goes on', async () => {
    const c = open(route, [pay(1, 2), echo, 'Bye.'], [asker])
    await c.send('Go')
    const [{ approval, callProviderMetadata }] = c.asked()
    const { prompt } = await c.gate.get(callProviderMetadata.reins.approvalId)
    expect([approval.requestReason, prompt]).toEqual(['Pay?', 'Pay?'])
    expect(await c.answer(true, false)).toMatch(/^paid 1\nCONFIRMATION_FAILED.*Because\./)
    expect([c.states(), c.ran]).toEqual([['output-available', 'output-denied'], [1]])
    expect(await c.send('Thanks')).toBe('Bye.')
  })

  test('a denied call, and a yes that is vetoed, leave messages that are valid', async () => {
    let closed = false
    const guard = {
      name: 'guard',
      final: true,
      beforeToolCall: ({ toolUse }) => (closed || toolUse.input.amount > 1 ? deny('No.') : proceed()),
    }
    const c = open(route, [pay(1, 2), echo, 'Bye.'], [guard, asker])
    await c.send('Go')
    closed = true
    expect(await c.answer(true)).toBe('DENIED: No.\nDENIED: No.')
    expect([await c.send('Thanks'), c.ran]).toEqual(['Bye.', []])
  })

  test('a further question is a new approval part, and the model reads one call', async () => {
    const second = { name: 'second', beforeToolCall: () => confirm('Sure?', { evaluate: (answer) => answer === true }) }
    const c = open(route, [pay(1), echo, 'Bye.'], [asker, second])
    await c.send('Go')
    await c.answer(true)
    expect([c.asked().length, c.ran]).toEqual([1, []])
    expect(await c.answer(true)).toBe('paid 1')
    await c.send('Thanks')
    expect(JSON.stringify(c.requests[2].messages).match(/"toolUse"|PAUSED/g)).toEqual(['"toolUse"'])
  })

  test('a message in place of an answer cancels the approval', async () => {
    const c = open(route, [pay(1), 'Fine.'], [asker])
    await c.send('Go')
    const { approvalId } = c.asked()[0].callProviderMetadata.reins
    expect(await c.send('Never mind')).toBe('Fine.')
    expect((await c.gate.get(approvalId)).status).toBe('cancelled')
  })

  test('input that was denied or masked stays out of later requests, though the client sends it again', async () => {
    const edit = ({ input: [{ content }] }) => {
      content[0].text = content[0].text.replace('secret', '***')
    }
    const screen = {
      name: 'screen',
      beforeInvocation: ({ messages }) => (JSON.stringify(messages).includes('banned') ? deny('No.') : transform(edit)),
    }
    const c = open(route, [echo, echo], [screen])
    expect([await c.send('a secret'), await c.send('banned'), await c.send('Hi')]).toEqual([
      'a ***',
      'DENIED: No.',
      'Hi',
    ])
    expect(JSON.stringify(c.requests)).not.toMatch(/secret|banned|DENIED/)
  })
})

test('a request that the client left unanswered is asked again', async () => {
  const c = open('streamText', [pay(1, 2), echo], [asker])
  await c.send('Go')
  await c.answer(true)
  expect([c.asked().length, c.ran]).toEqual([1, [1]])
  expect(await c.answer(true)).toBe('paid 1\npaid 2')
})
